#include "base/text.h"

#include <string.h>

char *rv_text_fold(const char *text)
{
    g_autofree char *apart = g_utf8_normalize(text, -1, G_NORMALIZE_ALL);
    GString *folded = g_string_new(NULL);
    for (const char *at = apart; at && *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (g_unichar_isalnum(character))
            g_string_append_unichar(folded, g_unichar_tolower(character));
    }
    return g_string_free(folded, FALSE);
}

char *rv_text_in_one_line(const char *text)
{
    g_auto(GStrv) words = g_regex_split_simple("[\\p{Z}\\p{Cc}]+", text, 0, 0);
    return g_strstrip(g_strjoinv(" ", words));
}

int rv_text_distance(const char *a, const char *b)
{
    glong length = 0;
    g_autofree gunichar *wide = g_utf8_to_ucs4_fast(b, -1, &length);
    g_autofree int *costs = g_new0(int, length + 1);
    for (int j = 0; j <= length; j++)
        costs[j] = j;
    for (const char *at = a; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        int diagonal = costs[0]++;
        for (int j = 1; j <= length; j++) {
            int replaced = diagonal + (character != wide[j - 1]);
            diagonal = costs[j];
            costs[j] = MIN(replaced, 1 + MIN(costs[j], costs[j - 1]));
        }
    }
    return costs[length];
}

char *rv_text_digest(const char *salt, const char *text)
{
    return g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)salt, strlen(salt), text,
                                     -1);
}

void rv_texts_replace(GStrv *texts, GStrv others)
{
    g_strfreev(*texts);
    *texts = others;
}

void rv_texts_append(GStrv *texts, char *text)
{
    guint count = g_strv_length(*texts);
    *texts = g_renew(char *, *texts, count + 2);
    (*texts)[count] = text;
    (*texts)[count + 1] = NULL;
}

void rv_texts_remove(GStrv texts, guint index)
{
    g_free(texts[index]);
    while ((texts[index] = texts[index + 1]))
        index++;
}
