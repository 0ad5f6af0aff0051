#include "locate/signature.h"

#include "locate/survey.h"

#include <string.h>

/* A window's few usual places, each with and without the focus. */
enum { MOST_SIGNATURES = 8 };

static gboolean digest_of(const RvSignature *signature, const RvFrame *frame, char *digest)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (const RvBox *box = signature->boxes; box < signature->boxes + signature->count; box++) {
        RvBox seen = rv_box_intersect(*box, rv_frame_bounds(frame));
        if (memcmp(&seen, box, sizeof seen) != 0)
            return FALSE;
        for (int y = box->y; y < rv_box_bottom(*box); y++)
            for (int x = box->x; x < rv_box_right(*box); x++)
                g_checksum_update(sum, rv_frame_get_row(frame, y) + (gsize)x * RV_PIXEL_BYTES,
                                  RV_PIXEL_BYTES - 1);
    }
    g_strlcpy(digest, g_checksum_get_string(sum), RV_DIGEST_SIZE);
    return TRUE;
}

/* With a margin, so that a longer label which starts alike is another. */
static void add_box(RvSignature *signature, RvBox box, const RvSurvey *survey)
{
    if (rv_box_is_empty(box))
        return;
    int margin = (int)(survey->target->text_height * survey->scale);
    box = rv_box_intersect(rv_box_grow(box, margin, 1),
                           rv_frame_bounds(rv_state_get_frame(survey->state)));
    if (signature->count < RV_SIGNATURE_BOXES)
        signature->boxes[signature->count++] = box;
}

gboolean rv_signature_take(const RvTarget *target, RvScreenState *state, const RvPlace *place,
                           RvSignature *signature)
{
    if (target->kind == RV_TARGET_LINE)
        return FALSE;
    g_auto(RvSurvey) survey = rv_survey_take(target, state);
    *signature = (RvSignature){ *place };
    add_box(signature, place->box, &survey);
    g_autoptr(GArray) witnesses = rv_survey_witnesses(&survey, place->point);
    add_box(signature, place->label, &survey);
    for (guint i = 0; i < witnesses->len; i++)
        add_box(signature, g_array_index(witnesses, RvBox, i), &survey);
    return (signature->count > 1 || target->picture) &&
           digest_of(signature, rv_state_get_frame(state), signature->digest);
}

gboolean rv_signature_shows(const RvSignature *signature, const RvFrame *frame)
{
    char digest[RV_DIGEST_SIZE];
    return digest_of(signature, frame, digest) && g_str_equal(digest, signature->digest);
}

const RvSignature *rv_signatures_match(const GArray *signatures, const RvFrame *frame)
{
    for (guint i = 0; i < signatures->len; i++) {
        const RvSignature *signature = &g_array_index(signatures, RvSignature, i);
        if (rv_signature_shows(signature, frame))
            return signature;
    }
    return NULL;
}

void rv_signatures_drop(GArray *signatures, const RvSignature *signature)
{
    for (guint i = signatures->len; i-- > 0;) {
        const RvSignature *other = &g_array_index(signatures, RvSignature, i);
        if (g_str_equal(other->digest, signature->digest) &&
            memcmp(other->boxes, signature->boxes, sizeof other->boxes) == 0)
            g_array_remove_index(signatures, i);
    }
}

void rv_signatures_add(GArray *signatures, const RvSignature *signature)
{
    rv_signatures_drop(signatures, signature);
    g_array_prepend_vals(signatures, signature, 1);
    g_array_set_size(signatures, MIN(signatures->len, MOST_SIGNATURES));
}

GBytes *rv_signatures_to_bytes(const GArray *signatures)
{
    g_autoptr(json_t) list = json_array();
    for (guint i = 0; i < signatures->len; i++) {
        const RvSignature *signature = &g_array_index(signatures, RvSignature, i);
        const RvPlace *place = &signature->place;
        json_t *boxes = json_array();
        for (int n = 0; n < signature->count; n++)
            json_array_append_new(boxes, rv_box_to_json(signature->boxes[n]));
        json_array_append_new(list, json_pack("{s[ii] so so so ss}", "point", place->point.x,
                                              place->point.y, "box", rv_box_to_json(place->box),
                                              "label", rv_box_to_json(place->label), "boxes", boxes,
                                              "sha256", signature->digest));
    }
    char *text = json_dumps(list, JSON_COMPACT);
    return g_bytes_new_take(text, strlen(text));
}

static gboolean read_box(json_t *value, RvBox *box)
{
    *box = rv_box_from_json(value);
    return !rv_box_is_empty(*box);
}

static gboolean read_signature(json_t *value, RvSignature *signature)
{
    RvPlace *place = &signature->place;
    json_t *box = NULL;
    json_t *boxes = NULL;
    const char *digest = NULL;
    if (json_unpack(value, "{s[ii!] so so ss}", "point", &place->point.x, &place->point.y, "box",
                    &box, "boxes", &boxes, "sha256", &digest) != 0 ||
        !read_box(box, &place->box) || json_array_size(boxes) > RV_SIGNATURE_BOXES ||
        g_strlcpy(signature->digest, digest, RV_DIGEST_SIZE) >= RV_DIGEST_SIZE)
        return FALSE;
    place->label = rv_box_from_json(json_object_get(value, "label"));
    for (; signature->count < (int)json_array_size(boxes); signature->count++)
        if (!read_box(json_array_get(boxes, signature->count), &signature->boxes[signature->count]))
            return FALSE;
    return signature->count > 0;
}

GArray *rv_signatures_from_bytes(GBytes *bytes)
{
    GArray *signatures = g_array_new(FALSE, TRUE, sizeof(RvSignature));
    g_autoptr(json_t) list =
        bytes ? json_loadb(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 0, NULL) : NULL;
    for (size_t i = 0; i < json_array_size(list); i++) {
        RvSignature signature = { 0 };
        if (read_signature(json_array_get(list, i), &signature))
            g_array_append_val(signatures, signature);
    }
    return signatures;
}
