#include "formats/perf/data/shelf.h"

struct shelved {
    struct binary *binary;
    struct symbol_list *list;
};

struct shelf {
    struct string_table keys; /* a build id and a path */
    ARRAY(struct shelved) items;
};

static void release(void *data)
{
    struct shelf *shelf = data;
    for (size_t i = 0; i < shelf->items.count; i++) {
        pk_binary_close(shelf->items.items[i].binary);
        pk_symbol_list_free(shelf->items.items[i].list);
    }
    pk_string_table_free(&shelf->keys);
    free(shelf->items.items);
    free(shelf);
}

static struct shelved *place_of(struct reader_cache *cache, const char *path,
                                const struct build_id *id)
{
    if (!cache->data)
        *cache = (struct reader_cache){calloc(1, sizeof(struct shelf)), release};
    struct shelf *shelf = cache->data;
    struct text key = {0};
    pk_text_append(&key, (const char *)id, sizeof *id);
    text_add(&key, path);
    uint32_t place = shelf && !key.failed
                         ? pk_string_intern(&shelf->keys, key.bytes.items, key.bytes.count)
                         : NO_ID;
    text_free(&key);
    return place != NO_ID && array_extend(&shelf->items, (size_t)place + 1)
               ? &shelf->items.items[place]
               : NULL;
}

struct binary *pk_shelved_binary(struct reader_cache *cache, const char *root, const char *path,
                                 const struct build_id *id)
{
    struct shelved *place = place_of(cache, path, id);
    if (place && !place->binary)
        place->binary = pk_binary_open(root, path, id);
    return place ? place->binary : NULL;
}

struct symbol_list *pk_shelved_kallsyms(struct reader_cache *cache, const char *path)
{
    struct shelved *place = place_of(cache, path, &(struct build_id){0});
    if (place && !place->list)
        place->list = pk_symbol_list_read(path, LIST_KALLSYMS);
    return place ? place->list : NULL;
}
