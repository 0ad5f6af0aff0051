/* One message of the agent's protocol. The agent receives it, and a tile is unpacked. */
#include "core/talk.h"
#include "fuzz.h"
#include "screen/wire/tile.h"

static void unpack(const RvWireMessage *message)
{
    RvWireBox tile = { 0, 0, message->box.width, message->box.height };
    g_autofree uint8_t *pixels = g_malloc((gsize)tile.width * tile.height * RV_PIXEL_BYTES);
    rv_tile_unpack(pixels, tile.width, tile, message->tail, message->tail_size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    RvWireMessage message;
    if (!rv_wire_parse(data, size, &message))
        return 0;
    if ((message.kind == RV_WIRE_PAIR || message.kind == RV_WIRE_HELLO) &&
        message.version != RV_WIRE_VERSION)
        return 0;
    g_autofree void *written = g_malloc(rv_wire_size(&message));
    rv_wire_write(&message, written);
    g_assert_cmpmem(written, rv_wire_size(&message), data, size);
    if (message.kind == RV_WIRE_TILE)
        unpack(&message);
    RvTalk talk = { 0 };
    rv_talk_begin(&talk);
    rv_talk_receive(&talk, &message, 0);
    rv_talk_end(&talk);
    return 0;
}
