#include "vision/witness.h"

#include "models/local/local.h"
#include "vision/crop.h"

#include <string.h>

enum { CACHED_READINGS = 1000 };

/* In 3,000 pairs, this contested no right value, and each changed, added or swapped digit. */
static const float SURE = 0.9F;
static const RvEnlargement ENLARGEMENT = { .margin_x = 8, .margin_y = 4, .gain = 1 };

struct RvWitness {
    gboolean was_called;
    RvLocal *model;
    GHashTable *cache; /* a crop, as GBytes, to its letters */
};

RvWitness *rv_witness_new(void)
{
    RvWitness *witness = g_new0(RvWitness, 1);
    witness->cache = g_hash_table_new_full(
        g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, (GDestroyNotify)g_array_unref);
    return witness;
}

void rv_witness_free(RvWitness *witness)
{
    g_clear_pointer(&witness->model, rv_local_unref);
    g_hash_table_unref(witness->cache);
    g_free(witness);
}

/* Letters, digits, and a comma for each comma or dot between two digits. */
static GArray *keep_what_counts(const GArray *letters)
{
    GArray *kept = g_array_new(FALSE, FALSE, sizeof(RvLetter));
    RvLetter former = { 0 };
    for (guint i = 0; i < letters->len; i++) {
        RvLetter letter = g_array_index(letters, RvLetter, i);
        gunichar plain = 0; /* the model also knows full-width digits and signs */
        g_unichar_fully_decompose(letter.character, TRUE, &plain, 1);
        letter.character = plain == '.' ? ',' : plain;
        if (g_unichar_isdigit(plain) && former.character == ',' && kept->len > 0 &&
            g_unichar_isdigit(g_array_index(kept, RvLetter, kept->len - 1).character))
            g_array_append_val(kept, former);
        if (g_unichar_isalnum(plain))
            g_array_append_val(kept, letter);
        former = plain == ' ' ? former : letter;
    }
    return kept;
}

static gboolean is_of_a_number(RvLetter letter)
{
    return letter.chance >= SURE && !g_unichar_isalpha(letter.character);
}

/* Among digits it is sure of "0" for "O", and of "1" for "l", as often as not. */
static gboolean may_show(RvLetter wanted, RvLetter seen)
{
    if (wanted.character == seen.character || seen.chance < SURE)
        return TRUE;
    const char *twins = seen.character == '0' ? "Oo" : seen.character == '1' ? "Iil" : "";
    return g_unichar_isalpha(wanted.character) &&
           (g_unichar_isalpha(seen.character) || g_utf8_strchr(twins, -1, wanted.character));
}

gboolean rv_letters_contest(const GArray *letters, RvWanted wanted)
{
    g_autoptr(GArray) spelt = g_array_new(FALSE, FALSE, sizeof(RvLetter));
    for (const char *at = wanted.text; *at; at = g_utf8_next_char(at))
        g_array_append_vals(spelt, &(RvLetter){ g_utf8_get_char(at), 1 }, 1);
    g_autoptr(GArray) sought = keep_what_counts(spelt);
    g_autoptr(GArray) read = keep_what_counts(letters);
    const RvLetter *seen = (const RvLetter *)read->data;
    /* Whether the first `j` that were seen may be the first `i` that are sought. Only what is of a
     * number may be neither added nor dropped. */
    g_autofree gboolean *fits = g_new0(gboolean, read->len + 1);
    for (guint i = 0; i <= sought->len; i++) {
        RvLetter last = i > 0 ? g_array_index(sought, RvLetter, i - 1) : (RvLetter){ 0 };
        gboolean is_open = (i == 0 && wanted.open_start) || (i == sought->len && wanted.open_end);
        gboolean diagonal = FALSE;
        for (guint j = 0; j <= read->len; j++) {
            gboolean above = fits[j];
            fits[j] = (i == 0 && j == 0) || (above && !is_of_a_number(last)) ||
                      (j > 0 && diagonal && may_show(last, seen[j - 1])) ||
                      (j > 0 && fits[j - 1] && (is_open || !is_of_a_number(seen[j - 1])));
            diagonal = above;
        }
    }
    return !fits[read->len];
}

/* Lent; NULL for a line that is too long, or if the model fails. */
static const GArray *read_crop(RvWitness *witness, GBytes *bytes)
{
    GArray *letters = g_hash_table_lookup(witness->cache, bytes);
    const RvGreyImage *crop = g_bytes_get_data(bytes, NULL);
    double zoom = (RV_PPOCR_HEIGHT - 2.0 * ENLARGEMENT.margin_y) / crop->height;
    if (letters || crop->width * zoom + 2 * ENLARGEMENT.margin_x > RV_PPOCR_MOST_WIDTH)
        return letters;
    if (g_hash_table_size(witness->cache) > CACHED_READINGS)
        g_hash_table_remove_all(witness->cache);
    g_autofree RvGreyImage *line = rv_crop_enlarge(crop, zoom, zoom, &ENLARGEMENT);
    g_autoptr(GError) trouble = NULL;
    letters = rv_ppocr_read(witness->model, line->pixels, line->width, &trouble);
    if (letters) {
        g_hash_table_insert(witness->cache, g_bytes_ref(bytes), letters);
    } else {
        rv_local_warn(RV_LOCAL_PPOCR, trouble);
        g_clear_pointer(&witness->model, rv_local_unref);
    }
    return letters;
}

gboolean rv_witness_contests(RvWitness *witness, const RvEdges *edges, const RvMark *mark,
                             RvWanted wanted)
{
    if (!strpbrk(wanted.text, "0123456789"))
        return FALSE;
    if (!witness->was_called)
        witness->model = rv_local_open_if_usable(RV_LOCAL_PPOCR);
    witness->was_called = TRUE;
    if (!witness->model)
        return FALSE;
    RvGreyImage *image = rv_crop_cut(edges, mark);
    g_autoptr(GBytes) crop = g_bytes_new_take(image, rv_grey_image_size(image));
    const GArray *letters = read_crop(witness, crop);
    return letters && rv_letters_contest(letters, wanted);
}
