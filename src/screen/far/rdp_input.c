/* rdp_input.c: strokes, as RDP's events. */
#include "screen/far/rdp.h"

enum { WHEEL_NOTCH = 120 };

static rdpInput *input_of(RvViewer *viewer)
{
    return ((RvRdp *)viewer)->client->input;
}

static RvScanKeys find_keys(RvViewer *viewer, RvFarStroke stroke)
{
    const RvScanCodes *codes = ((RvRdp *)viewer)->scan_codes;
    if (stroke.kind == RV_STROKE_KEY)
        return (RvScanKeys){ .key = rv_scan_codes_find_keysym(codes, stroke.a) };
    return stroke.b == RV_KEYING_UNICODE ? (RvScanKeys){ 0 }
                                         : rv_scan_codes_find_character(codes, stroke.a);
}

gboolean rv_rdp_has_key(RvViewer *viewer, RvFarStroke stroke)
{
    return find_keys(viewer, stroke).key.code ||
           (stroke.kind == RV_STROKE_CHARACTER && stroke.b != RV_KEYING_SCAN_CODES &&
            ((RvRdp *)viewer)->client->settings->UnicodeInput);
}

gboolean rv_rdp_set_locks(RvViewer *viewer)
{
    return freerdp_input_send_synchronize_event(input_of(viewer), KBD_SYNC_NUM_LOCK);
}

static gboolean move_key(RvViewer *viewer, guint16 code, gboolean is_down)
{
    return freerdp_input_send_keyboard_event_ex(input_of(viewer), is_down, code);
}

gboolean rv_rdp_hold(RvViewer *viewer, guint32 modifier_keysym, gboolean is_down)
{
    RvScanKey key = rv_scan_codes_find_keysym(((RvRdp *)viewer)->scan_codes, modifier_keysym);
    return move_key(viewer, key.code, is_down);
}

static gboolean strike(RvViewer *viewer, RvScanKey key)
{
    guint16 codes[3];
    int count = 0;
    if (key.altgr)
        codes[count++] = RV_SCAN_ALTGR;
    if (key.shift && !(viewer->modifiers & RV_MODIFIER_SHIFT))
        codes[count++] = RV_SCAN_SHIFT;
    codes[count++] = key.code;
    gboolean is_sent = TRUE;
    for (int i = 0; i < count; i++)
        is_sent = is_sent && move_key(viewer, codes[i], TRUE);
    while (count-- > 0)
        is_sent = is_sent && move_key(viewer, codes[count], FALSE);
    return is_sent;
}

static gboolean send_unicode(rdpInput *input, gunichar character)
{
    g_autofree gunichar2 *units = g_ucs4_to_utf16(&character, 1, NULL, NULL, NULL);
    for (const gunichar2 *unit = units; unit && *unit; unit++)
        if (!freerdp_input_send_unicode_keyboard_event(input, 0, *unit) ||
            !freerdp_input_send_unicode_keyboard_event(input, KBD_FLAGS_RELEASE, *unit))
            return FALSE;
    return TRUE;
}

static gboolean type(RvViewer *viewer, RvFarStroke stroke)
{
    RvScanKeys keys = find_keys(viewer, stroke);
    if (!keys.key.code)
        return send_unicode(input_of(viewer), stroke.a);
    return (!keys.dead.code || strike(viewer, keys.dead)) && strike(viewer, keys.key);
}

static gboolean point(RvViewer *viewer, guint16 flags)
{
    return freerdp_input_send_mouse_event(input_of(viewer), flags, viewer->pointer.x,
                                          viewer->pointer.y);
}

/* The turn is in nine bits with their sign; positive is up, and right. */
static gboolean turn_wheel(RvViewer *viewer, guint16 wheel, int notch)
{
    return notch == 0 || point(viewer, wheel | (notch * WHEEL_NOTCH & WheelRotationMask));
}

gboolean rv_rdp_send(RvViewer *viewer, RvFarStroke stroke)
{
    static const guint16 buttons[] = { PTR_FLAGS_BUTTON1, PTR_FLAGS_BUTTON3, PTR_FLAGS_BUTTON2 };
    switch (stroke.kind) {
    case RV_STROKE_MOVE:
        return point(viewer, PTR_FLAGS_MOVE);
    case RV_STROKE_BUTTON:
        return point(viewer, buttons[stroke.a] | (stroke.b ? PTR_FLAGS_DOWN : 0));
    case RV_STROKE_WHEEL:
        return turn_wheel(viewer, PTR_FLAGS_HWHEEL, stroke.a) &&
               turn_wheel(viewer, PTR_FLAGS_WHEEL, -stroke.b);
    default:
        return type(viewer, stroke);
    }
}
