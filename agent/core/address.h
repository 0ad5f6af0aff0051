/* address.h: where the server is, as a person writes it. */
#pragma once

#include "core/basics.h"

typedef struct {
    char host[256];
    int port;
} RvAddress;

/* HOST or HOST:PORT, with spaces around it or not. An IPv6 address goes in brackets. */
bool rv_address_parse(const char *typed, RvAddress *address);
