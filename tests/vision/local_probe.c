/* local_probe.c: shows tests/models/test_local.py what no command prints. */
#include "library/library.h"
#include "models/local/adapters.h"
#include "models/local/square.h"
#include "support/screens.h"

#include <stdio.h>

static GBytes *read_file(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    return g_file_load_bytes(file, NULL, NULL, NULL);
}

static RvFrame *read_picture(const char *path)
{
    g_autoptr(GBytes) png = read_file(path);
    return rv_frame_from_png(png, NULL);
}

/* PICTURE SIDE FILTER: raw floats. */
static void square(char **words)
{
    g_autoptr(RvFrame) picture = read_picture(words[0]);
    int side = (int)g_ascii_strtoll(words[1], NULL, 10);
    g_autofree float *planes = rv_square_new(
        picture, side, g_str_equal(words[2], "bicubic") ? RV_BICUBIC : RV_BLURRED_BILINEAR);
    fwrite(planes, sizeof *planes, (gsize)3 * side * side, stdout);
}

/* TOKENIZER TEXT...: a line for each. */
static void tokens(char **words)
{
    g_autoptr(GBytes) file = read_file(*words++);
    g_autoptr(json_t) tokenizer = rv_tokenizer_new(file);
    for (; *words; words++, putchar('\n')) {
        g_autoptr(GArray) ids = rv_tokenizer_encode(tokenizer, *words);
        for (guint i = 0; i < ids->len; i++)
            printf("%" G_GINT64_FORMAT " ", g_array_index(ids, gint64, i));
    }
}

/* PICTURE PHRASE...: a line for each box. */
static void detect(char **words)
{
    g_autoptr(RvFrame) picture = read_picture(*words++);
    g_autoptr(RvLocal) owl = rv_local_open(RV_LOCAL_OWL, NULL);
    g_autoptr(GArray) all = rv_owl_propose(owl, picture, (const char *const *)words, NULL);
    for (guint i = 0; i < all->len; i++) {
        RvDetection one = g_array_index(all, RvDetection, i);
        printf("%d %d %d %d %f %u\n", one.box.x, one.box.y, rv_box_right(one.box),
               rv_box_bottom(one.box), one.score, one.phrase);
    }
}

/* FILE..., of raw grey rows: for each, a line of characters and their chances. */
static void read_lines(char **words)
{
    g_autoptr(RvLocal) ppocr = rv_local_open(RV_LOCAL_PPOCR, NULL);
    for (; *words; words++, putchar('\n')) {
        g_autoptr(GBytes) grey = read_file(*words);
        g_autoptr(GArray) letters =
            rv_ppocr_read(ppocr, g_bytes_get_data(grey, NULL),
                          (int)g_bytes_get_size(grey) / RV_PPOCR_HEIGHT, NULL);
        for (guint i = 0; i < letters->len; i++)
            printf("%u %f ", g_array_index(letters, RvLetter, i).character,
                   g_array_index(letters, RvLetter, i).chance);
    }
}

/* PICTURE VALUE...: for each, a line with the votes of each place that shows it. */
static void votes(char **words)
{
    g_autoptr(RvFrame) picture = read_picture(*words++);
    g_autoptr(RvReader) reader = rv_library_open_reader(NULL);
    g_autoptr(RvScreenState) state = rv_state_new(reader, picture);
    for (; *words; words++, putchar('\n')) {
        g_autoptr(GArray) sightings = rv_value_find(state, (RvWanted){ *words });
        for (guint i = 0; i < sightings->len; i++)
            printf("%d ", g_array_index(sightings, RvValueSighting, i).votes);
    }
}

/* FOLDER: stores the workflow "w", which knows two screens and has no template, and writes all four
 * there in another look. Prints its nodes' ids. */
static void screens(char **words)
{
    g_autoptr(RvStore) store = rv_store_open_default(NULL);
    g_autofree char *recording = rv_store_add_recording(store, "w", NULL);
    g_autoptr(RvWorkflow) workflow = rv_workflow_new("w");
    for (Screen screen = 0; screen < SCREEN_COUNT; screen++) {
        g_autoptr(RvFrame) later = draw_screen(screen, (Setting){ &DARK, 1.25, 200, 120, 5 });
        g_autoptr(GBytes) png = rv_frame_to_png(later);
        g_autofree char *path = g_strdup_printf("%s/%d.png", *words, screen);
        rv_write_privately(path, png, NULL);
        if (screen > SCREEN_INVOICE)
            continue;
        g_autoptr(RvFrame) shown = draw_screen(screen, (Setting){ &LIGHT, 1, 40, 40 });
        RvNode *node = rv_workflow_add_node(workflow, "screen");
        node->pictures = g_renew(char *, node->pictures, 2);
        node->pictures[0] = rv_store_add_picture(store, recording, shown, NULL);
        node->pictures[1] = NULL;
        puts(node->id);
    }
    g_autoptr(json_t) document = rv_workflow_to_json(workflow);
    const char *first = ((RvNode *)workflow->nodes->pdata[0])->id;
    json_array_append_new(json_object_get(document, "edges"),
                          json_pack("{ss ss ss ss ss sb s{ss si}}", "id", "s", "from", first, "to",
                                    first, "action", "key", "chord", "F2", "possible_write", TRUE,
                                    "effect", "change", "none", "answer_buttons", 0));
    rv_store_add_version(store, "w", document, NULL);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*show)(char **words);
    } probes[] = { { "square", square },   { "tokens", tokens }, { "detect", detect },
                   { "read", read_lines }, { "votes", votes },   { "screens", screens } };
    for (gsize i = 0; argc > 2 && i < G_N_ELEMENTS(probes); i++) {
        if (g_str_equal(argv[1], probes[i].name)) {
            probes[i].show(argv + 2);
            return 0;
        }
    }
    return 2;
}
