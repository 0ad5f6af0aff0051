/* diff.c: compares what workflows do. */
#include "workflow/versions.h"

/* Ids are random, so a step that another names is given by the text that it types. */
static void spell_ids(json_t *ids, const json_t *texts_by_id)
{
    for (gsize i = 0; i < json_array_size(ids); i++)
        json_array_set(ids, i,
                       json_object_get(texts_by_id, json_string_value(json_array_get(ids, i))));
}

static void drop_members(json_t *object, const char *const *names)
{
    for (; *names; names++)
        json_object_del(object, *names);
}

static void keep_behaviour(json_t *document)
{
    json_t *edges = json_object_get(document, "edges");
    g_autoptr(json_t) texts_by_id = json_object();
    gsize i = 0;
    json_t *item = NULL;
    json_array_foreach(edges, i, item)
        json_object_set(texts_by_id, rv_json_text(item, "id"), json_object_get(item, "text"));
    json_array_foreach(edges, i, item) {
        spell_ids(json_object_get(item, "rereads"), texts_by_id);
        spell_ids(json_object_get(json_object_get(item, "effect"), "clears"), texts_by_id);
        drop_members(item, (const char *[]){ "id", "from", "to", "usual_ms", NULL });
        json_object_del(json_object_get(item, "target"), "description");
    }
    json_array_foreach(json_object_get(document, "nodes"), i, item)
        drop_members(item, (const char *[]){ "id", "pictures", NULL });
    json_array_foreach(json_object_get(document, "errors"), i, item)
        keep_behaviour(json_object_get(item, "way_back"));
    drop_members(document, (const char *[]){ "name", "demonstrations", "notes", "noise", NULL });
}

static json_t *behaviour_of(const RvWorkflow *workflow)
{
    json_t *document = rv_workflow_to_json(workflow);
    keep_behaviour(document);
    return document;
}

char *rv_workflow_fingerprint(const RvWorkflow *workflow, gboolean of_callees)
{
    json_t *own = behaviour_of(workflow);
    json_t *edges = json_object_get(own, "edges");
    for (gsize i = 0; i < json_array_size(edges); i++)
        json_object_del(json_array_get(edges, i), "says"); /* a new release may reword it */
    g_autoptr(json_t) all = json_pack("[o]", own);
    for (guint i = 0; of_callees && i < workflow->calls->len; i++) {
        g_autofree char *callee =
            rv_workflow_fingerprint(((const RvCall *)workflow->calls->pdata[i])->callee, TRUE);
        json_array_append_new(all, json_string(callee));
    }
    g_autofree char *text = json_dumps(all, JSON_COMPACT | JSON_SORT_KEYS);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

/* The names of the members that differ. */
static json_t *differing_parts(json_t *older, json_t *newer)
{
    g_autoptr(json_t) both = json_copy(older);
    json_object_update(both, newer);
    json_t *parts = json_array();
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(both, name, value)
        if (!json_equal(json_object_get(older, name), json_object_get(newer, name)))
            json_array_append_new(parts, json_string(name));
    return parts;
}

static json_t *says_of(json_t *edges, gsize index)
{
    return json_object_get(json_array_get(edges, index), "says");
}

/* At [was][is]: how many steps from those on say the same, in order. */
static int *count_common(json_t *older, json_t *newer)
{
    gsize stride = json_array_size(newer) + 1;
    int *common = g_new0(int, (json_array_size(older) + 1) * stride);
    for (gsize was = json_array_size(older); was-- > 0;) {
        for (gsize is = json_array_size(newer); is-- > 0;) {
            int *here = &common[was * stride + is];
            *here = json_equal(says_of(older, was), says_of(newer, is))
                        ? 1 + here[stride + 1]
                        : MAX(here[stride], here[1]);
        }
    }
    return common;
}

static void diff_steps(json_t *older, json_t *newer, json_t *changes)
{
    g_autofree int *common = count_common(older, newer);
    gsize stride = json_array_size(newer) + 1;
    for (gsize was = 0, is = 0; says_of(older, was) || says_of(newer, is);) {
        const int *here = &common[was * stride + is];
        if (json_equal(says_of(older, was), says_of(newer, is))) {
            g_autoptr(json_t) parts =
                differing_parts(json_array_get(older, was++), json_array_get(newer, is++));
            if (json_array_size(parts) > 0)
                json_array_append_new(changes, json_pack("{ss si si sO sO}", "change", "changed",
                                                         "was", (int)was, "is", (int)is, "says",
                                                         says_of(newer, is - 1), "parts", parts));
        } else if (says_of(older, was) && (!says_of(newer, is) || here[stride] >= here[1])) {
            json_array_append_new(changes, json_pack("{ss si sO}", "change", "removed", "was",
                                                     (int)was + 1, "says", says_of(older, was)));
            was++;
        } else {
            json_array_append_new(changes, json_pack("{ss si sO}", "change", "added", "is",
                                                     (int)is + 1, "says", says_of(newer, is)));
            is++;
        }
    }
}

json_t *rv_workflow_diff(const RvWorkflow *older, const RvWorkflow *newer)
{
    g_autoptr(json_t) former = behaviour_of(older);
    g_autoptr(json_t) latter = behaviour_of(newer);
    json_t *changes = json_array();
    diff_steps(json_object_get(former, "edges"), json_object_get(latter, "edges"), changes);
    json_object_del(former, "edges");
    json_object_del(latter, "edges");
    g_autoptr(json_t) parts = differing_parts(former, latter);
    if (json_array_size(parts) > 0)
        json_array_append_new(changes, json_pack("{ss ss sO}", "change", "changed", "says",
                                                 "The workflow itself", "parts", parts));
    return changes;
}
