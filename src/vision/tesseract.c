#include "vision/ocr.h"

#include <omp.h>
#include <tesseract/capi.h>

/* Each engine holds some 13 MB, and a screen has too few new lines to keep more of them busy. */
enum { MOST_THREADS = 4 };

static const char *const language_codes[RV_LANGUAGE_COUNT] = { "fra", "eng" };

typedef struct {
    RvOcr ocr;
    GAsyncQueue *idle[RV_LANGUAGE_COUNT]; /* TessBaseAPI */
} Tesseract;

static void clear_word(gpointer word)
{
    g_free(((RvWord *)word)->text);
    g_free(((RvWord *)word)->folded);
}

GArray *rv_words_new(void)
{
    GArray *words = g_array_new(FALSE, FALSE, sizeof(RvWord));
    g_array_set_clear_func(words, clear_word);
    return words;
}

static TessBaseAPI *start_engine(RvLanguage language)
{
    /* It leans a little to its language's words. Only "lstm_use_matrix" would stop that, and the
     * ways of reading and their thresholds were chosen with it on. */
    char *names[] = { "tessedit_do_invert", "debug_file" };
    char *values[] = { "0", "/dev/null" };
    TessBaseAPI *engine = TessBaseAPICreate();
    if (TessBaseAPIInit4(engine, NULL, language_codes[language], OEM_LSTM_ONLY, NULL, 0, names,
                         values, G_N_ELEMENTS(names), FALSE) != 0) {
        TessBaseAPIDelete(engine);
        return NULL;
    }
    TessBaseAPISetPageSegMode(engine, PSM_RAW_LINE);
    return engine;
}

static void collect_words(TessResultIterator *results, GArray *words)
{
    do {
        char *text = TessResultIteratorGetUTF8Text(results, RIL_WORD);
        RvWord word = { .confidence = (int)TessResultIteratorConfidence(results, RIL_WORD) };
        int top = 0;
        int bottom = 0;
        if (text && *g_strstrip(text) &&
            TessPageIteratorBoundingBox(TessResultIteratorGetPageIterator(results), RIL_WORD,
                                        &word.left, &top, &word.right, &bottom)) {
            word.text = g_utf8_make_valid(text, -1);
            g_array_append_val(words, word);
        }
        TessDeleteText(text);
    } while (TessResultIteratorNext(results, RIL_WORD));
}

static GArray *tesseract_read(RvOcr *ocr, const RvGreyImage *line, RvLanguage language)
{
    GAsyncQueue *idle = ((Tesseract *)ocr)->idle[language];
    TessBaseAPI *engine = g_async_queue_pop(idle);
    omp_set_max_active_levels(0); /* its own threads only fight ours for the cores */
    TessBaseAPISetImage(engine, line->pixels, line->width, line->height, 1, line->width);
    GArray *words = rv_words_new();
    TessResultIterator *results =
        TessBaseAPIRecognize(engine, NULL) == 0 ? TessBaseAPIGetIterator(engine) : NULL;
    if (results) {
        collect_words(results, words);
        TessResultIteratorDelete(results);
    }
    g_async_queue_push(idle, engine);
    return words;
}

static void tesseract_destroy(RvOcr *ocr)
{
    Tesseract *self = (Tesseract *)ocr;
    for (int language = 0; language < RV_LANGUAGE_COUNT; language++)
        g_clear_pointer(&self->idle[language], g_async_queue_unref);
    g_free(self);
}

RvOcr *rv_tesseract_new(GError **error)
{
    Tesseract *self = g_new0(Tesseract, 1);
    self->ocr = (RvOcr){ tesseract_read, tesseract_destroy,
                         MIN((int)g_get_num_processors(), MOST_THREADS) };
    for (int language = 0; language < RV_LANGUAGE_COUNT; language++) {
        self->idle[language] = g_async_queue_new_full((GDestroyNotify)TessBaseAPIDelete);
        /* Only one way of reading is English, and it is asked for one mark at a time. */
        int engines = language == RV_LANGUAGE_ENGLISH ? 1 : self->ocr.threads;
        for (int n = 0; n < engines; n++) {
            TessBaseAPI *engine = start_engine(language);
            if (!engine) {
                const char *code = language_codes[language];
                g_set_error(error, RV_ERROR, RV_ERROR_OCR,
                            "The OCR data \"%s\" cannot be loaded. Install the package "
                            "tesseract-ocr-%s, or point TESSDATA_PREFIX at the folder that holds "
                            "%s.traineddata.",
                            code, code, code);
                tesseract_destroy(&self->ocr);
                return NULL;
            }
            g_async_queue_push(self->idle[language], engine);
        }
    }
    return &self->ocr;
}
