/* code.h: the pairing code, which proves each side to the other.
 *
 * Its first characters are random, and the server knows them. The rest are a check, made from
 * those and from the server's certificate. The agent sends the code only to a server whose
 * certificate gives the same check, which nobody in between can prepare for without the code. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    RV_CODE_RANDOM = 10, /* characters, of 5 bits each */
    RV_CODE_CHECK = 6,
    RV_CODE_LENGTH = RV_CODE_RANDOM + RV_CODE_CHECK,
    RV_SHA256_BYTES = 32,
};

/* The character that a random or hashed byte stands for. */
char rv_code_character(uint8_t byte);

/* As a person typed it: in either case, with spaces or dashes, and O, I or L for 0 and 1. */
bool rv_code_tidy(const char *typed, char code[RV_CODE_LENGTH + 1]);

typedef void RvSha256(const void *bytes, uint32_t size, uint8_t sum[RV_SHA256_BYTES]);

/* Writes the check after the random characters. `pin` is the SHA-256 of the certificate. */
void rv_code_complete(char code[RV_CODE_LENGTH + 1], const uint8_t pin[RV_SHA256_BYTES],
                      RvSha256 *sha256);
