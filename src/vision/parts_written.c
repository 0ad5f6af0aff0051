/* parts_written.c: a scene's words and its title, as hashed runs of three letters, so that one
 * misread letter changes little. Numbers are rows' data, and are left out. */
#include "vision/parts.h"
#include "vision/perception.h"
#include "vision/windows.h"

#include <string.h>

enum { RUN = 3 };

static const double LEAST_CONFIDENCE = 0.5; /* icons and texture read as letters below this */
/* Of words outside the scene: a menu that sticks out counts, but a mail client behind must not
 * decide. */
static const float OUTSIDE = 0.3F;

/* FNV-1a: stored vectors need the same hash in every release, which GLib does not promise. */
static guint32 hash_run(const char *run)
{
    guint32 hash = 2166136261U;
    for (int i = 0; i < RUN; i++)
        hash = (hash ^ (guint8)run[i]) * 16777619U;
    return hash ^ hash >> 15;
}

/* With a sign from the hash, runs that share a value cancel out as often as they add up. A run
 * that is in `seen` already is not counted again: a long list must not outweigh the labels. */
static void add_words(const char *text, float weight, GHashTable *seen, float *values, guint size)
{
    g_auto(GStrv) words = g_strsplit_set(text, " -_./:", -1);
    for (char **word = words; *word; word++) {
        g_autofree char *folded = rv_text_fold(*word);
        if (strlen(folded) < 2 || strpbrk(folded, "0123456789"))
            continue;
        g_autofree char *padded = g_strconcat(" ", folded, " ", NULL);
        for (const char *run = padded; strlen(run) >= RUN; run++) {
            guint32 hash = hash_run(run);
            if (g_hash_table_add(seen, GUINT_TO_POINTER(hash)))
                values[hash % size] += hash >> 31 ? weight : -weight;
        }
    }
}

void rv_part_text(RvScreenState *state, RvBox scene, float *values)
{
    const RvWindow *front = rv_state_get_front_window(state);
    const GArray *lines = rv_state_get_lines(state);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (int inside = TRUE; inside >= FALSE; inside--) {
        for (guint i = 0; i < lines->len; i++) {
            const RvTextLine *line = &g_array_index(lines, RvTextLine, i);
            gboolean is_title = front && rv_box_meets(front->title_box, line->box);
            if (!is_title && line->confidence >= LEAST_CONFIDENCE &&
                rv_box_contains(scene, rv_box_centre(line->box)) == inside)
                add_words(line->text, inside ? 1 : OUTSIDE, seen, values, RV_TEXT_VALUES);
        }
    }
}

void rv_part_title(RvScreenState *state, RvBox scene G_GNUC_UNUSED, float *values)
{
    const char *title = rv_state_get_title(state);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    add_words(title ? title : "", 1, seen, values, RV_TITLE_VALUES);
}
