#include "core/film.h"

#include "screen/wire/tile.h"

#include <string.h>

void rv_film_rewind(RvFilm *film)
{
    rv_picture_reset(&film->sent, (RvWireBox){ 0 });
    film->monitors = (RvMonitors){ 0 };
}

static void add_tile(const RvPicture *picture, RvWireBox tile, void *data)
{
    RvOutbox *outbox = data;
    uint8_t packed[RV_TILE_LONGEST_PACKED];
    size_t size = rv_tile_pack((const uint8_t *)picture->pixels, picture->box.width, tile, packed);
    rv_outbox_add(outbox,
                  (RvWireMessage){ RV_WIRE_TILE, .box = tile, .tail = packed, .tail_size = size });
    outbox->has_lost |= size == 0;
}

bool rv_film_advance(RvFilm *film, const RvMonitors *monitors, const RvPicture *now,
                     RvOutbox *outbox)
{
    bool is_new = memcmp(monitors, &film->monitors, sizeof *monitors) != 0;
    if (is_new) {
        rv_film_rewind(film);
        if (!rv_picture_reset(&film->sent, now->box))
            return false;
        film->monitors = *monitors;
        rv_outbox_add(outbox,
                      (RvWireMessage){ RV_WIRE_DESKTOP, .box = now->box, .tail = monitors->boxes,
                                       .tail_size = monitors->count * sizeof *monitors->boxes });
    }
    if (rv_picture_catch_up(&film->sent, now, is_new, add_tile, outbox) == 0)
        return false;
    rv_outbox_add(outbox, (RvWireMessage){ RV_WIRE_FRAME });
    return true;
}
