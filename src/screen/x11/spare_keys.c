#include "screen/x11/spare_keys.h"

#include "screen/x11/peers.h"

static const char LOANS_NOTE[] = "_RPAV_BORROWED_KEYS"; /* keycode, keysym, keycode, ... */

enum {
    /* Outlasts an application that stalls for two seconds and then has to catch up. */
    DECODING_GRACE_MS = 3000,
    /* The first keycode means "no key" to several toolkits, and xdotool borrows it unasked. */
    FIRST_SPARE = RV_KEYCODE_FIRST + 1,
};

typedef struct {
    gboolean spare;
    xkb_keysym_t keysym;  /* XKB_KEY_NoSymbol unless borrowed */
    gint64 changeable_ms; /* when its last stroke has surely been decoded */
} Key;

struct RvSpareKeys {
    RvX11 *x11;
    RvClock *clock;
    Key keys[RV_KEYCODE_COUNT];
};

static void mark_struck(RvSpareKeys *spares, int key)
{
    spares->keys[key].changeable_ms = spares->clock->now_ms(spares->clock) + DECODING_GRACE_MS;
}

RvSpareKeys *rv_spare_keys_new(RvX11 *x11, RvClock *clock)
{
    RvSpareKeys *spares = g_new0(RvSpareKeys, 1);
    spares->x11 = x11;
    spares->clock = clock;
    g_autoptr(GArray) loans = rv_x11_read_note(x11, LOANS_NOTE);
    for (guint i = 0; i + 1 < loans->len; i += 2) {
        xcb_keycode_t key = g_array_index(loans, guint32, i);
        spares->keys[key].keysym = g_array_index(loans, guint32, i + 1);
        mark_struck(spares, key);
    }
    return spares;
}

void rv_spare_keys_free(RvSpareKeys *spares)
{
    g_free(spares);
}

void rv_spare_keys_survey(RvSpareKeys *spares, RvKeyLayout *layout)
{
    for (int code = FIRST_SPARE; code < RV_KEYCODE_COUNT; code++) {
        Key *key = &spares->keys[code];
        if (key->keysym != rv_key_layout_keysym(layout, code, 0))
            key->keysym = XKB_KEY_NoSymbol;
        key->spare = key->keysym || rv_key_layout_is_unused(layout, code);
    }
}

static void note_loans(const RvSpareKeys *spares)
{
    guint32 loans[2 * RV_KEYCODE_COUNT];
    guint count = 0;
    for (int key = FIRST_SPARE; key < RV_KEYCODE_COUNT; key++) {
        if (spares->keys[key].keysym) {
            loans[count++] = key;
            loans[count++] = spares->keys[key].keysym;
        }
    }
    rv_x11_write_note(spares->x11, LOANS_NOTE, loans, count);
}

static void remap(RvSpareKeys *spares, int key, xkb_keysym_t keysym)
{
    gint64 early_ms = spares->keys[key].changeable_ms - spares->clock->now_ms(spares->clock);
    if (early_ms > 0)
        spares->clock->sleep_ms(spares->clock, (int)early_ms);
    /* Given one level only, the server would put a capital's small letter there. */
    const xcb_keysym_t levels[] = { keysym, keysym };
    xcb_change_keyboard_mapping(spares->x11->xcb, 1, key, G_N_ELEMENTS(levels), levels);
    spares->keys[key].keysym = keysym;
    note_loans(spares);
}

static int key_of(const RvSpareKeys *spares, xkb_keysym_t keysym)
{
    for (int key = FIRST_SPARE; key < RV_KEYCODE_COUNT; key++)
        if (spares->keys[key].keysym == keysym)
            return key;
    return 0;
}

/* A free key before a borrowed one, then the one struck longest ago. */
static gboolean is_cheaper(const Key *a, const Key *b)
{
    return !a->keysym != !b->keysym ? !a->keysym : a->changeable_ms < b->changeable_ms;
}

static int cheapest_key(const RvSpareKeys *spares, const gboolean reserved[RV_KEYCODE_COUNT])
{
    int best = 0;
    for (int key = FIRST_SPARE; key < RV_KEYCODE_COUNT; key++)
        if (spares->keys[key].spare && !reserved[key] &&
            (!best || is_cheaper(&spares->keys[key], &spares->keys[best])))
            best = key;
    return best;
}

void rv_spare_keys_borrow(RvSpareKeys *spares, const GArray *keysyms)
{
    guint room = 0;
    for (int key = FIRST_SPARE; key < RV_KEYCODE_COUNT; key++)
        room += spares->keys[key].spare;
    guint count = MIN(keysyms->len, room);

    gboolean reserved[RV_KEYCODE_COUNT] = { FALSE };
    for (guint i = 0; i < count; i++)
        reserved[key_of(spares, g_array_index(keysyms, xkb_keysym_t, i))] = TRUE;

    gboolean changed = FALSE;
    for (guint i = 0; i < count; i++) {
        xkb_keysym_t keysym = g_array_index(keysyms, xkb_keysym_t, i);
        if (key_of(spares, keysym))
            continue;
        int key = cheapest_key(spares, reserved);
        reserved[key] = TRUE;
        remap(spares, key, keysym);
        changed = TRUE;
    }
    if (changed)
        rv_peers_wait_for_window_manager(spares->x11);
}

xcb_keycode_t rv_spare_keys_use(RvSpareKeys *spares, xkb_keysym_t keysym)
{
    int key = key_of(spares, keysym);
    if (key)
        mark_struck(spares, key);
    return key;
}

void rv_spare_keys_give_back(RvSpareKeys *spares)
{
    gboolean changed = FALSE;
    for (int key = FIRST_SPARE; key < RV_KEYCODE_COUNT; key++) {
        if (spares->keys[key].keysym) {
            remap(spares, key, XKB_KEY_NoSymbol);
            changed = TRUE;
        }
    }
    note_loans(spares);
    if (changed)
        rv_peers_wait_for_window_manager(spares->x11);
}
