/* riddles.c: the questions about a picture: where a control is, and what it looks like. */
#include "models/providers.h"

enum { LONGEST_DESCRIPTION = 120 }; /* characters: a few words were asked for */

static RvSize size_of(const RvFrame *frame)
{
    return (RvSize){ rv_frame_width(frame), rv_frame_height(frame) };
}

/* At which its server leaves the picture alone. */
static gboolean choose_size(const RvProvider *provider, const RvFrame *frame, RvSize *size,
                            GError **error)
{
    const RvDialect *dialect = provider->dialect;
    *size = rv_smart_resize(size_of(frame), rv_service_is_ollama(provider->service)
                                                ? dialect->ollama_sizing
                                                : dialect->sizing);
    return size->width > 0 || rv_provider_reject(provider, error, "takes no picture so narrow");
}

static char *put_riddle(RvModels *models, RvProvider *provider, const RvRiddle *riddle,
                        const RvFrame *screen, RvSize *size, GError **error)
{
    g_autoptr(RvFrame) sent = rv_frame_stretch(screen, *size);
    gboolean shows_picture = riddle->picture && provider->dialect->takes_picture;
    g_autofree char *picture = shows_picture ? rv_frame_to_base64(riddle->picture) : NULL;
    g_autofree char *screenshot = rv_frame_to_base64(sent);
    g_autofree char *question = rv_dialect_ask(provider->dialect, riddle->words, *size);
    g_autofree char *prompt =
        g_strconcat(shows_picture ? "The first picture shows the control as it used to look. " : "",
                    question, NULL);
    RvChat chat = { .system = provider->dialect->system,
                    .prompt = prompt,
                    .pictures = { picture ? picture : screenshot, picture ? screenshot : NULL } };
    return rv_provider_chat(models, provider, chat, size, error);
}

static gboolean ask_where(RvModels *models, RvProvider *provider, gpointer data, GError **error)
{
    const RvRiddle *riddle = data;
    const RvDialect *dialect = provider->dialect;
    RvSize size;
    if (!choose_size(provider, riddle->screen, &size, error) ||
        !rv_provider_get_ready(models, provider, "locate", error))
        return FALSE;
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(RvBox));
    g_autoptr(RvFrame) marked = dialect->chooses ? riddle->mark(boxes, riddle->data) : NULL;
    g_autofree char *answer =
        put_riddle(models, provider, riddle, marked ? marked : riddle->screen, &size, error);
    if (!answer)
        return FALSE;
    RvFramePoint point;
    guint choice = dialect->chooses ? rv_dialect_read_choice(dialect, answer, boxes->len) : 0;
    if (choice > 0)
        point = rv_box_centre(g_array_index(boxes, RvBox, choice - 1));
    else if (dialect->chooses ||
             !rv_dialect_read_point(dialect, answer, size, size_of(riddle->screen), &point))
        return rv_provider_reject(provider, error, "gave no place, in the dialect %s",
                                  dialect->name);
    return riddle->accepts(point, riddle->data) ||
           rv_provider_reject(provider, error, "pointed at %d,%d, which did not pass the checks",
                              point.x, point.y);
}

gboolean rv_models_ask(RvModels *models, guint index, const RvRiddle *riddle, GError **error)
{
    return ask_where(models, models->providers->pdata[index], (gpointer)riddle, error);
}

const char *rv_models_solve(RvModels *models, const RvRiddle *riddle, GError **error)
{
    return rv_models_ask_in_turn(models, TRUE, ask_where, (gpointer)riddle, error);
}

typedef struct {
    const RvFrame *picture;
    char *words;
} Portrait;

static gboolean ask_what(RvModels *models, RvProvider *provider, gpointer data, GError **error)
{
    Portrait *portrait = data;
    RvSize size;
    if (provider->dialect->only_points || provider->service->only_points)
        return rv_provider_reject(provider, error, "only points");
    if (!choose_size(provider, portrait->picture, &size, error) ||
        !rv_provider_get_ready(models, provider, "describe", error))
        return FALSE;
    g_autoptr(RvFrame) sent = rv_frame_stretch(portrait->picture, size);
    g_autofree char *picture = rv_frame_to_base64(sent);
    RvChat chat = { .prompt = "This is one control of an application's window. Say what it shows, "
                              "in ten words at most, such as: a printer icon.",
                    .pictures = { picture } };
    g_autofree char *answer = rv_provider_chat(models, provider, chat, NULL, error);
    if (!answer)
        return FALSE;
    g_autofree char *words = rv_text_in_one_line(rv_answer_after_thought(answer));
    if (!*words || g_utf8_strlen(words, -1) > LONGEST_DESCRIPTION)
        return rv_provider_reject(provider, error, "gave no short description");
    /* Some dialects put it between quotes. */
    portrait->words = g_strdelimit(g_steal_pointer(&words), "\"", '\'');
    return TRUE;
}

char *rv_models_describe(RvModels *models, const RvFrame *picture, GError **error)
{
    Portrait portrait = { picture };
    rv_models_ask_in_turn(models, TRUE, ask_what, &portrait, error);
    return portrait.words;
}
