/* links.c: a page gives its links one colour, which the network cannot learn from close by. */
#include "vision/elements/lettering.h"
#include "vision/elements/scene.h"
#include "vision/formats.h"

typedef struct {
    RvElement *element;
    gboolean was_link;
    RvLettering lettering;
} Tinted;

static gboolean may_be_link(RvRole role)
{
    return rv_role_is_bare_text(role) || role == RV_ROLE_TAB || role == RV_ROLE_MENU_ITEM;
}

void rv_elements_settle_links(GArray *elements, RvScreenState *state)
{
    g_autoptr(GArray) texts = g_array_new(FALSE, FALSE, sizeof(Tinted));
    RV_EACH(RvElement, each, elements) {
        Tinted text = { each, each->role == RV_ROLE_LINK };
        if (may_be_link(each->role) && rv_lettering_measure(state, each->box, &text.lettering) &&
            rv_lettering_has_hue(&text.lettering))
            g_array_append_val(texts, text);
    }
    RV_EACH(const Tinted, text, texts) {
        int lead = 0;
        RV_EACH(const Tinted, other, texts)
            if (rv_letterings_share_ink(&text->lettering, &other->lettering))
                lead += other->was_link ? 1 : -1;
        if (lead > 0)
            text->element->role = RV_ROLE_LINK;
        if (lead < 0 && text->was_link && !rv_lettering_is_underlined(state, text->element->box))
            text->element->role = RV_ROLE_LABEL;
    }
}

void rv_elements_settle_captions(GArray *elements, RvScreenState *state)
{
    RV_EACH(RvElement, each, elements)
        if (each->role == RV_ROLE_LINK &&
            (g_str_has_suffix(each->text, ":") || rv_is_an_amount_with_cents(each->text)) &&
            !rv_lettering_is_underlined(state, each->box))
            each->role = RV_ROLE_LABEL;
}
