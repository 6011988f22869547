#include "formats/perf/data/origin.h"

enum {
    HAS_BUILD_ID_LENGTH = 1 << 15
};

void pk_origin_add_build_id(struct origin *origin, struct record record)
{
    next_32(&record.fields);
    struct span bytes = next_items(&record.fields, BUILD_ID_BYTES, 1);
    size_t length = next_32(&record.fields) & UINT8_MAX;
    if (record.fields.overrun || (record.flags & MODE_MASK) > MODE_USER)
        return;
    if (!(record.flags & HAS_BUILD_ID_LENGTH))
        for (length = BUILD_ID_BYTES; length && !load_32(bytes.text + length - 4);)
            length -= 4;
    struct span path = before_padding(record.fields.rest);
    uint32_t id = array_extend(&origin->build_ids, origin->paths.strings.count + 1)
                      ? pk_string_intern(&origin->paths, path.text, path.length)
                      : NO_ID;
    if (id == NO_ID)
        origin->out_of_memory = true;
    else
        origin->build_ids.items[id] = pk_build_id(bytes.text, length);
}

struct build_id pk_origin_build_id(const struct origin *origin, struct span path)
{
    uint32_t id = pk_string_find(&origin->paths, path.text, path.length);
    return id == NO_ID ? (struct build_id){0} : origin->build_ids.items[id];
}

static void add_build_ids(struct origin *origin, struct span records)
{
    while (records.length >= RECORD_HEADER_BYTES) {
        size_t size = record_size(records.text);
        if (size < RECORD_HEADER_BYTES || size > records.length)
            return;
        pk_origin_add_build_id(origin, record_at(records.text));
        records = span_after(records, size);
    }
}

static void name_events(struct events *events, struct fields fields)
{
    uint32_t count = next_32(&fields), attribute_bytes = next_32(&fields);
    for (uint32_t i = 0; i < count && !fields.overrun; i++) {
        next_items(&fields, attribute_bytes, 1);
        uint32_t id_count = next_32(&fields);
        struct span name = next_string(&fields);
        struct span ids = next_items(&fields, id_count, sizeof(uint64_t));
        const struct counter *counter = ids.length ? pk_counter(events, load_64(ids.text)) : NULL;
        pk_event_rename(events, counter ? counter->event : i, name);
    }
}

void pk_origin_add_feature(struct origin *origin, struct events *events, uint64_t feature,
                           struct span content)
{
    struct fields fields = {.rest = content};
    struct text *text = feature == FEATURE_HOST           ? &origin->host
                        : feature == FEATURE_RELEASE      ? &origin->release
                        : feature == FEATURE_ARCHITECTURE ? &origin->architecture
                                                          : NULL;
    if (text) {
        struct span value = next_string(&fields);
        pk_text_append(text_clear(text), value.text, value.length);
        origin->out_of_memory |= text->failed;
    } else if (feature == FEATURE_BUILD_IDS) {
        add_build_ids(origin, content);
    } else if (feature == FEATURE_EVENT_NAMES) {
        name_events(events, fields);
    }
}

void pk_origin_free(struct origin *origin)
{
    text_free(&origin->host);
    text_free(&origin->release);
    text_free(&origin->architecture);
    pk_string_table_free(&origin->paths);
    free(origin->build_ids.items);
}
