/* keyboard.h: what the keys give in the window that is in front. */
#pragma once

#include "core/keys.h"

#include <windows.h>

typedef struct {
    HKL read_for; /* NULL if the layout is to be read again */
    RvLayout layout;
} RvKeyboard;

const RvLayout *rv_keyboard_follow(RvKeyboard *keyboard);
bool rv_keyboard_has_caps_lock(void);
bool rv_keyboard_is_down(int key);
