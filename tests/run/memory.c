#include "run/memory.h"

#include "locate/locate.h"
#include "support/suite.h"

#include <string.h>

enum { MOST_VIEWS = 1500 }; /* about a gigabyte */

static GHashTable *frames;  /* a BillingView, as GBytes, to its RvFrame */
static GHashTable *states;  /* one of those to its RvScreenState */
static GHashTable *answers; /* a Question, as GBytes, to a number */

void memory_clear(void)
{
    g_clear_pointer(&answers, g_hash_table_unref);
    g_clear_pointer(&states, g_hash_table_unref);
    g_clear_pointer(&frames, g_hash_table_unref);
}

void memory_trim(void)
{
    if (frames && g_hash_table_size(frames) < MOST_VIEWS)
        return;
    memory_clear();
    frames = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                                   (GDestroyNotify)rv_frame_unref);
    states = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)rv_state_unref);
    answers =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
}

RvFrame *memory_draw(const BillingView *view, BillingLook look)
{
    BillingView same = *view;
    same.minute %= 2; /* it still ticks */
    for (Field field = 0; field < FIELD_COUNT; field++) {
        gsize length = strlen(same.fields[field]);
        memset(same.fields[field] + length, 0, FIELD_SIZE - length);
    }
    g_autoptr(GBytes) key = g_bytes_new(&same, sizeof same);
    RvFrame *frame = g_hash_table_lookup(frames, key);
    if (!frame) {
        frame = billing_draw(&same, look);
        g_hash_table_insert(frames, g_bytes_ref(key), frame);
        g_hash_table_insert(states, frame, rv_state_new(shared_reader(), frame));
    }
    return rv_frame_ref(frame);
}

static gboolean is_kept(RvScreenState *state)
{
    return states && g_hash_table_contains(states, rv_state_get_frame(state));
}

typedef gboolean (*Comparison)(RvScreenState *before, RvScreenState *after, RvBox box);

typedef struct {
    Comparison compare;
    RvScreenState *before, *after;
    RvBox box;
} Question;

static gboolean answer(Question question)
{
    g_autoptr(GBytes) key = g_bytes_new(&question, sizeof question);
    gpointer known = NULL;
    if (!is_kept(question.before) || !is_kept(question.after))
        return question.compare(question.before, question.after, question.box);
    if (!g_hash_table_lookup_extended(answers, key, NULL, &known)) {
        known = GINT_TO_POINTER(question.compare(question.before, question.after, question.box));
        g_hash_table_insert(answers, g_bytes_ref(key), known);
    }
    return GPOINTER_TO_INT(known);
}

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker's names */
#define STAND_IN(name) __typeof__(name) __real_##name, __wrap_##name
STAND_IN(rv_state_new);
STAND_IN(rv_changes_exist);
STAND_IN(rv_changes_touch);
STAND_IN(rv_changes_shade);
STAND_IN(rv_changes_text);
STAND_IN(rv_place_has_stayed);
STAND_IN(rv_picture_find);

RvScreenState *__wrap_rv_state_new(RvReader *reader, RvFrame *frame)
{
    RvScreenState *known = states ? g_hash_table_lookup(states, frame) : NULL;
    return known ? rv_state_ref(known) : __real_rv_state_new(reader, frame);
}

gboolean __wrap_rv_changes_exist(RvScreenState *before, RvScreenState *after, RvBox ignored)
{
    return answer((Question){ __real_rv_changes_exist, before, after, ignored });
}

gboolean __wrap_rv_changes_touch(RvScreenState *before, RvScreenState *after, RvBox box)
{
    return answer((Question){ __real_rv_changes_touch, before, after, box });
}

gboolean __wrap_rv_changes_shade(RvScreenState *before, RvScreenState *after, RvBox box)
{
    return answer((Question){ __real_rv_changes_shade, before, after, box });
}

static gboolean changes_text(RvScreenState *before, RvScreenState *after, RvBox confidence)
{
    return __real_rv_changes_text(before, after, confidence.x);
}

gboolean __wrap_rv_changes_text(RvScreenState *before, RvScreenState *after, int least_confidence)
{
    return answer((Question){ changes_text, before, after, { least_confidence } });
}

static gboolean has_stayed(RvScreenState *before, RvScreenState *after, RvBox box)
{
    return __real_rv_place_has_stayed(&(RvPlace){ .box = box }, before, after);
}

gboolean __wrap_rv_place_has_stayed(const RvPlace *place, RvScreenState *before,
                                    RvScreenState *after)
{
    return answer((Question){ has_stayed, before, after, place->box });
}

/* The pictures are those of workflows that outlive the states. */
GArray *__wrap_rv_picture_find(RvScreenState *state, const RvFrame *picture, double least_scale,
                               double most_scale, double least_likeness)
{
    g_autofree char *question = g_strdup_printf("picture %p %a %a %a", (const void *)picture,
                                                least_scale, most_scale, least_likeness);
    GArray *known = is_kept(state) ? rv_state_recall_search(state, question) : NULL;
    return known ? known
                 : rv_state_keep_search(state, question,
                                        __real_rv_picture_find(state, picture, least_scale,
                                                               most_scale, least_likeness));
}
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */
