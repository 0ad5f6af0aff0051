/* Changes one value of a JSON document. Changed byte by byte, few would get past Jansson. */
#include "fuzz.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

enum { PLAIN_EVERY = 8, TEXT_GROWTH = 16 };

typedef struct {
    json_t *parent, *value;
    const char *name; /* NULL in an array */
    size_t index;
} Place;

static void list_places(json_t *parent, GArray *places)
{
    const char *name = NULL;
    size_t index = 0;
    json_t *value = NULL;
    json_object_foreach(parent, name, value) {
        g_array_append_vals(places, &(Place){ parent, value, name }, 1);
        list_places(value, places);
    }
    json_array_foreach(parent, index, value) {
        g_array_append_vals(places, &(Place){ parent, value, NULL, index }, 1);
        list_places(value, places);
    }
}

static Place pick(const GArray *places, GRand *random)
{
    return g_array_index(places, Place, g_rand_int_range(random, 0, (gint32)places->len));
}

static json_t *vary(const json_t *value, GRand *random)
{
    static const json_int_t edges[] = { 0, 1, -1, 16384, G_MAXINT, G_MININT, G_MAXINT64 };
    if (json_is_boolean(value))
        return json_boolean(json_is_false(value));
    if (!json_is_string(value))
        return json_integer(edges[g_rand_int_range(random, 0, G_N_ELEMENTS(edges))]);
    size_t size = json_string_length(value);
    g_autofree uint8_t *bytes = g_malloc0(size + TEXT_GROWTH);
    memcpy(bytes, json_string_value(value), size);
    g_autofree char *text = as_text(bytes, LLVMFuzzerMutate(bytes, size, size + TEXT_GROWTH));
    return json_string(text);
}

/* Takes `value`; NULL empties the place. */
static void put(Place place, json_t *value)
{
    if (place.name && value)
        json_object_set_new(place.parent, place.name, value);
    else if (place.name)
        json_object_del(place.parent, place.name);
    else if (value)
        json_array_set_new(place.parent, place.index, value);
    else
        json_array_remove(place.parent, place.index);
}

static void change(const GArray *places, GRand *random)
{
    enum { REMOVE, REPLACE, ADD, VARY, WAYS = VARY + 2 };
    Place place = pick(places, random);
    Place other = pick(places, random);
    int way = g_rand_int_range(random, 0, WAYS);
    if (way == ADD && !place.name)
        json_array_append_new(place.parent, json_deep_copy(place.value));
    else if (way == ADD && other.name)
        json_object_set_new(place.parent, other.name, json_deep_copy(other.value));
    else
        put(place, way == REMOVE    ? NULL
                   : way == REPLACE ? json_deep_copy(other.value)
                                    : vary(place.value, random));
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    g_autoptr(json_t) document = seed % PLAIN_EVERY ? as_json(data, size) : NULL;
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(Place));
    list_places(document, places);
    if (places->len == 0)
        return LLVMFuzzerMutate(data, size, most);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    change(places, random);
    size_t needed = json_dumpb(document, (char *)data, most, JSON_COMPACT);
    return MIN(needed, most);
}
