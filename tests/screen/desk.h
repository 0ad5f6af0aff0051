/* desk.h: a private X server for a test, and a screen on it whose waits take no time. */
#pragma once

#include "screen/screen.h"

enum { DESK_WIDTH = 640, DESK_HEIGHT = 480 };

/* Starts Xvfb with these further options, which may override its own, and sets DISPLAY. */
void desk_start(const char *options);
void desk_stop(void);

/* Runs a command line, which must succeed, and returns its output. */
char *desk_ask(const char *command);
void desk_do(const char *command);

/* `layout` is what setxkbmap takes. */
void desk_set_keyboard(const char *layout, int group, gboolean caps_lock, gboolean num_lock);

RvScreen *desk_open_screen(void);
/* Called in place of each of the screen's waits. NULL removes it. */
void desk_on_wait(void (*hook)(int ms, gpointer data), gpointer data);

/* Mostly what a French hospital types, and now and then anything. */
char *desk_random_text(GRand *dice, int length);
