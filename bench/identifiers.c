/* identifiers.c: how often a look-alike passes for an identifier, and how often the identifier
 * itself does not. See docs/identifiers.md. */
#include "support/look_alikes.h"

#include <locale.h>
#include <stdio.h>

static const double MOST_REFUSED = 0.02;

static const char *const fonts[] = { "DejaVu Sans", "Liberation Sans", "Carlito", "Noto Sans",
                                     "Cantarell",   "Open Sans",       "Roboto",  "Tahoma",
                                     "Inter",       "PT Sans",         NULL };
static const char *const codec_names[CODEC_COUNT] = { "lossless", "JPEG", "256 colours" };
static const char *const shade_names[SHADE_COUNT] = { "light", "dark", "selected" };

typedef struct {
    int count, seed, quality;
    char *font;
    gboolean selected, few_colours, lists_refusals, uses_ppocr;
} Options;

typedef struct {
    int pairs, mistaken, refused, contested;
} Tally;

typedef enum { BY_KIND, BY_FONT, BY_SIZE, BY_CODEC, BY_SHADE, BY_NOTHING, TABLES } Table;

static int by_name(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data)
{
    return g_strcmp0(a, b);
}

static void add_up(GTree *table, const char *name, PairVerdict verdict, gboolean is_contested)
{
    Tally *tally = g_tree_lookup(table, name);
    if (!tally) {
        tally = g_new0(Tally, 1);
        g_tree_insert(table, g_strdup(name), tally);
    }
    tally->pairs++;
    tally->mistaken += verdict.mistaken;
    tally->refused += verdict.refused;
    tally->contested += is_contested;
}

static gboolean print_line(gpointer name, gpointer value, gpointer uses_ppocr)
{
    const Tally *tally = value;
    printf("%-18s %8d %14d %9d %5.2f%%", (const char *)name, tally->pairs, tally->mistaken,
           tally->refused, 100.0 * tally->refused / tally->pairs);
    printf(uses_ppocr ? " %10d\n" : "\n", tally->contested);
    return FALSE;
}

static void print_fault(const char *fault, int number, const Pair *pair, const char *wanted)
{
    printf("%s: pair %d, wanted %s, shown %s, %s %d, %s, %s\n", fault, number, wanted, pair->shown,
           pair->font, pair->points, shade_names[pair->shade], codec_names[pair->codec]);
    fflush(stdout);
}

/* What the second reader would stop if the first let every look-alike pass. */
static gboolean is_look_alike_contested(const Pair *pair, RvReader *reader)
{
    g_autoptr(RvScreenState) state = pair_show(pair, reader);
    RvMark whole = { 0 };
    for (const RvMark *mark = rv_state_get_marks(state); rv_mark_exists(mark); mark++) {
        whole = rv_mark_exists(&whole) || mark->is_icon ? whole : *mark;
        whole.box = mark->is_icon ? whole.box : rv_box_union(whole.box, mark->box);
    }
    return rv_mark_exists(&whole) &&
           rv_witness_contests(rv_reader_get_witness(reader), rv_state_get_edges(state), &whole,
                               (RvWanted){ pair->look_alike });
}

static void measure(const Options *options, RvReader *reader, GTree **tables)
{
    for (int number = 0; number < options->count; number++) {
        Pair pair = pair_draw(options->seed, number, fonts);
        pair.quality = options->quality;
        pair.font = options->font ? options->font : pair.font;
        pair.shade = options->selected ? SHADE_SELECTED : pair.shade;
        pair.codec = options->few_colours ? CODEC_256_COLOURS : pair.codec;
        PairVerdict verdict = pair_judge(&pair, reader);
        gboolean is_contested = options->uses_ppocr && is_look_alike_contested(&pair, reader);
        if (verdict.mistaken)
            print_fault("False accept", number, &pair, pair.look_alike);
        if (verdict.refused && options->lists_refusals)
            print_fault("False refusal", number, &pair, pair.shown);
        g_autofree char *size = g_strdup_printf("%2d pt", pair.points);
        const char *names[TABLES] = {
            pair.kind, pair.font, size, codec_names[pair.codec], shade_names[pair.shade], "all"
        };
        for (int table = 0; table < TABLES; table++)
            add_up(tables[table], names[table], verdict, is_contested);
    }
}

static gboolean parse_options(int argc, char **argv, Options *options, GError **error)
{
    const GOptionEntry entries[] = {
        { "count", 0, 0, G_OPTION_ARG_INT, &options->count, "Pairs (20000)", "N" },
        { "seed", 0, 0, G_OPTION_ARG_INT, &options->seed, "Chooses the pairs (1)", "N" },
        { "quality", 0, 0, G_OPTION_ARG_INT, &options->quality, "Of JPEG (40)", "N" },
        { "font", 0, 0, G_OPTION_ARG_STRING, &options->font, "This font alone", "NAME" },
        { "selected", 0, 0, G_OPTION_ARG_NONE, &options->selected, "White on blue" },
        { "256-colours", 0, 0, G_OPTION_ARG_NONE, &options->few_colours, "In the place of JPEG" },
        { "refusals", 0, 0, G_OPTION_ARG_NONE, &options->lists_refusals, "List each refusal" },
        { "ppocr", 0, 0, G_OPTION_ARG_NONE, &options->uses_ppocr, "With that model, installed" },
        { NULL },
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, &argc, &argv, error))
        return FALSE;
    if (argc > 1 || options->count < 1 || options->quality < 1 || options->quality > 100)
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    "Give options alone, a count of 1 or more and a quality from 1 to 100.");
    const char *const chosen[] = { options->font, NULL };
    for (const char *const *font = options->font ? chosen : fonts; *font && !*error; font++)
        if (!font_is_installed(*font))
            g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                        "The font \"%s\" is missing. See docs/identifiers.md.", *font);
    /* Opened only to fail here if it cannot be: the reader would go on without it. */
    g_autoptr(RvLocal) model =
        options->uses_ppocr && !*error ? rv_local_open(RV_LOCAL_PPOCR, error) : NULL;
    return !*error;
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    Options options = { .count = 20000, .seed = 1, .quality = PAIR_JPEG_QUALITY };
    g_autoptr(GError) error = NULL;
    RvOcr *ocr = parse_options(argc, argv, &options, &error) ? rv_tesseract_new(&error) : NULL;
    if (!ocr) {
        fprintf(stderr, "%s\n", error->message);
        return 2;
    }
    g_autoptr(RvReader) reader = rv_reader_new(ocr);
    rv_reader_set_witness(reader, options.uses_ppocr ? rv_witness_new() : NULL);
    GTree *tables[TABLES];
    for (int table = 0; table < TABLES; table++)
        tables[table] = g_tree_new_full(by_name, NULL, g_free, g_free);
    measure(&options, reader, tables);

    Tally all = *(Tally *)g_tree_lookup(tables[BY_NOTHING], "all");
    printf("%-18s %8s %14s %16s%s\n", "", "pairs", "false accepts", "false refusals",
           options.uses_ppocr ? "  contested" : "");
    for (int table = 0; table < TABLES; table++) {
        g_tree_foreach(tables[table], print_line, GINT_TO_POINTER(options.uses_ppocr));
        g_tree_unref(tables[table]);
        printf("\n");
    }
    g_free(options.font);
    gboolean met = all.mistaken == 0 && all.refused < MOST_REFUSED * all.pairs;
    printf("Goal %s: no false accept, and under %.0f%% of false refusals.\n",
           met ? "met" : "missed", 100 * MOST_REFUSED);
    return !met;
}
