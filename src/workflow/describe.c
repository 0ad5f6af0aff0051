/* describe.c: a step in a clerk's words. */
#include "workflow/format.h"

#include <string.h>

static void add_click(GString *words, const RvStep *step)
{
    if (step->ticking != RV_TICKING_NONE) {
        g_string_append(words, step->ticking == RV_TICKING_ON ? "Tick" : "Untick");
        return;
    }
    g_string_append(words, step->button == RV_BUTTON_RIGHT    ? "Right-click"
                           : step->button == RV_BUTTON_MIDDLE ? "Middle-click"
                           : step->times == 1                 ? "Click"
                           : step->times == 2                 ? "Double-click"
                                                              : "Triple-click");
    static const char *const held[] = { "Ctrl", "Alt", "Shift", "Super" }; /* as in RvModifier */
    for (gsize i = 0; i < G_N_ELEMENTS(held); i++)
        if (step->modifiers & (1U << i))
            g_string_append_printf(words, ", holding %s,", held[i]);
}

static void add_chord(GString *words, const char *chord)
{
    g_string_append(words, "Press ");
    g_auto(GStrv) keys = g_strsplit(chord, "+", -1);
    for (char **key = keys; *key; key++) {
        **key = g_ascii_toupper(**key);
        g_string_append_printf(words, "%s%s", key > keys ? "+" : "",
                               g_str_equal(*key, "Return") ? "Enter" : *key);
    }
}

static void add_typing(GString *words, const RvTyping *typing)
{
    g_autofree char *text = rv_pattern_fill(typing->text.pattern, NULL);
    gboolean is_one_hole = text[0] == '{' && strchr(text, '}') == text + strlen(text) - 1;
    g_string_append_printf(words, is_one_hole ? "Type %s" : "Type \"%s\"", text);
    if (typing->capitals)
        g_string_append(words, ", in capitals,");
    if (typing->label)
        g_string_append_printf(words, " into \"%s\"", typing->label);
    if (g_str_has_suffix(words->str, ","))
        g_string_truncate(words, words->len - 1);
}

static void add_target(GString *words, const char *before, const RvTarget *target)
{
    g_autofree char *name = rv_target_describe(target);
    g_string_append_printf(words, "%s %s", before, name);
}

static void add_reading(GString *words, const RvReadingOut *reading)
{
    const RvReadout *value = &reading->value;
    g_string_append_printf(words, "Read {%s}", reading->name);
    if (reading->headings[0])
        g_string_append_printf(words, ", the table under \"%s\"%s", reading->headings[0],
                               reading->gives_sub_rows ? ", whose lines are the sub-rows" : "");
    else if (value->before || value->label)
        g_string_append_printf(words, " after \"%s\"",
                               value->before ? value->before : value->label);
    else
        g_string_append_printf(words, " before \"%s\"", value->after);
}

static void add_question(GString *words, const RvStep *step)
{
    enum { SHOWN_CHARACTERS = 60 };
    const RvQuestion *question = step->question;
    g_autofree char *prompt = rv_pattern_fill(question->prompt, NULL);
    g_autofree char *line = rv_text_in_one_line(prompt);
    g_autofree char *start =
        g_utf8_substring(line, 0, MIN(SHOWN_CHARACTERS, g_utf8_strlen(line, -1)));
    g_auto(GStrv) filled = rv_step_list_filled(step);
    g_autofree char *names = g_strjoinv("}, {", filled);
    g_autofree char *choices = g_strjoinv("\" or \"", question->choices);
    if (step->action == RV_ACTION_EXTRACT)
        g_string_append_printf(words, "Extract {%s}", names);
    else if (step->action == RV_ACTION_DECIDE)
        g_string_append_printf(words, "Decide {%s}: \"%s\"%s", names, choices,
                               question->decides_alone ? "" : ", for a person to approve");
    else
        g_string_append_printf(words, "%s \"%s%s\"", filled[0] ? "Ask" : "Validate", start,
                               strlen(start) < strlen(line) ? "…" : "");
    if (step->action == RV_ACTION_ASK)
        g_string_append_printf(words, " into {%s}", names);
}

static void add_guard(GString *words, const RvGuard *guard)
{
    if (guard->column)
        g_string_append_printf(words, guard->values[0] ? ", if {%s} is" : ", unless {%s} is blank",
                               guard->column);
    for (char **value = guard->values; *value; value++)
        g_string_append_printf(words, **value ? "%s \"%s\"" : "%s blank%s",
                               value > guard->values ? " or" : "", *value);
    if (guard->occasion == RV_IF_NEEDED)
        g_string_append(words, ", if the screen calls for it");
    else if (guard->occasion == RV_IF_SHOWN)
        g_string_append_printf(words, ", if \"%s\" comes up", guard->screen[0]);
    else if (guard->occasion == RV_WITH_PREVIOUS)
        g_string_append(words, ", if the step before was taken");
}

char *rv_step_describe(const RvStep *step)
{
    GString *words = g_string_new(NULL);
    switch (step->action) {
    case RV_ACTION_CLICK:
        add_click(words, step);
        add_target(words, "", step->target);
        break;
    case RV_ACTION_DRAG:
        add_target(words, "Drag", step->target);
        add_target(words, " to", step->destination);
        break;
    case RV_ACTION_SCROLL:
        g_string_append_printf(words, "Scroll %s",
                               step->notches_y != 0  ? (step->notches_y > 0 ? "down" : "up")
                               : step->notches_x > 0 ? "right"
                                                     : "left");
        break;
    case RV_ACTION_HOVER:
        add_target(words, "Point at", step->target);
        break;
    case RV_ACTION_KEY:
        add_chord(words, step->chord);
        break;
    case RV_ACTION_TYPE:
        if (rv_step_types_a_fixed_secret(step))
            g_string_append(words, "Type a hidden text");
        else
            add_typing(words, &step->typing);
        break;
    case RV_ACTION_READ:
        add_reading(words, &step->reading);
        break;
    default:
        add_question(words, step);
    }
    add_guard(words, &step->guard);
    if (step->repeat)
        g_string_append(words, step->repeat == RV_EACH_SUB_ROW ? ", for each sub-row"
                                                               : ", between sub-rows");
    return g_string_free(words, FALSE);
}

const char *rv_noise_describe(RvNoiseReason reason)
{
    static const char *const words[] = {
        [RV_NOISE_STRAY] = "a stray gesture, which changed nothing",
        [RV_NOISE_TYPO] = "a typo, which was corrected",
        [RV_NOISE_DETOUR] = "a detour, which came back to the same screen",
        [RV_NOISE_IDLE] = "a long pause after it",
        [RV_NOISE_DROPPED] = "left out, as you asked",
        [RV_NOISE_KEPT] = "kept as a step, as you asked",
    };
    return words[reason];
}

const char *rv_type_name(RvType type)
{
    return RV_NAMES(RV_TYPE_NAMES)[type];
}

const char *rv_action_name(RvAction action)
{
    return RV_NAMES(RV_ACTION_NAMES)[action];
}
