/* film.h: small pictures of a row's last steps, kept if the row needs a person. */
#pragma once

#include "library/library.h"

typedef struct RvFilm RvFilm;

RvFilm *rv_film_new(void);
void rv_film_free(RvFilm *film);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvFilm, rv_film_free)

void rv_film_add(RvFilm *film, const RvGlimpse *glimpse);
void rv_film_count_freeze(RvFilm *film);

/* Notes what became of the row, and starts anew. */
gboolean rv_film_end_row(RvFilm *film, RvStore *store, const char *workflow,
                         const RvOutcome *outcome, GError **error);
