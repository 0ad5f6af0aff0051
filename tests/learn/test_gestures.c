#include "learn/gestures.h"
#include "support/suite.h"

#include <stdlib.h>

typedef struct {
    const char *path;
    /* Parted by spaces, 100 ms apart: p, r and m are a press, a release and a rest, with their x;
     * w is a notch; t is text; k is a chord; and a dot is a pause. */
    const char *events;
    const char *gestures;
} Case;

static const Case cases[] = {
    { "/click", "p10 r10", "click 10 x1" },
    { "/click-that-slides", "p10 r14", "click 10 x1" },
    { "/double-click", "p10 r10 p12 r12", "click 10 x2" },
    { "/slow-clicks-are-two", "p10 r10 . p10 r10", "click 10 x1, click 10 x1" },
    { "/distant-clicks-are-two", "p10 r10 p90 r90", "click 10 x1, click 90 x1" },
    { "/drag", "p10 r90", "drag 10 to 90" },
    { "/drag-with-a-rest", "p10 m50 r90", "drag 10 to 90" },
    { "/release-alone", "r10", "" },
    { "/wheel-adds-up", "m10 w1 w1 w1 w-1", "scroll 2" },
    { "/wheel-over-two-panes", "m10 w1 m400 w1", "scroll 1, scroll 1" },
    { "/wheel-undone", "w1 w-1", "" },
    { "/rest-before-click", "m12 p10 r10", "click 10 x1" },
    { "/rest-elsewhere", "m90 p10 r10", "hover 90, click 10 x1" },
    { "/typing-ends-at-a-key", "ta tb kTab tc", "type ab, key Tab, type c" },
    { "/nudge-while-typing", "ta m90 tb", "type ab" },
    { "/correction", "tN to té kBackSpace të tl", "type Noël" },
    { "/all-erased", "ta kBackSpace", "" },
    { "/erasing-old-text", "kBackSpace ta", "key BackSpace, type a" },
    { "/erasing-past-own-text", "ta kBackSpace kBackSpace tb", "key BackSpace, type b" },
};

static GArray *gestures_of(const char *script)
{
    static const char letters[] = "mprwtk"; /* in RvEventKind's order */
    g_autoptr(GArray) events = g_array_new(FALSE, FALSE, sizeof(RvRawEvent));
    g_auto(GStrv) words = g_strsplit(script, " ", -1);
    RvRawEvent raw = { .before = "before", .after = "after" };
    for (char **word = words; *word; word++) {
        raw.event.time_ms += **word == '.' ? 1000 : 100;
        if (**word == '.')
            continue;
        int number = (int)strtol(*word + 1, NULL, 10);
        raw.event.kind = strchr(letters, **word) - letters;
        raw.event.at.x = raw.event.kind <= RV_EVENT_RELEASE ? number : raw.event.at.x;
        raw.event.wheel_y = raw.event.kind == RV_EVENT_WHEEL ? number : 0;
        g_strlcpy(raw.event.text, *word + 1, sizeof raw.event.text);
        g_array_append_val(events, raw);
    }
    return rv_gestures_from(&(RvRawSession){ events });
}

static char *spell(const RvGesture *gesture)
{
    switch (gesture->action) {
    case RV_ACTION_CLICK:
        return g_strdup_printf("click %d x%d", gesture->at.x, gesture->times);
    case RV_ACTION_DRAG:
        return g_strdup_printf("drag %d to %d", gesture->at.x, gesture->to.x);
    case RV_ACTION_SCROLL:
        return g_strdup_printf("scroll %d", gesture->notches_y);
    case RV_ACTION_HOVER:
        return g_strdup_printf("hover %d", gesture->at.x);
    default:
        return g_strconcat(gesture->action == RV_ACTION_KEY ? "key " : "type ", gesture->text->str,
                           NULL);
    }
}

static void check_case(gconstpointer data)
{
    const Case *c = data;
    g_autoptr(GArray) gestures = gestures_of(c->events);
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < gestures->len; i++) {
        g_autofree char *one = spell(&g_array_index(gestures, RvGesture, i));
        g_string_append_printf(all, "%s%s", i > 0 ? ", " : "", one);
    }
    g_assert_cmpstr(all->str, ==, c->gestures);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_CASES(cases, check_case);
    return run_suite();
}
