/* pairing.h: the server that this user, on this computer, works for. */
#pragma once

#include "win/socket.h"
#include "win/words.h"

typedef struct {
    RvAddress address;
    uint8_t pin[RV_SHA256_BYTES];
    char secret[RV_WIRE_LONGEST_TEXT + 1];
} RvPairing;

/* Both as a person typed them. Unless it returns RV_SAY_PAIRED, the former pairing stays. */
RvPhrase rv_pair(const wchar_t *address, const wchar_t *code);
bool rv_pairing_load(RvPairing *pairing);

/* An event that is set after each pairing, by whichever process made it. */
HANDLE rv_pairing_open_news(void);
