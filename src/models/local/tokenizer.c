/* tokenizer.c: turns a phrase into the tokens that OWLv2 takes, as CLIP's tokenizer does. */
#include "models/local/adapters.h"

#define START "<|startoftext|>"
#define END "<|endoftext|>"

enum { DEEPEST_JSON = 16 };

json_t *rv_tokenizer_new(GBytes *file)
{
    g_autofree char *fault = NULL;
    g_autoptr(json_t) document =
        rv_json_parse(g_bytes_get_data(file, NULL), g_bytes_get_size(file), DEEPEST_JSON, &fault);
    json_t *ids = json_object_get(json_object_get(document, "model"), "vocab");
    json_t *merges = json_object_get(json_object_get(document, "model"), "merges");
    if (!json_is_array(merges) || !json_object_get(ids, START) || !json_object_get(ids, END))
        return NULL;
    json_t *ranks = json_object();
    for (size_t i = 0; i < json_array_size(merges); i++) {
        /* Older files have "a b", newer ones ["a", "b"]. */
        json_t *merge = json_array_get(merges, i);
        g_autofree char *pair = json_is_string(merge)
                                    ? g_strdup(json_string_value(merge))
                                    : g_strjoin(" ", json_string_value(json_array_get(merge, 0)),
                                                json_string_value(json_array_get(merge, 1)), NULL);
        json_object_set_new(ranks, pair, json_integer((json_int_t)i));
    }
    return json_pack("{sO so}", "ids", ids, "ranks", ranks);
}

static gboolean is_printable(guint byte)
{
    return (byte > ' ' && byte <= '~') || (byte >= 0xa1 && byte != 0xad);
}

/* The vocabulary writes each byte as a character: itself, or else one of those after Latin-1. */
static gunichar stand_in(guint8 byte)
{
    gunichar character = G_MAXUINT8 + 1;
    for (guint lower = 0; lower < byte; lower++)
        character += !is_printable(lower);
    return is_printable(byte) ? byte : character;
}

static gboolean merge_best_pair(const json_t *ranks, GPtrArray *pieces)
{
    const json_t *best = NULL;
    guint at = 0;
    for (guint i = 0; i + 1 < pieces->len; i++) {
        g_autofree char *pair = g_strjoin(" ", pieces->pdata[i], pieces->pdata[i + 1], NULL);
        const json_t *rank = json_object_get(ranks, pair);
        if (rank && (!best || json_integer_value(rank) < json_integer_value(best))) {
            best = rank;
            at = i;
        }
    }
    if (best) {
        g_ptr_array_insert(pieces, (int)at,
                           g_strconcat(pieces->pdata[at], pieces->pdata[at + 1], NULL));
        g_ptr_array_remove_range(pieces, at + 1, 2);
    }
    return best != NULL;
}

static void add_token(const json_t *tokenizer, const char *piece, GArray *tokens)
{
    const json_t *ids = json_object_get(tokenizer, "ids");
    const json_t *id = json_object_get(ids, piece);
    gint64 token = json_integer_value(id ? id : json_object_get(ids, END));
    g_array_append_val(tokens, token);
}

static void add_word(const json_t *tokenizer, const char *word, GArray *tokens)
{
    g_autoptr(GPtrArray) pieces = g_ptr_array_new_with_free_func(g_free);
    for (; *word; word++) {
        GString *piece = g_string_append_unichar(g_string_new(NULL), stand_in((guint8)*word));
        g_ptr_array_add(pieces,
                        g_string_free(g_string_append(piece, word[1] ? "" : "</w>"), FALSE));
    }
    while (merge_best_pair(json_object_get(tokenizer, "ranks"), pieces))
        ;
    for (guint i = 0; i < pieces->len; i++)
        add_token(tokenizer, pieces->pdata[i], tokens);
}

GArray *rv_tokenizer_encode(const json_t *tokenizer, const char *text)
{
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(gint64));
    g_autofree char *composed = g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
    g_autofree char *lower = g_utf8_strdown(composed, -1);
    g_autoptr(GRegex) words =
        g_regex_new("'(?:[stmd]|re|ve|ll)|\\p{L}+|\\p{N}|[^\\s\\p{L}\\p{N}]+", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    add_token(tokenizer, START, tokens);
    for (g_regex_match(words, lower, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *word = g_match_info_fetch(match, 0);
        add_word(tokenizer, word, tokens);
    }
    add_token(tokenizer, END, tokens);
    return tokens;
}
