/* noise.h: messages of every kind, near enough to the protocol that many pass its parser. */
#pragma once

#include "screen/wire/wire.h"

#include <glib.h>

static inline gint32 noisy_number(GRand *random)
{
    static const gint32 edges[] = { -1,    2,        6,        7,        32,   64,
                                    65,    199,      200,      256,      1024, 1025,
                                    16384, 16385,    0xd800,   0x10ffff, -200, 65536,
                                    65537, G_MININT, G_MAXINT, 0x110000 };
    int choice = g_rand_int_range(random, 0, 10);
    return choice < 5   ? g_rand_boolean(random)
           : choice < 9 ? edges[g_rand_int_range(random, 0, G_N_ELEMENTS(edges))]
                        : (gint32)g_rand_int(random);
}

/* Of just its size, so that the sanitizer sees a read past its end. */
static inline GBytes *noisy_message(GRand *random)
{
    enum { MOST_NUMBERS = 12 };
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    guint8 kind = g_rand_int_range(random, 0, RV_WIRE_NOTICE + 2);
    g_byte_array_append(bytes, &kind, 1);
    for (int count = g_rand_int_range(random, 0, MOST_NUMBERS); count > 0; count--)
        g_byte_array_append(bytes, (const guint8 *)&(gint32){ noisy_number(random) },
                            sizeof(gint32));
    guint cut = g_rand_int_range(random, 0, 8) == 0;
    return g_bytes_new(bytes->data, bytes->len - cut);
}
