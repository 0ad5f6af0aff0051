/* scene.h: the stages from the network's answer to a screen's elements, in their order. Each works
 * on a GArray of RvElement. */
#pragma once

#include "models/local/local.h"
#include "vision/elements/network.h"

#define RV_EACH(Type, each, array)                                                                 \
    for (__typeof__(Type) *(each) = (gpointer)(array)->data;                                       \
         (each) && (each) < (Type *)(array)->data + (array)->len; (each)++)

/* In heights of a name, to the next one in a bar of menus or tabs. */
enum { RV_BAR_GAP = 3 };

static inline gboolean rv_box_lies_in(RvBox box, RvBox around)
{
    RvBox shared = rv_box_intersect(box, around);
    return 3 * (gint64)shared.width * shared.height > 2 * (gint64)box.width * box.height;
}

static inline gboolean rv_mark_is_word_shaped(const RvMark *mark)
{
    const double narrowest = 1.5; /* in its heights; a narrower mark may be an arrow */
    return !mark->is_icon && mark->box.width > narrowest * mark->box.height;
}

static inline gboolean rv_role_is_field(RvRole role)
{
    return role == RV_ROLE_TEXT_FIELD || role == RV_ROLE_DROP_DOWN;
}

static inline gboolean rv_role_is_bare_text(RvRole role)
{
    return role == RV_ROLE_LABEL || role == RV_ROLE_LINK;
}

/* Its words may be all that is drawn of it. */
static inline gboolean rv_role_is_unframed(RvRole role)
{
    return rv_role_is_bare_text(role) || role == RV_ROLE_TAB || role == RV_ROLE_MENU_ITEM ||
           role == RV_ROLE_HEADER || role == RV_ROLE_CELL;
}

static inline gboolean rv_role_is_toggle(RvRole role)
{
    return role == RV_ROLE_CHECKBOX || role == RV_ROLE_RADIO_BUTTON;
}

/* Adds an element, with no text yet, for each patch of cells that the network takes for one. */
void rv_elements_add_seen(GArray *elements, const RvGrid *answer, RvScreenState *state);

/* Fits icons to their ink, and labels and links to whole words. Empties the boxes of
 * captions that have no ink. */
void rv_elements_fit_to_ink(GArray *elements, RvScreenState *state);

/* Stretches fields to their borders, and empties the boxes of those that lack one. */
void rv_elements_fit_fields(GArray *elements, RvScreenState *state);

/* A text that made no patch, or lay in a field that was none, gets the role that its cells give. */
void rv_elements_add_missed_texts(GArray *elements, const RvGrid *answer, RvScreenState *state);

/* Empties the boxes of tables that are none. Makes labels of cells outside any table, and cells of
 * texts in a column of cells. */
void rv_elements_settle_tables(GArray *elements);

/* Joins labels that are written alike and only a space apart, and empties the boxes left over. */
void rv_elements_join_labels(GArray *elements, RvScreenState *state);

/* Joins the pieces of one element, and drops those whose box is empty. */
void rv_elements_mend(GArray *elements);

/* Cuts off what a button or a field has taken of the window behind its own. Others may be of a
 * menu or a list, which hangs out of its window. */
void rv_elements_keep_to_windows(GArray *elements, RvScreenState *state);

/* Buttons that share a border may have become one, as may icons that nearly touch. */
void rv_elements_part_buttons(GArray *elements, RvScreenState *state);

/* A coloured text is a link if most texts of its colour are; if most are not, only when it is
 * underlined. No box may be empty. */
void rv_elements_settle_links(GArray *elements, RvScreenState *state);

/* A menu item with no other near it becomes a label. Such a tab, unless it is selected, goes with
 * the buttons or headings beside it. */
void rv_elements_settle_bars(GArray *elements);

/* A small picture may have too few cells to make a patch. One in a table is part of its cell. */
void rv_elements_add_missed_icons(GArray *elements, RvScreenState *state);

/* Gives each the words that lie in it. */
void rv_elements_read(GArray *elements, RvScreenState *state);

/* A link that is not underlined is a label in colour if it ends with a colon, or is an amount: a
 * debit is often red. */
void rv_elements_settle_captions(GArray *elements, RvScreenState *state);

/* A text with no word, that marks.c takes for a picture, is an icon. The arrow of a tree or of a
 * sorted column is dropped. */
void rv_elements_settle_pictures(GArray *elements, RvScreenState *state);

/* Adds what holds others: the lines of tables, and dialogs. */
void rv_elements_add_holders(GArray *elements, RvScreenState *state);

/* Gives fields their labels, and every element its identity. `unit` is the text's height. */
void rv_elements_name(GArray *elements, int unit);
void rv_elements_identify(GArray *elements);

/* Only on request: takes in `detections` (RvDetection). */
void rv_elements_join(GArray *elements, const GArray *detections, const char *const *phrases);

double rv_role_actionability(RvRole role);
