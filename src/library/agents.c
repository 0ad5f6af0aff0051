/* agents.c: who may connect. Codes and secrets are kept only as hashes, in one sealed setting. */
#include "library/certificate.h"
#include "library/credentials.h"
#include "library/library.h"

#include <sodium.h>

static const char ROSTER[] = "agents";

typedef struct {
    const char *name, *code;
    gint64 now;
    char *given; /* the new code or secret */
} Change;

static void clear_change(Change *change)
{
    g_free(change->given);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Change, clear_change)

json_t *rv_library_read_roster(RvStore *store, GError **error)
{
    json_t *roster = rv_store_read_setting(store, ROSTER, error);
    return json_is_null(roster) ? json_object() : roster;
}

static json_t *hash_of(const char *text)
{
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    return json_string(sum);
}

static const char *find(json_t *roster, const char *member, const char *text)
{
    g_autoptr(json_t) hash = hash_of(text);
    const char *name = NULL;
    json_t *agent = NULL;
    json_object_foreach(json_object_get(roster, "agents"), name, agent) {
        if (json_equal(json_object_get(agent, member), hash))
            return name;
    }
    return NULL;
}

static json_t *agent_named(const json_t *roster, const char *name)
{
    return json_object_get(json_object_get(roster, "agents"), name);
}

const char *rv_roster_find_invited(json_t *roster, const char *code, gint64 now)
{
    const char *name = find(roster, "code", code);
    return name && now < json_integer_value(json_object_get(agent_named(roster, name), "until"))
               ? name
               : NULL;
}

const char *rv_roster_find_paired(json_t *roster, const char *secret)
{
    return find(roster, "secret", secret);
}

static void sha256(const void *bytes, uint32_t size, uint8_t sum[RV_SHA256_BYTES])
{
    crypto_hash_sha256(sum, bytes, size);
}

static char *make_code(const char *certificate, GError **error)
{
    guint8 pin[RV_SHA256_BYTES];
    if (!rv_certificate_pin(certificate, pin, error))
        return NULL;
    char code[RV_CODE_LENGTH + 1];
    for (int i = 0; i < RV_CODE_RANDOM; i++)
        code[i] = rv_code_character((uint8_t)randombytes_random());
    rv_code_complete(code, pin, sha256);
    return g_strdup(code);
}

static json_t *invite(json_t *roster, gpointer data, GError **error)
{
    Change *change = data;
    if (json_object_size(roster) == 0) {
        if (json_object_update_new(roster, rv_certificate_make(error)) != 0)
            return NULL;
        json_object_set_new(roster, "agents", json_object());
    }
    json_t *agents = json_object_get(roster, "agents");
    if (!json_object_get(agents, change->name))
        json_object_set_new(agents, change->name, json_object());
    if (json_object_size(agents) > RV_MOST_AGENTS) {
        g_set_error(error, RV_ERROR, RV_ERROR_CONFLICT,
                    "A data folder has %d agents at most. Revoke one first.", RV_MOST_AGENTS);
        return NULL;
    }
    if (!(change->given = make_code(rv_json_text(roster, "certificate"), error)))
        return NULL;
    json_int_t until = change->now + RV_CODE_MINUTES * (G_TIME_SPAN_MINUTE / G_TIME_SPAN_SECOND);
    json_object_update_new(json_object_get(agents, change->name),
                           json_pack("{so sI}", "code", hash_of(change->given), "until", until));
    return json_pack("{ss}", "agent", change->name);
}

json_t *rv_library_invite_agent(RvStore *store, const char *name, gint64 now, GError **error)
{
    g_autofree char *tidy = rv_name_tidy(name);
    if (!g_regex_match_simple("\\A[a-z0-9][a-z0-9._-]{0,62}\\z", tidy, G_REGEX_RAW, 0)) {
        g_set_error_literal(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                            "An agent's name is 1 to 63 letters without accents, digits, dots and "
                            "dashes, with no space, such as billing-2.");
        return NULL;
    }
    g_auto(Change) change = { tidy, .now = now };
    if (!rv_store_change_setting(store, ROSTER, "agent invited", invite, &change, error))
        return NULL;
    const char *code = change.given;
    g_autofree char *grouped =
        g_strdup_printf("%.4s-%.4s-%.4s-%.4s", code, code + 4, code + 8, code + 12);
    return json_pack("{ss ss}", "name", tidy, "code", grouped);
}

static json_t *pair(json_t *roster, gpointer data, GError **error)
{
    enum { SECRET_BYTES = 32 };
    Change *change = data;
    const char *name = rv_roster_find_invited(roster, change->code, change->now);
    if (!name) {
        g_set_error_literal(error, RV_ERROR, RV_ERROR_NOT_FOUND, "That code is unknown, or spent.");
        return NULL;
    }
    guint8 random[SECRET_BYTES];
    randombytes_buf(random, sizeof random);
    change->given = g_base64_encode(random, sizeof random);
    json_t *agent = agent_named(roster, name);
    json_object_clear(agent);
    json_object_update_new(agent, json_pack("{so sI}", "secret", hash_of(change->given), "paired",
                                            (json_int_t)change->now));
    return json_pack("{ss}", "agent", name);
}

char *rv_library_pair_agent(RvStore *store, const char *code, gint64 now, GError **error)
{
    g_auto(Change) change = { .code = code, .now = now };
    return rv_store_change_setting(store, ROSTER, "agent paired", pair, &change, error)
               ? g_steal_pointer(&change.given)
               : NULL;
}

static json_t *strike_off(json_t *roster, gpointer name, GError **error)
{
    if (json_object_del(json_object_get(roster, "agents"), name) == 0)
        return json_pack("{ss}", "agent", name);
    g_set_error_literal(error, RV_ERROR, RV_ERROR_NOT_FOUND,
                        "There is no agent of that name. \"rpav agent list\" names them.");
    return NULL;
}

gboolean rv_library_revoke_agent(RvStore *store, const char *name, GError **error)
{
    g_autofree char *tidy = rv_name_tidy(name);
    return rv_store_change_setting(store, ROSTER, "agent revoked", strike_off, tidy, error);
}
