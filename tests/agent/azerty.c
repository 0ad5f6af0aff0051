#include "azerty.h"

#include <uchar.h>

/* Plain, with Shift, with AltGr. Caps Lock shifts all these keys. */
static const struct {
    int key;
    int32_t gives[3];
} signs[] = {
    { '1', { '&', '1' } },        { '2', { u'é', '2', -'~' } }, { '3', { '"', '3', '#' } },
    { '4', { '\'', '4', '{' } },  { '5', { '(', '5', '[' } },   { '6', { '-', '6', '|' } },
    { '7', { u'è', '7', -'`' } }, { '8', { '_', '8', '\\' } },  { '9', { u'ç', '9', '^' } },
    { '0', { u'à', '0', '@' } },  { 'E', { 'e', 'E', u'€' } },  { KEY_CIRCUMFLEX, { -'^', -u'¨' } },
    { 0xbc, { ',', '?' } },       { 0xbe, { ';', '.' } },       { ' ', { ' ', ' ' } },
};

static void add_key(RvLayout *layout, int key, const int32_t gives[3])
{
    layout->scans[key] = (uint8_t)key;
    for (int level = 0; level <= RV_LEVEL_ALT_GR; level++)
        layout->gives[key][level] =
            layout->gives[key][RV_LEVEL_CAPS | (level < 2 ? !level : level)] = gives[level];
}

const RvLayout *azerty(void)
{
    static RvLayout layout = {
        .code_pages = { [RV_CODE_PAGE_OEM][144] = u'É', [RV_CODE_PAGE_ANSI][199] = u'Ç' }
    };
    for (int key = 'A'; key <= 'Z'; key++)
        add_key(&layout, key, (int32_t[3]){ key + 'a' - 'A', key });
    for (int i = 0; i < RV_COUNT(signs); i++)
        add_key(&layout, signs[i].key, signs[i].gives);
    for (int key = RV_KEY_PAD_0; key <= RV_KEY_PAD_9; key++) {
        layout.scans[key] = (uint8_t)key;
        layout.gives[key][0] = layout.gives[key][RV_LEVEL_CAPS] = '0' + key - RV_KEY_PAD_0;
    }
    return &layout;
}
