/* webhook.c: tells another program that a batch has ended or paused, signed as Standard Webhooks
 * are. */
#include "fleet/duties.h"

#include <libsoup/soup.h>
#include <sodium.h>
#include <string.h>

#define SECRET_PREFIX "whsec_"

enum {
    SECRET_BYTES = 32,
    PATIENCE_SECONDS = 10,
    MOST_ATTEMPTS = 26, /* over about a day */
    NOTICES_AT_ONCE = 100,
};

static json_t *put(json_t *webhook, gpointer change, GError **error G_GNUC_UNUSED)
{
    json_object_clear(webhook);
    json_object_update(webhook, change);
    /* Its path may be a secret. */
    g_autoptr(GUri) uri = json_object_size(change)
                              ? g_uri_parse(rv_json_text(change, "url"), G_URI_FLAGS_NONE, NULL)
                              : NULL;
    return json_pack("{ss*}", "host", uri ? g_uri_get_host(uri) : NULL);
}

char *rv_fleet_set_webhook(RvStore *store, const char *url, GError **error)
{
    if (url && !(g_regex_match_simple("\\Ahttps?://[!-~]{1,2000}\\z", url, G_REGEX_RAW, 0) &&
                 g_uri_is_valid(url, G_URI_FLAGS_NONE, NULL))) {
        g_set_error_literal(
            error, RV_ERROR, RV_ERROR_BAD_INPUT,
            "A webhook's address starts with https:// or http://, and has no space.");
        return NULL;
    }
    guchar random[SECRET_BYTES];
    randombytes_buf(random, sizeof random);
    g_autofree char *encoded = g_base64_encode(random, sizeof random);
    g_autofree char *secret = url ? g_strconcat(SECRET_PREFIX, encoded, NULL) : g_strdup("");
    g_autoptr(json_t) change =
        url ? json_pack("{ss ss}", "url", url, "secret", secret) : json_object();
    return rv_store_change_setting(store, RV_WEBHOOK_SETTING, "webhook", put, change, error) &&
                   rv_store_note_duty(store, RV_WEBHOOK_SETTING, 0, NULL, error)
               ? g_steal_pointer(&secret)
               : NULL;
}

json_t *rv_fleet_read_webhook(RvStore *store, GError **error)
{
    g_autoptr(json_t) kept = rv_store_read_setting(store, RV_WEBHOOK_SETTING, error);
    g_autoptr(json_t) duty = kept ? rv_store_read_duty(store, RV_WEBHOOK_SETTING, error) : NULL;
    return duty ? json_pack("{ss* ss*}", "url", rv_json_text(kept, "url"), "problem",
                            rv_json_text(duty, "note"))
                : NULL;
}

static char *sign(const char *secret, const char *id, const char *timestamp, const char *body)
{
    gsize size = 0;
    g_autofree guchar *key = g_base64_decode(secret + strlen(SECRET_PREFIX), &size);
    g_autofree char *content = g_strjoin(".", id, timestamp, body, NULL);
    guchar digest[crypto_auth_hmacsha256_BYTES];
    G_STATIC_ASSERT(SECRET_BYTES == crypto_auth_hmacsha256_KEYBYTES);
    crypto_auth_hmacsha256(digest, (const guchar *)content, strlen(content), key);
    g_autofree char *encoded = g_base64_encode(digest, sizeof digest);
    return g_strconcat("v1,", encoded, NULL);
}

/* Returns what went wrong, or NULL. */
static char *post(const json_t *webhook, const json_t *notice)
{
    const char *body = rv_json_text(notice, "body");
    g_autoptr(SoupMessage) message = soup_message_new("POST", rv_json_text(webhook, "url"));
    if (!message)
        return g_strdup("The address cannot be used.");
    g_autofree char *timestamp = g_strdup_printf("%jd", (intmax_t)time(NULL));
    g_autofree char *signature =
        sign(rv_json_text(webhook, "secret"), rv_json_text(notice, "id"), timestamp, body);
    SoupMessageHeaders *headers = soup_message_get_request_headers(message);
    soup_message_headers_replace(headers, "webhook-id", rv_json_text(notice, "id"));
    soup_message_headers_replace(headers, "webhook-timestamp", timestamp);
    soup_message_headers_replace(headers, "webhook-signature", signature);
    soup_message_add_flags(message, SOUP_MESSAGE_NO_REDIRECT);
    g_autoptr(GBytes) bytes = g_bytes_new(body, strlen(body));
    soup_message_set_request_body_from_bytes(message, "application/json", bytes);
    g_autoptr(GMainContext) context = g_main_context_new();
    g_autoptr(GMainContextPusher) pusher = g_main_context_pusher_new(context);
    g_autoptr(SoupSession) session =
        soup_session_new_with_options("timeout", PATIENCE_SECONDS, NULL);
    g_autoptr(GError) trouble = NULL;
    g_autoptr(GInputStream) answer = soup_session_send(session, message, NULL, &trouble);
    guint status = soup_message_get_status(message);
    soup_session_abort(session); /* its body is of no interest, and may have no end */
    return !answer ? g_strdup(trouble->message)
           : SOUP_STATUS_IS_SUCCESSFUL(status)
               ? NULL
               : g_strdup_printf("It answered with status %u.", status);
}

gboolean rv_webhook_deliver(RvStore *store, GError **error)
{
    for (int count = 0; count < NOTICES_AT_ONCE; count++) {
        g_autoptr(json_t) notice = rv_store_take_notice(store, error);
        if (!json_is_object(notice))
            return notice != NULL;
        g_autoptr(json_t) webhook = rv_store_read_setting(store, RV_WEBHOOK_SETTING, error);
        if (!webhook)
            return FALSE;
        g_autofree char *problem = json_object_get(webhook, "url") ? post(webhook, notice) : NULL;
        gboolean is_over =
            !problem || json_integer_value(json_object_get(notice, "attempts")) >= MOST_ATTEMPTS;
        rv_log("webhook", json_pack("{sO ss* sb}", "id", json_object_get(notice, "id"), "problem",
                                    problem, "is_over", is_over));
        if ((is_over && !rv_store_drop_notice(store, rv_json_text(notice, "id"), error)) ||
            !rv_store_note_duty(store, RV_WEBHOOK_SETTING, 0, problem, error))
            return FALSE;
        if (problem)
            break;
    }
    return TRUE;
}
