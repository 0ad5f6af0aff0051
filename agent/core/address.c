#include "core/address.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define NAME DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-_"

static size_t host_length(const char *text)
{
    if (*text != '[')
        return strspn(text, NAME);
    size_t inside = strspn(text + 1, DIGITS "abcdefABCDEF:.");
    return inside > 0 && text[1 + inside] == ']' ? inside + 2 : 0;
}

bool rv_address_parse(const char *typed, RvAddress *address)
{
    *address = (RvAddress){ 0 };
    typed += strspn(typed, " ");
    size_t length = host_length(typed);
    if (length == 0 || length >= sizeof address->host)
        return false;
    memcpy(address->host, typed, length);
    const char *rest = typed + length;
    long port = RV_AGENT_PORT;
    if (*rest == ':') {
        port = strtol(++rest, NULL, 10);
        rest += strspn(rest, DIGITS);
    }
    address->port = (int)port;
    return port > 0 && port <= UINT16_MAX && rest[strspn(rest, " ")] == '\0';
}
