/* refind.c: learns the control in the `box` of `like` and finds it there, as a first row does. Then
 * it times the next row's search, on `picture`. */
#include "driver.h"
#include "library/library.h"
#include "locate/signature.h"

static RvSignature find_once(const char *path, RvBox box)
{
    static RvReader *reader;
    g_autoptr(GError) error = NULL;
    if (!reader)
        reader = rv_library_open_reader(&error);
    check(reader != NULL, error);
    g_autoptr(RvFrame) frame = load_picture(path);
    g_autoptr(RvScreenState) state = rv_state_new(reader, frame);
    g_autoptr(RvTarget) target = rv_target_teach_box(state, box);
    RvPlace place;
    RvSignature signature;
    gboolean is_known = target && rv_locate(target, state, NULL, &place, &error) &&
                        rv_signature_take(target, state, &place, &signature);
    check(is_known, error);
    return signature;
}

json_t *answer(const json_t *request)
{
    RvSignature known =
        find_once(rv_json_text(request, "like"), rv_box_from_json(json_object_get(request, "box")));
    g_autoptr(GArray) signatures = rv_signatures_from_bytes(NULL);
    rv_signatures_add(signatures, &known);
    g_autoptr(RvFrame) frame = load_picture(rv_json_text(request, "picture"));

    double start = now_ms();
    const RvSignature *found = rv_signatures_match(signatures, frame);
    double ms = now_ms() - start;
    if (!found)
        return json_pack("{sf sn}", "ms", ms, "point");
    return json_pack("{sf s[ii]}", "ms", ms, "point", found->place.point.x, found->place.point.y);
}
