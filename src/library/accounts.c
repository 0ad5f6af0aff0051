/* accounts.c: adding, changing and removing accounts and tokens. */
#include "library/credentials.h"

#include <string.h>

static const char ACCOUNTS[] = "accounts";
static const char TOKENS[] = "tokens";

const char *rv_account_role_name(RvAccountRole role)
{
    return RV_ACCOUNT_ROLES[role - RV_VIEWER];
}

RvAccountRole rv_account_role_named(const char *name)
{
    for (RvAccountRole role = RV_VIEWER; role <= RV_ADMINISTRATOR; role++)
        if (g_strcmp0(name, rv_account_role_name(role)) == 0)
            return role;
    return 0;
}

char *rv_name_tidy(const char *name)
{
    return g_strstrip(g_ascii_strdown(name, -1));
}

typedef struct {
    const char *list; /* ACCOUNTS or TOKENS */
    char *name;
    RvAccountRole role;       /* or 0 */
    char *hash, *stamp;       /* or NULL */
    const char *former_stamp; /* that it must still have; or NULL */
} Change;

static void clear_change(Change *change)
{
    g_free(change->name);
    g_free(change->hash);
    g_free(change->stamp);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Change, clear_change)

static const char *noun_of(const Change *change)
{
    return change->list == ACCOUNTS ? "account" : "token";
}

static gboolean has_administrator(json_t *people, GError **error)
{
    const char *name = NULL;
    json_t *account = NULL;
    json_object_foreach(json_object_get(people, ACCOUNTS), name, account) {
        if (rv_account_role_named(rv_json_text(account, "role")) == RV_ADMINISTRATOR)
            return TRUE;
    }
    g_set_error_literal(error, RV_ERROR, RV_ERROR_CONFLICT,
                        "That would leave no administrator. Give an account that role first.");
    return FALSE;
}

/* Fills `entry` in, unless it is NULL, and gives the details for the audit log. */
static json_t *conclude(json_t *people, json_t *entry, const Change *change, GError **error)
{
    const char *role = change->role ? rv_account_role_name(change->role) : NULL;
    json_object_update_new(entry, json_pack("{ss* ss* ss*}", "role", role, "hash", change->hash,
                                            "stamp", change->stamp));
    if (change->list == ACCOUNTS && !has_administrator(people, error))
        return NULL;
    return json_pack("{ss ss* so*}", noun_of(change), change->name, "role", role, "password_set",
                     change->stamp && change->hash ? json_true() : NULL);
}

static json_t *add(json_t *people, gpointer data, GError **error)
{
    const Change *change = data;
    json_object_update_missing_new(people, json_pack("{s{}}", change->list));
    json_t *list = json_object_get(people, change->list);
    if (json_object_get(list, change->name)) {
        g_set_error(error, RV_ERROR, RV_ERROR_CONFLICT, "The %s \"%s\" exists already.",
                    noun_of(change), change->name);
        return NULL;
    }
    if (json_object_size(list) >= RV_MOST_ACCOUNTS) {
        g_set_error(error, RV_ERROR, RV_ERROR_CONFLICT,
                    "There can be %d %s at most. Remove one first.", RV_MOST_ACCOUNTS,
                    change->list);
        return NULL;
    }
    g_autofree char *maker = rv_actor_name();
    json_t *entry = json_pack("{sI ss}", "created", (json_int_t)time(NULL), "by", maker);
    json_object_set_new(list, change->name, entry);
    return conclude(people, entry, change, error);
}

static json_t *find(const json_t *people, const Change *change, GError **error)
{
    json_t *entry = json_object_get(json_object_get(people, change->list), change->name);
    if (entry && (!change->former_stamp ||
                  g_strcmp0(change->former_stamp, rv_json_text(entry, "stamp")) == 0))
        return entry;
    g_set_error(error, RV_ERROR, RV_ERROR_NOT_FOUND,
                "There is no %s of that name. \"rpav account list\" names them.", noun_of(change));
    return NULL;
}

static json_t *amend(json_t *people, gpointer change, GError **error)
{
    json_t *entry = find(people, change, error);
    return entry ? conclude(people, entry, change, error) : NULL;
}

static json_t *strike_off(json_t *people, gpointer data, GError **error)
{
    const Change *change = data;
    if (!find(people, change, error))
        return NULL;
    json_object_del(json_object_get(people, change->list), change->name);
    return conclude(people, NULL, change, error);
}

static gboolean is_name(const char *name, GError **error)
{
    if (g_regex_match_simple("\\A[a-z0-9][a-z0-9._@-]{0,63}\\z", name, G_REGEX_RAW, 0))
        return TRUE;
    g_set_error_literal(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                        "A name is 1 to 64 letters without accents, digits, dots, dashes and @, "
                        "with no space, such as billing.desk-2.");
    return FALSE;
}

/* Before the transaction, which must not wait for the hash. */
static gboolean prepare(Change *change, const char *password, GError **error)
{
    change->stamp = rv_secret_make();
    return !password || (rv_password_is_fit(password, change->name, error) &&
                         (change->hash = rv_password_hash(password, error)));
}

gboolean rv_library_add_account(RvStore *store, const char *name, RvAccountRole role,
                                const char *password, GError **error)
{
    g_auto(Change) change = { ACCOUNTS, rv_name_tidy(name), role };
    return is_name(change.name, error) && prepare(&change, password, error) &&
           rv_store_change_setting(store, RV_PEOPLE, "account added", add, &change, error);
}

static gboolean change_account(RvStore *store, Change *change, const char *password, GError **error)
{
    return prepare(change, password, error) &&
           rv_store_change_setting(store, RV_PEOPLE, "account changed", amend, change, error);
}

gboolean rv_library_change_account(RvStore *store, const char *name, RvAccountRole role,
                                   const char *password, GError **error)
{
    g_auto(Change) change = { ACCOUNTS, rv_name_tidy(name), role };
    return change_account(store, &change, password, error);
}

char *rv_account_renew_password(RvStore *store, const char *name, const char *stamp,
                                const char *password, GError **error)
{
    g_auto(Change) change = { ACCOUNTS, g_strdup(name), .former_stamp = stamp };
    return change_account(store, &change, password, error) ? g_steal_pointer(&change.stamp) : NULL;
}

gboolean rv_library_remove_account(RvStore *store, const char *name, GError **error)
{
    g_auto(Change) change = { ACCOUNTS, rv_name_tidy(name) };
    return rv_store_change_setting(store, RV_PEOPLE, "account removed", strike_off, &change, error);
}

char *rv_library_add_token(RvStore *store, const char *name, RvAccountRole role, GError **error)
{
    g_autofree char *secret = rv_secret_make();
    g_autofree char *token = g_strconcat("rpav_", secret, NULL);
    g_auto(Change) change = { TOKENS, rv_name_tidy(name), role, rv_text_digest("", token) };
    return is_name(change.name, error) &&
                   rv_store_change_setting(store, RV_PEOPLE, "token added", add, &change, error)
               ? g_steal_pointer(&token)
               : NULL;
}

gboolean rv_library_revoke_token(RvStore *store, const char *name, GError **error)
{
    g_auto(Change) change = { TOKENS, rv_name_tidy(name) };
    return rv_store_change_setting(store, RV_PEOPLE, "token revoked", strike_off, &change, error);
}

static json_t *list_without_secrets(json_t *entries)
{
    g_autoptr(GList) names = NULL;
    for (void *each = json_object_iter(entries); each; each = json_object_iter_next(entries, each))
        names = g_list_prepend(names, (gpointer)json_object_iter_key(each));
    names = g_list_sort(names, (GCompareFunc)strcmp);
    json_t *list = json_array();
    for (const GList *name = names; name; name = name->next) {
        const json_t *entry = json_object_get(entries, name->data);
        json_array_append_new(list, json_pack("{ss sO sO sO}", "name", name->data, "role",
                                              json_object_get(entry, "role"), "created",
                                              json_object_get(entry, "created"), "by",
                                              json_object_get(entry, "by")));
    }
    return list;
}

json_t *rv_library_list_accounts(RvStore *store, GError **error)
{
    g_autoptr(json_t) people = rv_store_read_setting(store, RV_PEOPLE, error);
    return people ? json_pack("{so so}", ACCOUNTS,
                              list_without_secrets(json_object_get(people, ACCOUNTS)), TOKENS,
                              list_without_secrets(json_object_get(people, TOKENS)))
                  : NULL;
}

int rv_library_count_accounts(RvStore *store, GError **error)
{
    g_autoptr(json_t) people = rv_store_read_setting(store, RV_PEOPLE, error);
    return people ? (int)json_object_size(json_object_get(people, ACCOUNTS)) : -1;
}
