#include "locate/target.h"

static void clear_anchor(gpointer anchor)
{
    g_free(((RvAnchor *)anchor)->text);
}

static void clear_key(gpointer key)
{
    g_free(((RvKey *)key)->pattern);
}

RvTarget *rv_target_new(RvTargetKind kind)
{
    RvTarget *target = g_new0(RvTarget, 1);
    target->kind = kind;
    target->keys = g_array_new(FALSE, FALSE, sizeof(RvKey));
    target->anchors = g_array_new(FALSE, FALSE, sizeof(RvAnchor));
    g_array_set_clear_func(target->keys, clear_key);
    g_array_set_clear_func(target->anchors, clear_anchor);
    return target;
}

void rv_target_free(RvTarget *target)
{
    clear_anchor(&target->own);
    clear_anchor(&target->label);
    g_clear_pointer(&target->picture, rv_frame_unref);
    g_free(target->description);
    g_array_unref(target->keys);
    g_array_unref(target->anchors);
    g_free(target);
}

gboolean rv_key_is_clicked(const RvKey *key, int text_height)
{
    return rv_box_contains(rv_box_grow(key->box, text_height, text_height), (RvFramePoint){ 0, 0 });
}

gboolean rv_target_is_its_key(const RvTarget *target)
{
    for (guint i = 0; i < target->keys->len; i++)
        if (rv_key_is_clicked(&g_array_index(target->keys, RvKey, i), target->text_height))
            return TRUE;
    return FALSE;
}

gboolean rv_target_is_a_tile(const RvTarget *target)
{
    if (target->keys->len != 1 || target->label.text || target->picture)
        return FALSE;
    RvFramePoint centre = rv_box_centre(g_array_index(target->keys, RvKey, 0).box);
    return 2 * ABS(centre.y) > 3 * target->text_height;
}

static void add_side(GString *words, const RvAnchor *anchor, const RvTarget *target)
{
    RvBox itself = rv_box_union(target->field, rv_box_grow((RvBox){ 0 }, 1, target->text_height));
    const char *side = rv_box_overlap_y(anchor->box, itself) > 0
                           ? (anchor->box.x < 0 ? "right of" : "left of")
                       : anchor->box.y < 0 ? "under"
                                           : "above";
    g_string_append_printf(words, " %s \"%s\"", side, anchor->text);
}

static void describe_line(GString *words, const RvTarget *target)
{
    if (!target->label.text && !rv_box_is_empty(target->own.box)) {
        if (target->own.text)
            g_string_append_printf(words, "\"%s\" on ", target->own.text);
        else
            g_string_append(words, "the icon on ");
    }
    g_string_append(words,
                    rv_target_is_a_tile(target) ? "the item named " : "the line that holds ");
    for (guint i = 0; i < target->keys->len; i++) {
        g_autofree char *key = rv_pattern_fill(g_array_index(target->keys, RvKey, i).pattern, NULL);
        g_string_append_printf(words, "%s%s", i > 0 ? " and " : "", key);
    }
    if (target->label.text)
        g_string_append_printf(words, ", under \"%s\"", target->label.text);
}

char *rv_target_describe(const RvTarget *target)
{
    GString *words = g_string_new(NULL);
    if (target->kind == RV_TARGET_LINE) {
        describe_line(words, target);
    } else if (target->own.text) {
        g_string_append_printf(words, "\"%s\"", target->own.text);
    } else {
        g_string_append(words, target->picture                  ? "the icon"
                               : rv_box_is_empty(target->field) ? "the spot"
                                                                : "the field");
        if (target->label.text)
            add_side(words, &target->label, target);
        else if (target->anchors->len > 0)
            add_side(words, &g_array_index(target->anchors, RvAnchor, 0), target);
    }
    return g_string_free(words, FALSE);
}
