#include "sources.h"
#include "../../base/bytes.h"
#include "../heap.h"
#include "../path.h"
#include "system.h"

#include <stateling/scxml.h>

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

/* A file that is too large gives one byte too many, for the loader to refuse. */
static void read_from_disk(source *file)
{
    file->size = 0;
    file->error = check_regular_file(file->path); /* opening a pipe would wait */
    FILE *stream = file->error ? NULL : open_for_reading(file->path);
    if (!stream) {
        file->error = file->error ? file->error : errno;
        return;
    }
    for (size_t capacity = 0; file->size == capacity && capacity <= SLING_SCXML_MAX_BYTES;) {
        capacity = (size_t)sli_earlier(4 * capacity + 65536, SLING_SCXML_MAX_BYTES + 1);
        file->bytes = resize(file->bytes, capacity, 1);
        file->size += fread(file->bytes + file->size, 1, capacity - file->size, stream);
    }
    file->error = ferror(stream) ? EIO : 0;
    fclose(stream);
}

static source *find_source(const sources *s, const char *name)
{
    for (size_t i = 0; name && i < s->count; i++)
        if (strcmp(s->items[i].name, name) == 0)
            return &s->items[i];
    return NULL;
}

static source *find_or_add(sources *s, const char *path)
{
    char *name = new_printable(path);
    source *file = find_source(s, name);
    if (file) {
        free(name);
        return file;
    }
    s->items = make_room(s->items, s->count, &s->capacity, sizeof *s->items);
    file = &s->items[s->count++];
    *file = (source){.path = new_text("%s", path), .name = name, .bytes = resize(NULL, 1, 1)};
    read_from_disk(file);
    return file;
}

static void free_source(source *file)
{
    free(file->path);
    free(file->name);
    free(file->bytes);
}

int open_sources(sources *s, const char *path)
{
    *s = (sources){.drafts = json_object()};
    return find_or_add(s, path)->error;
}

void close_sources(sources *s)
{
    for (size_t i = 0; i < s->count; i++)
        free_source(&s->items[i]);
    free(s->items);
    json_decref(s->drafts);
}

static sli_span text_to_load(const sources *s, const source *file)
{
    const json_t *draft = json_object_get(s->drafts, file->name);
    if (json_is_string(draft))
        return (sli_span){json_string_value(draft), json_string_length(draft)};
    return (sli_span){file->error ? NULL : file->bytes, file->error ? 0 : file->size};
}

void refresh_sources(sources *s)
{
    for (size_t i = 0; i < s->count; i++)
        read_from_disk(&s->items[i]);
}

uint64_t hash_sources(const sources *s)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < s->count; i++) {
        const sli_span text = text_to_load(s, &s->items[i]);
        hash = 31 * hash + (text.start ? sli_hash_bytes(text.start, text.length) : 0);
    }
    return hash;
}

void forget_missing(sources *s)
{
    size_t kept = 1;
    for (size_t i = 1; i < s->count; i++) {
        if (text_to_load(s, &s->items[i]).start)
            s->items[kept++] = s->items[i];
        else
            free_source(&s->items[i]);
    }
    s->count = kept;
}

sling_status read_source(const char *path, const void **bytes, size_t *size, void *context)
{
    const sli_span text = text_to_load(context, find_or_add(context, path));
    if (!text.start)
        return SLING_ERROR_FILE;
    *bytes = text.start;
    *size = text.length;
    return SLING_OK;
}

/* A chart can name any file as a part. That must not let the page read it, or write it. */
static int is_editable(const sources *s, const source *file)
{
    return file && (file == s->items || is_named_as_a_chart(file->path));
}

static json_t *hash_of(const source *file)
{
    return file->error ? json_string("")
                       : json_sprintf("%016" PRIx64, sli_hash_bytes(file->bytes, file->size));
}

json_t *list_sources(const sources *s)
{
    json_t *list = json_array();
    for (const source *file = s->items; file < s->items + s->count; file++)
        if (is_editable(s, file))
            json_array_append_new(list,
                                  json_pack("{ss so}", "path", file->name, "hash", hash_of(file)));
    return list;
}

static json_t *in_hexadecimal(const source *file)
{
    char *digits = resize(NULL, file->size + 1, 2);
    for (size_t i = 0; i < file->size; i++)
        snprintf(digits + 2 * i, 3, "%02x", (unsigned char)file->bytes[i]);
    json_t *string = json_stringn(digits, 2 * file->size);
    free(digits);
    return string;
}

json_t *describe_source(const sources *s, const char *name)
{
    const source *file = find_source(s, name);
    if (!is_editable(s, file))
        return NULL;
    /* Jansson refuses what is not UTF-8, except for the zeros of UTF-16. */
    json_t *text =
        memchr(file->bytes, 0, file->size) ? NULL : json_stringn(file->bytes, file->size);
    return json_pack("{so so}", text ? "text" : "bytes", text ? text : in_hexadecimal(file), "hash",
                     hash_of(file));
}

json_t *save_source(sources *s, const char *name, const char *hash, const json_t *text)
{
    source *file = find_source(s, name);
    if (!is_editable(s, file) || !hash || !json_is_string(text))
        return NULL;
    read_from_disk(file);
    json_t *found = hash_of(file);
    const int has_changed = strcmp(json_string_value(found), hash) != 0;
    json_decref(found);
    if (has_changed)
        return json_error(
            new_text("%s has changed on disk. Take that change in, and save again.", file->path));
    int error = file->error == ENOENT ? 0 : file->error;
    if (!error)
        error = save_file(file->path, json_string_value(text), json_string_length(text));
    if (error)
        return json_error(new_text("cannot write %s: %s. Your edits stay in this page.", file->path,
                                   strerror(error)));
    /* The answer is about what was written, even if another program has changed that already. */
    return json_pack("{so}", "hash",
                     hash_of(&(source){.bytes = (char *)json_string_value(text),
                                       .size = json_string_length(text)}));
}

int is_named_as_a_chart(const char *path)
{
    const char *ending = strrchr(path, '.');
    return ending && sli_is_among_any_case(sli_span_of(ending), ".scxml .xml");
}
