/* film.h: the server's copy of the picture, and the messages that bring it up to date. */
#pragma once

#include "core/outbox.h"
#include "core/picture.h"

typedef struct {
    RvMonitors monitors;
    RvPicture sent;
} RvFilm;

/* Adds one frame: all of it if the film is blank or the monitors changed, else the tiles that
 * differ. False, with nothing added, if none does. */
bool rv_film_advance(RvFilm *film, const RvMonitors *monitors, const RvPicture *now,
                     RvOutbox *outbox);
/* Makes it blank, and frees what it holds. */
void rv_film_rewind(RvFilm *film);
