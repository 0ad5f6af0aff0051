#include "support/clerk.h"

#include "learn/learn.h"
#include "support/suite.h"

enum {
    THINKING_MS = 900,
    KEYSTROKE_MS = 80,
    AWAY_MS = 60000,
    HOUR_MS = 3600000,
    NUMBERS_APART = 100
};

typedef struct {
    Billing *billing;
    GHashTable *pictures; /* an id to its RvFrame */
    GArray *events;       /* RvRawEvent */
    char *seen;           /* the latest picture's id, lent by `pictures` */
} Clerk;

static GHashTable *new_pictures(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)rv_frame_unref);
}

static void look(Clerk *clerk)
{
    billing_pass_time(clerk->billing, clerk->billing->now_ms + THINKING_MS);
    clerk->seen = g_strdup_printf("%u", g_hash_table_size(clerk->pictures));
    g_hash_table_insert(clerk->pictures, clerk->seen,
                        billing_draw(&clerk->billing->view, (BillingLook){ 0 }));
}

static void note(Clerk *clerk, RvEventKind kind, RvFramePoint at, const char *text)
{
    RvRawEvent raw = { { kind, .time_ms = clerk->billing->now_ms, { at.x, at.y } } };
    g_strlcpy(raw.event.text, text, sizeof raw.event.text);
    g_array_append_val(clerk->events, raw);
    billing_pass_time(clerk->billing, clerk->billing->now_ms + KEYSTROKE_MS);
}

/* The events from `first` on are one burst: only its ends have pictures. */
static void end_burst(Clerk *clerk, guint first)
{
    g_array_index(clerk->events, RvRawEvent, first).before = clerk->seen;
    look(clerk);
    g_array_index(clerk->events, RvRawEvent, clerk->events->len - 1).after = clerk->seen;
}

static void click(Clerk *clerk, const char *name, int times)
{
    guint first = clerk->events->len;
    RvFramePoint at = rv_box_centre(billing_place(name));
    for (int i = 0; i < times; i++) {
        note(clerk, RV_EVENT_PRESS, at, "");
        note(clerk, RV_EVENT_RELEASE, at, "");
    }
    billing_click(clerk->billing, at, times);
    end_burst(clerk, first);
}

static void type(Clerk *clerk, const char *text)
{
    guint first = clerk->events->len;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        g_autofree char *character = g_utf8_substring(at, 0, 1);
        gboolean erases = *character == '<';
        const char *key = erases ? "BackSpace" : character;
        (erases ? billing_press : billing_type)(clerk->billing, key);
        note(clerk, erases ? RV_EVENT_CHORD : RV_EVENT_TEXT, (RvFramePoint){ 0 }, key);
    }
    end_burst(clerk, first);
}

static void make_gesture(Clerk *clerk, const char *gesture)
{
    g_auto(GStrv) words = g_strsplit(gesture, " ", g_str_has_prefix(gesture, "fill") ? 3 : 2);
    if (g_str_equal(words[0], "key")) {
        billing_press(clerk->billing, words[1]);
        note(clerk, RV_EVENT_CHORD, (RvFramePoint){ 0 }, words[1]);
        end_burst(clerk, clerk->events->len - 1);
    } else if (g_str_equal(words[0], "read") || g_str_equal(words[0], "table")) {
        note(clerk, RV_EVENT_CHORD, rv_box_centre(billing_place(words[1])),
             g_str_equal(words[0], "read") ? RV_VALUE_HOT_KEY : RV_TABLE_HOT_KEY);
        end_burst(clerk, clerk->events->len - 1);
    } else if (g_str_equal(words[0], "wait")) {
        billing_pass_time(clerk->billing, clerk->billing->now_ms + AWAY_MS);
    } else if (g_str_equal(words[0], "record")) {
        g_array_set_size(clerk->events, 0);
    } else if (g_str_equal(words[0], "type")) {
        type(clerk, words[1]);
    } else if (g_str_equal(words[0], "tick")) {
        if (!clerk->billing->view.is_ticked)
            click(clerk, "Tiers payant", 1);
    } else if (!g_str_equal(words[0], "fill")) {
        click(clerk, words[1], g_str_equal(words[0], "open") ? 2 : 1);
    } else if (*words[2]) {
        click(clerk, words[1], 1);
        type(clerk, words[2]);
    }
}

static RvRawSession *demonstrate(const Lesson *lesson, guint index, const char *script,
                                 RvValues *values, GHashTable *pictures)
{
    g_auto(Billing) billing = billing_start(lesson->habits);
    billing.habits.opens_ticked =
        lesson->ticked_for && g_str_equal(lesson->ticked_for, g_hash_table_lookup(values, "ipp"));
    billing.now_ms = (gint64)index * HOUR_MS;
    billing.habits.first_number += lesson->habits.first_number > 0 ? (int)index * NUMBERS_APART : 0;
    Clerk clerk = { &billing, pictures, g_array_new(FALSE, FALSE, sizeof(RvRawEvent)) };
    look(&clerk);
    g_autofree char *filled = rv_pattern_fill(script, values);
    g_auto(GStrv) gestures = g_strsplit(filled, "|", -1);
    for (char **gesture = gestures; *gesture; gesture++)
        make_gesture(&clerk, *gesture);
    return g_memdup2(&(RvRawSession){ clerk.events }, sizeof(RvRawSession));
}

static RvFrame *read_picture(gpointer pictures, const char *id, GError **error G_GNUC_UNUSED)
{
    return rv_frame_ref(g_hash_table_lookup(pictures, id));
}

RvWorkflow *clerk_teach(const Lesson *lesson, GError **error)
{
    g_autoptr(RvSheet) rows = sheet_of(lesson->rows);
    g_autoptr(GHashTable) pictures = new_pictures();
    g_autoptr(GPtrArray) sessions =
        g_ptr_array_new_with_free_func((GDestroyNotify)rv_raw_session_free);
    for (guint row = 0; lesson->script && row < rows->rows->len; row++) {
        g_autoptr(RvValues) values = values_of(rows, row);
        g_ptr_array_add(sessions, demonstrate(lesson, row, lesson->script, values, pictures));
    }
    for (guint i = 0; i < MOST_RECORDINGS && lesson->recordings[i]; i++)
        g_ptr_array_add(sessions, demonstrate(lesson, i, lesson->recordings[i], NULL, pictures));
    g_autoptr(GArray) errors = g_array_new(FALSE, FALSE, sizeof(RvErrorLesson));
    g_autoptr(RvRawSession) way_back =
        lesson->error ? demonstrate(lesson, MOST_RECORDINGS, lesson->error, NULL, pictures) : NULL;
    for (guint i = 0; way_back && lesson->error_is_a_still && i < way_back->events->len; i++)
        g_array_index(way_back->events, RvRawEvent, i).after =
            g_array_index(way_back->events, RvRawEvent, 0).before;
    g_array_append_vals(errors, (&(RvErrorLesson){ way_back, !lesson->is_system_error }),
                        way_back != NULL);
    g_autoptr(GArray) rulings = g_array_new(FALSE, FALSE, sizeof(RvNoise));
    g_array_append_vals(rulings, &lesson->ruling, lesson->ruling.demonstration > 0);
    RvLearnInput input = { .name = "invoices",
                           .sessions = sessions,
                           .rows = lesson->withholds_rows ? NULL : rows,
                           .reader = shared_reader(),
                           .read_picture = read_picture,
                           .data = pictures,
                           .errors = errors,
                           .rulings = rulings };
    return rv_learn(&input, error);
}

RvWorkflow *clerk_teach_and_store(Lesson lesson)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RvWorkflow) taught = clerk_teach(&lesson, &error);
    g_assert_no_error(error);
    g_autoptr(json_t) document = rv_workflow_to_json(taught);
    RvWorkflow *workflow = rv_workflow_from_json(document, &error);
    g_assert_no_error(error);
    return workflow;
}

GArray *clerk_work_watched(const RvWorkflow *workflow, const char *script, const char *rows,
                           GArray *sightings)
{
    g_autoptr(GHashTable) pictures = new_pictures();
    g_autoptr(GPtrArray) sessions =
        g_ptr_array_new_with_free_func((GDestroyNotify)rv_raw_session_free);
    g_ptr_array_add(sessions, demonstrate(&(Lesson){ 0 }, 0, script, NULL, pictures));
    g_autoptr(RvSheet) sheet = rows ? sheet_of(rows) : NULL;
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; sheet && i < sheet->rows->len; i++) {
        g_ptr_array_add(all, g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref));
        g_ptr_array_add(all->pdata[i], values_of(sheet, i));
    }
    RvLearnInput input = { "invoices", sessions, NULL, shared_reader(), read_picture, pictures };
    return rv_shadow(workflow, &input, sheet ? all : NULL, sightings, NULL);
}

char *steps_of(const RvWorkflow *workflow)
{
    GString *steps = g_string_new(NULL);
    for (guint i = 0; i < workflow->steps->len; i++) {
        const RvStep *step = rv_workflow_get_step(workflow, i);
        g_autofree char *words = rv_step_describe(step);
        g_string_append_printf(steps, "%s%s\n", step->possible_write ? "! " : "", words);
    }
    return g_string_free(steps, FALSE);
}
