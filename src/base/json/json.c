#include "base/json/json.h"

#include <inttypes.h>
#include <yajl/yajl_parse.h>

static void blank_controls(unsigned char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        bytes[i] = MAX(bytes[i], ' ');
}

static void fail_syntax(struct source *source, yajl_handle parser)
{
    unsigned char *message = yajl_get_error(parser, 0, NULL, 0);
    const char *cause = message ? (const char *)message : "";
    pk_source_fail(source, "offset %" PRIu64 ": not valid JSON: %.*s",
                   source_offset(source) + yajl_get_bytes_consumed(parser),
                   (int)strcspn(cause, "\n"), cause);
    yajl_free_error(parser, message);
}

enum json_result pk_json_parse(struct source *source, const struct json_handler *handler,
                               void *context)
{
    const yajl_callbacks callbacks = {
        .yajl_number = handler->number,
        .yajl_string = handler->string,
        .yajl_start_map = handler->open_object,
        .yajl_map_key = handler->key,
        .yajl_end_map = handler->close,
        .yajl_start_array = handler->open_array,
        .yajl_end_array = handler->close,
    };
    yajl_handle parser = yajl_alloc(&callbacks, NULL, context);
    if (!parser) {
        pk_source_fail_memory(source);
        return JSON_FAILED;
    }
    yajl_config(parser, yajl_dont_validate_strings, 1);
    yajl_config(parser, yajl_allow_multiple_values, 1);
    while (!source->failed && pk_source_need(source, 1)) {
        size_t length = source_peek(source).length;
        unsigned char *bytes = (unsigned char *)source->buffer.items + source->consumed;
        blank_controls(bytes, length);
        if (yajl_parse(parser, bytes, length) != yajl_status_ok)
            fail_syntax(source, parser);
        source->consumed += length;
    }
    bool is_whole = !source->failed && yajl_complete_parse(parser) == yajl_status_ok;
    yajl_free(parser);
    return source->failed ? JSON_FAILED : is_whole ? JSON_WHOLE : JSON_CUT;
}
