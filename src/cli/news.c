#include "cli/news.h"

#include "cli/person.h"
#include "cli/relay.h"

#include <stdio.h>

static void log_freeze(const RvNewsDesk *desk, const char *name, const RvNews *news)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *time = g_date_time_format_iso8601(now);
    g_autofree char *hash = news->state ? rv_hash_to_text(rv_hash_of(news->state)) : NULL;
    g_autoptr(json_t) event =
        json_pack("{ss ss ss so* so* si ss*}", "time", time, "event", name, "workflow",
                  desk->workflow, "row", news->row > 0 ? json_integer(news->row) : NULL, "step",
                  news->step > 0 ? json_integer(news->step) : NULL, "seconds",
                  (int)(news->lasted_ms / 1000), "hash", hash);
    g_autoptr(GError) trouble = NULL;
    if (!rv_store_log_freeze(desk->store, event, &trouble))
        fprintf(stderr, "rpav: %s\n", trouble->message);
}

void rv_news_restart_viewer(const RvNewsDesk *desk)
{
    const char *command = desk->options->viewer;
    g_autoptr(GError) trouble = NULL;
    if (!command)
        fputs("rpav: this run was given no --restart-viewer command.\n", stderr);
    else if (g_spawn_command_line_async(command, &trouble))
        log_freeze(desk, "viewer_restarted", &(RvNews){ 0 });
    else
        fprintf(stderr, "rpav: the viewer was not restarted: %s\n", trouble->message);
}

static void offer_ways_out(const RvNewsDesk *desk, const RvNews *news)
{
    fprintf(stderr,
            "rpav: the screen has not answered for %d s, so no click or key is sent%s. You can:\n%s"
            "  rpav resume                   to try it again now\n"
            "  rpav stop                     to end the run\n",
            (int)(news->lasted_ms / 1000), desk->is_attended ? "" : " until a hover shows",
            desk->options->viewer ? "  rpav resume --restart-viewer  to restart the viewer\n" : "");
}

void rv_news_tell(const RvNewsDesk *desk, const RvNews *news)
{
    static const struct {
        const char *event;
        const char *words; /* or NULL */
    } kinds[] = {
        [RV_NEWS_FROZEN] = { "frozen_suspected" },
        [RV_NEWS_STILL_FROZEN] = { "still_frozen" },
        [RV_NEWS_AWAY] = { "out_of_sight",
                           "the screen is locked or black, or the application is gone. "
                           "Nothing is sent until it is back." },
        [RV_NEWS_BACK] = { "resumed", "the screen is back." },
        [RV_NEWS_UNTOLD] = { "no_hover_shows", "no hover shows on this screen, so the wait ends." },
        [RV_NEWS_GAVE_UP] = { "gave_up" },
        [RV_NEWS_FAILING] = { "failing",
                              "several rows in a row have stopped, for causes that are not "
                              "theirs." },
        [RV_NEWS_PAUSED] = { "paused",
                             "paused. \"rpav resume\", or Ctrl twice, goes on; \"rpav stop\" "
                             "ends the run." },
        [RV_NEWS_RESUMED] = { "going_on", "going on." },
    };
    rv_relay_tell("news", json_pack("{ss}", "news", kinds[news->kind].event));
    gboolean is_of_the_screen = news->kind < RV_NEWS_FAILING;
    if (is_of_the_screen)
        log_freeze(desk, kinds[news->kind].event, news);
    if (desk->options->shift)
        rv_log(kinds[news->kind].event, json_pack("{ss}", "workflow", desk->workflow));
    if (news->kind == RV_NEWS_STILL_FROZEN && desk->options->viewer && !desk->is_attended)
        rv_news_restart_viewer(desk);
    if (desk->options->shift)
        return;
    if (kinds[news->kind].words)
        fprintf(stderr, "rpav: %s\n", kinds[news->kind].words);
    if (news->kind == RV_NEWS_PAUSED && rv_person_has_only_touched())
        fprintf(stderr,
                "rpav: it goes on by itself once the mouse and keyboard have rested for %d s.\n",
                desk->options->resume_after);
    if (news->kind == RV_NEWS_FROZEN)
        offer_ways_out(desk, news);
    if (news->kind == RV_NEWS_FAILING && desk->is_attended)
        rv_person_pause();
}
