#include "cli/relay.h"

#include "cli/cli.h"

#include <stdio.h>

static struct {
    GAsyncQueue *answers; /* lines; NULL unless it is open */
    int question;
} relay;

static gpointer listen_to_server(gpointer answers)
{
    for (char *line = NULL; getline(&line, &(size_t){ 0 }, stdin) > 0; line = NULL)
        g_async_queue_push(answers, line);
    return NULL;
}

void rv_relay_open(void)
{
    if (relay.answers)
        return;
    relay.answers = g_async_queue_new();
    g_thread_unref(g_thread_new("relay", listen_to_server, relay.answers));
}

gboolean rv_relay_is_open(void)
{
    return relay.answers != NULL;
}

void rv_relay_tell(const char *event, json_t *details)
{
    g_autoptr(json_t) line = json_pack("{ss}", "event", event);
    json_object_update_new(line, details);
    if (!relay.answers)
        return;
    rv_cli_print_json(line);
    fflush(stdout);
}

void rv_relay_ask(json_t *question)
{
    json_object_set_new(question, "number", json_integer(++relay.question));
    rv_relay_tell("question", question);
}

RvReply rv_relay_hear(void)
{
    g_autofree char *line = relay.answers ? g_async_queue_try_pop(relay.answers) : NULL;
    g_auto(GStrv) words = g_strsplit(line ? g_strchomp(line) : "", " ", 3);
    g_autofree char *number = g_strdup_printf("%d", relay.question);
    if (!words[0] || g_strcmp0(words[1], number) != 0)
        return RV_REPLY_NONE;
    /* What follows is done on that person's word. */
    rv_actor_set(words[2]);
    return g_str_equal(words[0], "yes") ? RV_REPLY_YES : RV_REPLY_NO;
}
