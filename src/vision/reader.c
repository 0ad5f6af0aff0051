#include "vision/reader.h"

#include "vision/crop.h"
#include "vision/witness.h"

#include <math.h>

enum {
    LINE_HEIGHT = 36,       /* what the engine was trained on */
    CACHED_BYTES = 5 << 20, /* in one generation: some twenty screens */
    READING_BYTES = 1000,   /* about, of those of one crop */
};

typedef struct {
    RvLanguage language;
    int least_height; /* a shorter crop has no capitals, and must not be enlarged into them */
    double widening;  /* parts letters that touch, and doubled ones */
    RvEnlargement enlargement;
} Way;

/* The five that voted best together, of 44 tried on smoothed and bitmap fonts of 11 to 18 pixels.
 * Softening helps bitmap fonts most; a wide side margin makes the engine invent punctuation. */
static const Way ways[RV_READING_WAYS] = {
    { RV_LANGUAGE_FRENCH, 13, 0.95, { .margin_x = 1, .margin_y = 9, .soft = TRUE, .gain = 1.0F } },
    { RV_LANGUAGE_FRENCH, 15, 1.15, { .margin_x = 1, .margin_y = 9, .soft = TRUE, .gain = 1.5F } },
    { RV_LANGUAGE_FRENCH, 15, 0.95, { .margin_x = 1, .margin_y = 6, .soft = TRUE, .gain = 1.0F } },
    { RV_LANGUAGE_FRENCH, 13, 0.95, { .margin_x = 3, .margin_y = 6, .soft = FALSE, .gain = 1.2F } },
    { RV_LANGUAGE_ENGLISH,
      13,
      1.05,
      { .margin_x = 3, .margin_y = 15, .soft = TRUE, .gain = 1.5F } },
};

/* For what rv_crop_redraw has smoothed and spaced already. */
static const Way bitmap_ways[RV_READING_WAYS] = {
    { RV_LANGUAGE_FRENCH, 13, 1, { .margin_x = 1, .margin_y = 9, .soft = FALSE, .gain = 1.0F } },
    { RV_LANGUAGE_FRENCH, 13, 1, { .margin_x = 1, .margin_y = 12, .soft = TRUE, .gain = 0.9F } },
    { RV_LANGUAGE_FRENCH, 11, 1, { .margin_x = 1, .margin_y = 9, .soft = FALSE, .gain = 1.0F } },
    { RV_LANGUAGE_ENGLISH, 13, 1, { .margin_x = 1, .margin_y = 12, .soft = TRUE, .gain = 1.0F } },
    { RV_LANGUAGE_FRENCH, 15, 1, { .margin_x = 1, .margin_y = 9, .soft = TRUE, .gain = 1.0F } },
};

struct RvReader {
    RvOcr *ocr;
    RvWitness *witness;
    GThreadPool *pool;
    GAsyncQueue *finished; /* Job */
    /* Each has crops, as GBytes, and their Known. When the young is full it becomes the old, from
     * which what is seen again is taken back. So a task's furniture stays, and old rows' data goes.
     */
    GHashTable *young, *old;
    gsize young_bytes;
};

typedef struct {
    GBytes *crop;
    RvReading *readings[RV_READING_WAYS]; /* or NULL */
} Known;

typedef struct {
    GBytes *crop; /* lent by the cache */
    int way;
    RvReading *reading;
} Job;

static void clear_reading(gpointer data)
{
    RvReading *reading = data;
    g_array_unref(reading->words);
    g_free(reading->text);
    g_free(reading->folded);
}

void rv_reading_unref(RvReading *reading)
{
    g_rc_box_release_full(reading, clear_reading);
}

static void free_known(gpointer data)
{
    Known *known = data;
    g_bytes_unref(known->crop);
    for (int way = 0; way < RV_READING_WAYS; way++)
        g_clear_pointer(&known->readings[way], rv_reading_unref);
    g_free(known);
}

static GHashTable *new_generation(void)
{
    return g_hash_table_new_full(g_bytes_hash, g_bytes_equal, NULL, free_known);
}

static void do_job(gpointer data, gpointer user_data)
{
    Job *job = data;
    RvReader *reader = user_data;
    const RvGreyImage *crop = g_bytes_get_data(job->crop, NULL);
    g_autofree RvGreyImage *redrawn = rv_crop_redraw(crop);
    const RvGreyImage *source = redrawn ? redrawn : crop;
    const Way *way = &(redrawn ? bitmap_ways : ways)[job->way];
    double zoom = (double)LINE_HEIGHT / MAX(crop->height, way->least_height) /
                  (redrawn ? RV_CROP_REDRAWN : 1);
    g_autofree RvGreyImage *line =
        rv_crop_enlarge(source, zoom * way->widening, zoom, &way->enlargement);
    GArray *words = reader->ocr->read(reader->ocr, line, way->language);

    double zoom_x = zoom * way->widening * source->width / crop->width;
    int margin_x = way->enlargement.margin_x;
    GString *text = g_string_new(NULL);
    int confidence = 0;
    for (guint i = 0; i < words->len; i++) {
        RvWord *word = &g_array_index(words, RvWord, i);
        if (i + 1 < words->len && word->right > word[1].left) /* the engine stretched it */
            word->right = word[1].left - LINE_HEIGHT / 4;
        int width = crop->width - 2 * RV_CROP_RIM;
        int left = (int)lround((word->left - margin_x) / zoom_x) - RV_CROP_RIM;
        int right = (int)lround((word->right - margin_x) / zoom_x) - RV_CROP_RIM;
        word->left = i == 0 ? 0 : CLAMP(left, 0, width - 1);
        word->right = i + 1 == words->len ? width : CLAMP(right, word->left + 1, width);
        word->folded = rv_text_fold(word->text);
        g_string_append_printf(text, "%s%s", i > 0 ? " " : "", word->text);
        confidence += word->confidence;
    }
    char *folded = rv_text_fold(text->str);
    *job->reading = (RvReading){ words, g_string_free(text, FALSE), folded,
                                 confidence / (int)MAX(1, words->len) };
    g_async_queue_push(reader->finished, job);
}

RvReader *rv_reader_new(RvOcr *ocr)
{
    RvReader *reader = g_new0(RvReader, 1);
    reader->ocr = ocr;
    reader->finished = g_async_queue_new();
    reader->pool = g_thread_pool_new(do_job, reader, ocr->threads, TRUE, NULL);
    reader->young = new_generation();
    reader->old = new_generation();
    return reader;
}

void rv_reader_free(RvReader *reader)
{
    g_thread_pool_free(reader->pool, FALSE, TRUE);
    g_async_queue_unref(reader->finished);
    g_hash_table_unref(reader->young);
    g_hash_table_unref(reader->old);
    reader->ocr->destroy(reader->ocr);
    g_clear_pointer(&reader->witness, rv_witness_free);
    g_free(reader);
}

void rv_reader_set_witness(RvReader *reader, RvWitness *witness)
{
    g_clear_pointer(&reader->witness, rv_witness_free);
    reader->witness = witness;
}

RvWitness *rv_reader_get_witness(const RvReader *reader)
{
    return reader->witness;
}

static Known *recall(RvReader *reader, GBytes *crop)
{
    Known *known = g_hash_table_lookup(reader->young, crop);
    if (known)
        return known;
    if (!g_hash_table_steal_extended(reader->old, crop, NULL, (gpointer *)&known)) {
        known = g_new0(Known, 1);
        known->crop = g_bytes_ref(crop);
    }
    g_hash_table_insert(reader->young, known->crop, known);
    reader->young_bytes += g_bytes_get_size(crop) + READING_BYTES;
    return known;
}

void rv_reader_read(RvReader *reader, const RvEdges *edges, RvReadRequest *requests, guint count)
{
    if (reader->young_bytes > CACHED_BYTES) {
        g_hash_table_unref(reader->old);
        reader->old = reader->young;
        reader->young = new_generation();
        reader->young_bytes = 0;
    }

    guint started = 0;
    for (RvReadRequest *request = requests; request < requests + count; request++) {
        RvGreyImage *image = rv_crop_cut(edges, request->mark);
        g_autoptr(GBytes) crop = g_bytes_new_take(image, rv_grey_image_size(image));
        Known *known = recall(reader, crop);
        RvReading **reading = &known->readings[request->way];
        if (!*reading) {
            *reading = g_rc_box_new0(RvReading);
            Job job = { known->crop, request->way, *reading };
            g_thread_pool_push(reader->pool, g_memdup2(&job, sizeof job), NULL);
            started++;
        }
        request->reading = g_rc_box_acquire(*reading);
    }
    for (; started > 0; started--)
        g_free(g_async_queue_pop(reader->finished));
}
