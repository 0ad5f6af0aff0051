#include "models/chats.h"

enum {
    ANSWER_TOKENS = 1024,  /* a point takes thirty, but some models always think first */
    OLLAMA_CONTEXT = 8192, /* two pictures and the answer. A change would load the model again */
};

static gboolean is_one_of(const json_t *value, const char *const *words)
{
    return json_is_string(value) && g_strv_contains(words, json_string_value(value));
}

static void append_text(GString *text, const json_t *piece)
{
    if (json_is_string(piece))
        g_string_append(text, json_string_value(piece));
}

static json_t *list_messages(const RvChat *chat, json_t *question)
{
    return json_pack("[o* o]",
                     chat->system ? json_pack("{ss ss}", "role", "system", "content", chat->system)
                                  : NULL,
                     question);
}

static json_t *write_completion(const RvChat *chat, json_t *headers)
{
    if (chat->key)
        json_object_set_new(headers, "Authorization", json_sprintf("Bearer %s", chat->key));
    json_t *parts = json_array();
    for (char *const *picture = chat->pictures; *picture; picture++)
        json_array_append_new(parts, json_pack("{ss s{ss+}}", "type", "image_url", "image_url",
                                               "url", "data:image/png;base64,", *picture));
    json_array_append_new(parts, json_pack("{ss ss}", "type", "text", "text", chat->prompt));
    json_t *format = chat->schema
                         ? json_pack("{ss s{ss sb sO}}", "type", "json_schema", "json_schema",
                                     "name", "answer", "strict", TRUE, "schema", chat->schema)
                         : NULL;
    return json_pack("{ss so so*}", "model", chat->model, "messages",
                     list_messages(chat, json_pack("{ss so}", "role", "user", "content", parts)),
                     "response_format", format);
}

static json_t *write_vllm(const RvChat *chat, json_t *headers)
{
    json_t *body = write_completion(chat, headers);
    json_object_update_new(body,
                           json_pack("{si si s{sb}}", "temperature", 0, "max_tokens", ANSWER_TOKENS,
                                     "chat_template_kwargs", "enable_thinking", FALSE));
    return body;
}

/* Some of its models refuse `max_tokens`. */
static json_t *write_openai(const RvChat *chat, json_t *headers)
{
    json_t *body = write_completion(chat, headers);
    json_object_set_new(body, "max_completion_tokens", json_integer(ANSWER_TOKENS));
    return body;
}

static RvAnswerEnd read_completion(json_t *body, GString *text)
{
    const json_t *choice = json_array_get(json_object_get(body, "choices"), 0);
    const json_t *message = json_object_get(choice, "message");
    const json_t *end = json_object_get(choice, "finish_reason");
    append_text(text, json_object_get(message, "content"));
    return rv_json_text(message, "refusal") || is_one_of(end, RV_NAMES("content_filter"))
               ? RV_ANSWER_REFUSED
           : is_one_of(end, RV_NAMES("length")) ? RV_ANSWER_CUT
                                                : RV_ANSWER_WHOLE;
}

static json_t *write_ollama(const RvChat *chat, json_t *headers G_GNUC_UNUSED)
{
    json_t *question = json_pack("{ss ss so}", "role", "user", "content", chat->prompt, "images",
                                 rv_json_from_texts((const char *const *)chat->pictures));
    /* A text too long for the model must be refused, not shortened. */
    return json_pack("{ss so sO* sb sb sb s{si si si}}", "model", chat->model, "messages",
                     list_messages(chat, question), "format", chat->schema, "stream", FALSE,
                     "think", FALSE, "truncate", FALSE, "options", "temperature", 0, "num_predict",
                     ANSWER_TOKENS, "num_ctx", OLLAMA_CONTEXT);
}

static json_t *write_ollama_unloading(const char *model)
{
    return json_pack("{ss s[] si sb}", "model", model, "messages", "keep_alive", 0, "stream",
                     FALSE);
}

static RvAnswerEnd read_ollama(json_t *body, GString *text)
{
    append_text(text, json_object_get(json_object_get(body, "message"), "content"));
    return is_one_of(json_object_get(body, "done_reason"), RV_NAMES("length")) ? RV_ANSWER_CUT
                                                                               : RV_ANSWER_WHOLE;
}

/* Its newer models refuse any temperature. */
static json_t *write_anthropic(const RvChat *chat, json_t *headers)
{
    json_object_update_new(
        headers, json_pack("{ss* ss}", "x-api-key", chat->key, "anthropic-version", "2023-06-01"));
    json_t *parts = json_array();
    for (char *const *picture = chat->pictures; *picture; picture++)
        json_array_append_new(parts,
                              json_pack("{ss s{ss ss ss}}", "type", "image", "source", "type",
                                        "base64", "media_type", "image/png", "data", *picture));
    json_array_append_new(parts, json_pack("{ss ss}", "type", "text", "text", chat->prompt));
    json_t *output = chat->schema ? json_pack("{s{ss sO}}", "format", "type", "json_schema",
                                              "schema", chat->schema)
                                  : NULL;
    return json_pack("{ss si ss* s[{ss so}] so*}", "model", chat->model, "max_tokens",
                     ANSWER_TOKENS, "system", chat->system, "messages", "role", "user", "content",
                     parts, "output_config", output);
}

static RvAnswerEnd read_anthropic(json_t *body, GString *text)
{
    const json_t *blocks = json_object_get(body, "content");
    for (gsize i = 0; i < json_array_size(blocks); i++)
        append_text(text, json_object_get(json_array_get(blocks, i), "text"));
    const json_t *end = json_object_get(body, "stop_reason");
    return is_one_of(end, RV_NAMES("refusal")) ? RV_ANSWER_REFUSED
           : is_one_of(end, RV_NAMES("max_tokens", "model_context_window_exceeded"))
               ? RV_ANSWER_CUT
               : RV_ANSWER_WHOLE;
}

static json_t *write_gemini(const RvChat *chat, json_t *headers)
{
    json_object_update_new(headers, json_pack("{ss*}", "x-goog-api-key", chat->key));
    json_t *parts = json_array();
    for (char *const *picture = chat->pictures; *picture; picture++)
        json_array_append_new(parts, json_pack("{s{ss ss}}", "inlineData", "mimeType", "image/png",
                                               "data", *picture));
    json_array_append_new(parts, json_pack("{ss}", "text", chat->prompt));
    json_t *system = chat->system ? json_pack("{s[{ss}]}", "parts", "text", chat->system) : NULL;
    return json_pack("{s[{ss so}] so* s{si ss* sO*}}", "contents", "role", "user", "parts", parts,
                     "systemInstruction", system, "generationConfig", "maxOutputTokens",
                     ANSWER_TOKENS, "responseMimeType", chat->schema ? "application/json" : NULL,
                     "responseJsonSchema", chat->schema);
}

static RvAnswerEnd read_gemini(json_t *body, GString *text)
{
    const json_t *candidate = json_array_get(json_object_get(body, "candidates"), 0);
    const json_t *parts = json_object_get(json_object_get(candidate, "content"), "parts");
    for (gsize i = 0; i < json_array_size(parts); i++)
        if (!json_is_true(json_object_get(json_array_get(parts, i), "thought")))
            append_text(text, json_object_get(json_array_get(parts, i), "text"));
    const json_t *end = json_object_get(candidate, "finishReason");
    return is_one_of(end, RV_NAMES("STOP"))         ? RV_ANSWER_WHOLE
           : is_one_of(end, RV_NAMES("MAX_TOKENS")) ? RV_ANSWER_CUT
                                                    : RV_ANSWER_REFUSED;
}

static json_t *write_grounding(const RvChat *chat, json_t *headers G_GNUC_UNUSED)
{
    return json_pack("{ss ss ss* ss so si}", "action", "ground", "model", chat->model, "system",
                     chat->system, "prompt", chat->prompt, "images",
                     rv_json_from_texts((const char *const *)chat->pictures), "max_tokens",
                     ANSWER_TOKENS);
}

static json_t *write_grounding_unloading(const char *model G_GNUC_UNUSED)
{
    return json_pack("{ss}", "action", "unload");
}

static RvAnswerEnd read_grounding(json_t *body, GString *text)
{
    append_text(text, json_object_get(body, "text"));
    return json_is_true(json_object_get(body, "cut")) ? RV_ANSWER_CUT : RV_ANSWER_WHOLE;
}

static const RvService services[] = {
    { "vllm", "VLLM", "/chat/completions", write_vllm, read_completion },
    { "ollama", "OLLAMA", "/api/chat", write_ollama, read_ollama, write_ollama_unloading },
    { "grounding", "GROUNDING", "/ground", write_grounding, read_grounding,
      write_grounding_unloading, .only_points = TRUE },
    { "openai", "OPENAI", "/chat/completions", write_openai, read_completion, .is_cloud = TRUE },
    { "anthropic", "ANTHROPIC", "/v1/messages", write_anthropic, read_anthropic, .is_cloud = TRUE },
    { "gemini", "GEMINI", "/v1beta/models/MODEL:generateContent", write_gemini, read_gemini,
      .is_cloud = TRUE },
};

const RvService *rv_service_named(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(services); i++)
        if (g_ascii_strcasecmp(name, services[i].name) == 0)
            return &services[i];
    return NULL;
}
