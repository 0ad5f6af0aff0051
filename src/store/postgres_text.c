#include "store/postgres_text.h"

#include <libpq-fe.h>
#include <string.h>

static const char *find_option(const PQconninfoOption *options, const char *keyword)
{
    for (; options->keyword; options++)
        if (g_str_equal(options->keyword, keyword) && options->val)
            return options->val;
    return "";
}

char *rv_postgres_name(const char *url, GError **error)
{
    /* The library's own complaint would quote the address. */
    PQconninfoOption *options =
        g_str_has_prefix(url, "postgresql://") || g_str_has_prefix(url, "postgres://")
            ? PQconninfoParse(url, NULL)
            : NULL;
    char *name = NULL;
    if (options) {
        const char *database = find_option(options, "dbname");
        const char *host = find_option(options, "host"), *port = find_option(options, "port");
        /* A bare "@" or "/" in a password spills the rest of it into these. */
        if (!strchr(database, '@') && !strchr(host, '@') && !port[strspn(port, "0123456789,")])
            name = g_strdup_printf("%s%s%s/%s", host, *port ? ":" : "", port, database);
    }
    PQconninfoFree(options);
    if (name && g_utf8_validate(name, -1, NULL))
        return name;
    g_free(name);
    g_set_error_literal(error, RV_ERROR, RV_ERROR_BAD_INPUT,
                        "The database's URL cannot be read. Write it as "
                        "postgresql://USER@HOST:PORT/DATABASE?OPTION=VALUE; in a password, write "
                        "%40 for \"@\", %2F for \"/\" and %25 for \"%\".");
    return NULL;
}

char *rv_postgres_translate(const RvQuery *query, int *count)
{
    GString *sql = g_string_new(NULL);
    gboolean is_quoted = FALSE;
    *count = 0;
    for (const char *at = query->sql; *at;) {
        is_quoted ^= *at == '\'';
        if (!is_quoted && *at == '?') {
            char *end = (char *)at + 1;
            int number = g_ascii_isdigit(*end) ? (int)strtol(end, &end, 10) : *count + 1;
            g_assert(number >= 1 && number <= RV_QUERY_MAX_VALUES);
            *count = MAX(*count, number);
            if (query->values[number - 1].type == RV_SQL_NULL)
                g_string_append(sql, "NULL");
            else
                g_string_append_printf(sql, "$%d", number);
            at = end;
        } else if (!is_quoted && strncmp(at, "/*+", 3) == 0) {
            const char *end = strstr(at, "*/");
            g_string_append_len(sql, at + 3, end - at - 3);
            at = end + 2;
        } else {
            g_string_append_c(sql, *at++);
        }
    }
    return g_string_free(sql, FALSE);
}
