#include "screen/wire/code.h"

#include <string.h>

static const char ALPHABET[] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

char rv_code_character(uint8_t byte)
{
    return ALPHABET[byte % (sizeof ALPHABET - 1)];
}

static int as_meant(int typed)
{
    int capital = typed >= 'a' && typed <= 'z' ? typed - 'a' + 'A' : typed;
    return capital == 'O' ? '0' : capital == 'I' || capital == 'L' ? '1' : capital;
}

bool rv_code_tidy(const char *typed, char code[RV_CODE_LENGTH + 1])
{
    int length = 0;
    for (; *typed; typed++) {
        if (strchr("- \t\r\n", *typed))
            continue;
        const char *known = strchr(ALPHABET, as_meant((unsigned char)*typed));
        if (!known || length == RV_CODE_LENGTH)
            return false;
        code[length++] = *known;
    }
    code[length] = '\0';
    return length == RV_CODE_LENGTH;
}

void rv_code_complete(char code[RV_CODE_LENGTH + 1], const uint8_t pin[RV_SHA256_BYTES],
                      RvSha256 *sha256)
{
    uint8_t both[RV_CODE_RANDOM + RV_SHA256_BYTES];
    uint8_t sum[RV_SHA256_BYTES];
    memcpy(both, code, RV_CODE_RANDOM);
    memcpy(both + RV_CODE_RANDOM, pin, RV_SHA256_BYTES);
    sha256(both, sizeof both, sum);
    for (int i = 0; i < RV_CODE_CHECK; i++)
        code[RV_CODE_RANDOM + i] = rv_code_character(sum[i]);
    code[RV_CODE_LENGTH] = '\0';
}
