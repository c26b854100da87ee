/* The entry points: they run the stages, and give the rows to the builder. */
#if defined(_MSC_VER) && !defined(_CRT_SECURE_NO_WARNINGS)
#define _CRT_SECURE_NO_WARNINGS /* fopen and strerror are standard C */
#endif
#include "loader.h"

#include <errno.h>
#include <stdio.h>

enum { FIRST_READ = 4096 };

static sling_status refuse(const loader *l, sling_status status, const char *text)
{
    sli_scxml_report_now(l, text);
    return status;
}

/* On failure there is nothing to free. */
static sling_status begin(loader *l, const sling_builder *b, const char *file,
                          const sling_scxml_options *options)
{
    *l = (loader){.file = file, .chart_options.size = sizeof l->chart_options};
    if (options && !sli_scxml_read_struct(&l->options, sizeof l->options, options, options->size))
        return refuse(
            l, SLING_ERROR_ARGUMENT,
            "the options cannot be read; set their size, and no member of a later release");
    if (sling_builder_options(b, &l->chart_options) != SLING_OK)
        return refuse(l, SLING_ERROR_ARGUMENT, sling_builder_error(b));
    sli_scxml_arena_open(&l->scratch, &l->chart_options);
    sli_scxml_arena_open(&l->kept, &l->chart_options);
    return SLING_OK;
}

static void refuse_size(loader *l)
{
    sli_scxml_fail(l, SLING_ERROR_LIMIT, WHOLE_FILE, "a file may have at most %d MiB",
                   SLING_SCXML_MAX_BYTES >> 20);
}

/* A pipe does not tell its size, and a file may grow as it is read. So this reads to the end. */
static span read_stream(loader *l, FILE *stream)
{
    const long told = fseek(stream, 0, SEEK_END) == 0 ? ftell(stream) : -1;
    if (told >= 0 && fseek(stream, 0, SEEK_SET) != 0)
        return (span){0};
    /* A folder opens too, and may tell any size, but has no first byte. */
    const int first = getc(stream);
    if (first == EOF)
        return (span){ferror(stream) ? NULL : "", 0};
    ungetc(first, stream);

    span bytes = {"", 0};
    size_t capacity = told > 0 ? (size_t)told + 1 : FIRST_READ;
    while (told <= SLING_SCXML_MAX_BYTES && bytes.length <= SLING_SCXML_MAX_BYTES) {
        char *larger = sli_scxml_take(&l->scratch, capacity, 1);
        if (!larger)
            return (span){0};
        bytes.start = memcpy(larger, bytes.start, bytes.length);
        bytes.length += fread(larger + bytes.length, 1, capacity - bytes.length, stream);
        if (bytes.length < capacity)
            return ferror(stream) ? (span){0} : bytes;
        capacity = capacity < SLING_SCXML_MAX_BYTES / 2 ? 2 * capacity : SLING_SCXML_MAX_BYTES + 1;
    }
    refuse_size(l);
    return (span){0};
}

static span read_file(loader *l)
{
    errno = 0;
    FILE *stream = fopen(l->file, "rb");
    const span bytes = stream ? read_stream(l, stream) : (span){0};
    if (!bytes.start && l->status == SLING_OK)
        sli_scxml_fail(l, SLING_ERROR_FILE, WHOLE_FILE, "cannot read the file: %s",
                       strerror(errno));
    if (stream)
        fclose(stream);
    return bytes;
}

static void compile(loader *l, span bytes)
{
    sli_scxml_read_bindings(l);
    const span text = l->status == SLING_OK ? sli_scxml_decode(l, bytes) : (span){0};
    if (text.start && !out_of_memory(l))
        sli_scxml_parse(l, text);
    if (!l->root || out_of_memory(l))
        return;

    sli_scxml_add_tied_events(l);
    sli_scxml_declare_states(l);
    for (size_t i = 0; i <= l->state_count && !out_of_memory(l); i++)
        sli_scxml_define_state(l, &l->states[i]);
    if (out_of_memory(l))
        return;
    sli_scxml_check_events(l);
    l->room = sli_scxml_room(l);
}

static void release_kept(void *kept)
{
    sli_scxml_arena_close(kept);
}

static sling_status attach_kept(loader *l, sling_builder *b, arena *holder)
{
    *holder = l->kept;
    const sling_status status = sling_attach(b, holder, release_kept);
    if (status == SLING_OK)
        l->kept.blocks = NULL;
    return status;
}

/* A builder cannot take rows back. So the states go last: without them, nothing else of the file
 * can become a chart, even if the builder's error is cleared. */
static sling_status commit(loader *l, sling_builder *b, arena *holder)
{
    sling_status status = attach_kept(l, b, holder);
    if (status == SLING_OK)
        status = sling_reserve(b, (uint32_t)l->room.queue, (uint32_t)l->room.store);
    if (status == SLING_OK)
        status = sling_add_events(b, l->events.items, l->events.count, sizeof(sling_event_def));
    if (status == SLING_OK)
        status =
            sling_add_transitions(b, l->rows.items, l->rows.count, sizeof(sling_transition_def));
    if (status == SLING_OK && l->initial.count)
        status = sling_set_initial(b, l->initial.ids, l->initial.count);
    if (status == SLING_OK)
        status = sling_add_states(b, l->state_rows + 1, l->state_count, sizeof *l->state_rows);
    return status == SLING_OK ? status : refuse(l, status, sling_builder_error(b));
}

static void locate_rows(const loader *l)
{
    void *context = l->options.context;
    for (const state *self = l->states + 1; self <= l->states + l->state_count; self++) {
        const position at = self->source->at;
        l->options.locate(self->row->id, SLING_NO_ROW, at.line, at.column, context);
    }
    const sling_transition_def *rows = l->rows.items;
    const position *sites = l->row_sites.items;
    for (uint32_t i = 0; i < l->rows.count; i++)
        l->options.locate(rows[i].from, i, sites[i].line, sites[i].column, context);
}

/* The start of `bytes` is NULL if they have been refused already. */
static sling_status load(loader *l, sling_builder *b, span bytes)
{
    if (bytes.start)
        compile(l, bytes);
    arena *holder = sli_scxml_take(&l->kept, 1, sizeof *holder);
    sling_status status = sli_scxml_deliver(l);
    if (status == SLING_OK)
        status = commit(l, b, holder);
    if (status == SLING_OK && l->options.locate)
        locate_rows(l);
    sli_scxml_arena_close(&l->kept);
    sli_scxml_arena_close(&l->scratch);
    return status;
}

sling_status sling_scxml_load_file(sling_builder *b, const char *path,
                                   const sling_scxml_options *options)
{
    loader l;
    const sling_status status = begin(&l, b, path ? path : "<file>", options);
    if (status != SLING_OK)
        return status;
    if (!path)
        return refuse(&l, SLING_ERROR_ARGUMENT, "the path is NULL");
    return load(&l, b, read_file(&l));
}

sling_status sling_scxml_load_buffer(sling_builder *b, const void *bytes, size_t size,
                                     const char *name, const sling_scxml_options *options)
{
    loader l;
    const sling_status status = begin(&l, b, name ? name : "<buffer>", options);
    if (status != SLING_OK)
        return status;
    if (!bytes && size)
        return refuse(&l, SLING_ERROR_ARGUMENT, "the buffer is NULL");
    if (size <= SLING_SCXML_MAX_BYTES)
        return load(&l, b, (span){bytes ? bytes : "", size});
    refuse_size(&l);
    return load(&l, b, (span){0});
}
