/* The entry points: they run the stages, and give the rows to the builder. */
#include "bindings.h"
#include "data.h"
#include "events.h"
#include "expression.h"
#include "messages.h"
#include "parts.h"
#include "states.h"
#include "values.h"
#include "xml.h"

static sling_status refuse_load(const loader *l, sling_status status, const char *text)
{
    sli_scxml_report_now(l, text);
    return status;
}

/* On failure there is nothing to free. */
static sling_status begin(loader *l, const sling_builder *b, const char *file,
                          const sling_scxml_options *options)
{
    *l = (loader){.path = file, .chart_options.size = sizeof l->chart_options};
    if (options && options->size != sizeof *options)
        return refuse_load(l, SLING_ERROR_ARGUMENT,
                           "the options cannot be read; set size to sizeof(sling_scxml_options)");
    if (options)
        l->options = *options;
    if (sling_builder_options(b, &l->chart_options) != SLING_OK)
        return refuse_load(l, SLING_ERROR_ARGUMENT, sling_builder_error(b));
    l->scratch.options = l->kept.options = &l->chart_options;
    return SLING_OK;
}

static void compile(loader *l, sli_span bytes)
{
    sli_scxml_read_bindings(l);
    if (l->status != SLING_OK)
        return;
    scope *whole = sli_arena_copy(&l->scratch, &(scope){.prefix = ""}, sizeof *whole);
    if (!whole || !sli_scxml_expand(l, WHOLE_FILE, bytes.length))
        return;
    l->root = whole->root = sli_scxml_parse(l, whole, bytes);
    if (!l->root || !sli_scxml_include_parts(l, l->root) || out_of_memory(l))
        return;

    /* A file adds to the flags that the host has set. */
    if (sli_scxml_choice(l, l->root, ATTRIBUTE_POLL, "once", "always") == 1)
        l->chart_options.flags |= SLING_POLL_ONCE;
    sli_scxml_declare_states(l);
    sli_scxml_add_tied_events(l);
    if (!out_of_memory(l))
        sli_scxml_take_census(l);
    for (size_t i = 0; i <= l->state_count && !out_of_memory(l); i++)
        sli_scxml_define_state(l, &l->states[i]);
    if (out_of_memory(l))
        return;
    sli_scxml_finish_variables(l);
    sli_scxml_lay_out_fields(l);
    sli_scxml_add_computed_events(l);
    sli_scxml_check_events(l);
    sli_scxml_size_queues(l);
}

/* The arena that outlives the load, with the allocator that frees it. It lies inside that arena. */
typedef struct kept_memory {
    sling_options options;
    sli_arena memory;
} kept_memory;

static void release_kept(void *resource)
{
    kept_memory kept = *(const kept_memory *)resource;
    kept.memory.options = &kept.options;
    sli_arena_release(&kept.memory);
}

static sling_status attach_kept(loader *l, sling_builder *b, kept_memory *holder)
{
    *holder = (kept_memory){l->chart_options, l->kept};
    const sling_status status = sling_attach(b, holder, release_kept);
    if (status == SLING_OK)
        l->kept.slabs = NULL;
    return status;
}

static sling_status commit_code(loader *l, sling_builder *b)
{
    sling_status status = sli_scxml_add_variables(l, b);
    if (status == SLING_OK)
        status = sli_scxml_add_functions(l, b);
    if (status == SLING_OK)
        status = sling_add_payloads(b, l->payload_rows.items, l->payload_rows.count,
                                    sizeof(sling_payload_def));
    if (status == SLING_OK && l->start_script)
        status = sling_set_start_script(b, l->start_script);
    return status;
}

/* A builder cannot take rows back. So the states go last: without them, nothing else of the file
 * can become a chart, even if the builder's error is cleared. */
static sling_status commit(loader *l, sling_builder *b, kept_memory *holder)
{
    sling_status status = attach_kept(l, b, holder);
    if (status == SLING_OK)
        status = sli_scxml_reserve(l, b);
    if (status == SLING_OK)
        status = commit_code(l, b);
    if (status == SLING_OK)
        status = sling_add_events(b, l->events.items, l->events.count, sizeof(sling_event_def));
    if (status == SLING_OK)
        status =
            sling_add_transitions(b, l->rows.items, l->rows.count, sizeof(sling_transition_def));
    if (status == SLING_OK && l->initial.count)
        status = sling_set_initial(b, l->initial.ids, l->initial.count);
    if (status == SLING_OK)
        status = sling_add_states(b, l->state_rows + 1, l->state_count, sizeof *l->state_rows);
    return status == SLING_OK ? status : refuse_load(l, status, sling_builder_error(b));
}

/* The start of `bytes` is NULL if they have been refused already. */
static sling_status load(loader *l, sling_builder *b, sli_span bytes)
{
    if (bytes.start)
        compile(l, bytes);
    kept_memory *holder = sli_arena_take(&l->kept, 1, sizeof *holder);
    sling_status status = sli_scxml_deliver(l);
    if (status == SLING_OK)
        status = commit(l, b, holder);
    for (size_t i = 0; status == SLING_OK && i < l->places.count; i++)
        l->options.locate((const sling_scxml_place *)l->places.items + i, l->options.context);
    sling_builder_free(l->checker);
    sli_arena_release(&l->kept);
    sli_arena_release(&l->scratch);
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
        return refuse_load(&l, SLING_ERROR_ARGUMENT, "the path is NULL");
    const char *reason = NULL;
    const sli_span bytes = sli_scxml_read_file(&l, path, &reason);
    if (!bytes.start)
        sli_scxml_fail(&l, SLING_ERROR_FILE, WHOLE_FILE, "cannot read the file: %s", reason);
    l.reads_files = 1;
    return load(&l, b, bytes);
}

sling_status sling_scxml_load_buffer(sling_builder *b, const void *bytes, size_t size,
                                     const char *name, const sling_scxml_options *options)
{
    loader l;
    const sling_status status = begin(&l, b, name ? name : "<buffer>", options);
    if (status != SLING_OK)
        return status;
    if (!bytes && size)
        return refuse_load(&l, SLING_ERROR_ARGUMENT, "the buffer is NULL");
    return load(&l, b, (sli_span){bytes ? bytes : "", size});
}
