/* A builder's life and its error. */
#include "builder.h"

#include "../base/text.h"
#include "../chart/chart.h"

#include <stdarg.h>
#include <stdio.h>

static sling_builder *builder_with(const sling_options *base, const sling_options *given)
{
    const sling_options merged = sli_merge_options(base, given);
    sling_builder *b = sli_allocate(&merged, 1, sizeof *b);
    if (!b)
        return NULL;
    sli_description_begin(&b->description, &merged);
    b->index_memory.options = &b->description.options;
    if (sli_check_options(b, given, &merged) < 0)
        b->fault = SLI_BAD_OPTIONS;
    return b;
}

sling_builder *sling_builder_new(const sling_options *options)
{
    return builder_with(&sli_default_options, options);
}

sling_builder *sling_builder_from(const sling_chart *chart, const sling_options *options)
{
    sling_builder *b = chart ? builder_with(&chart->description.options, options) : NULL;
    if (b && !sli_description_copy(&b->description, &chart->description)) {
        sling_builder_free(b);
        return NULL;
    }
    return b;
}

void sling_builder_free(sling_builder *b)
{
    if (!b)
        return;
    const sling_options options = b->description.options;
    sli_arena_release(&b->index_memory);
    sli_description_end(&b->description);
    sli_release(&options, b);
}

sling_status sling_attach(sling_builder *b, void *resource, void (*release)(void *resource))
{
    if (!b)
        return SLING_ERROR_ARGUMENT;
    if (!release)
        return sli_refuse(b, SLING_ERROR_ARGUMENT, "sling_attach: give a release function");
    if (!sli_description_attach(&b->description, resource, release))
        return sli_refuse_for_memory(b);
    return SLING_OK;
}

sling_status sli_refuse(sling_builder *b, sling_status status, const char *format, ...)
{
    if (b->fault >= SLI_REFUSED_CALL) /* the first one keeps its message */
        return status;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(b->message, sizeof b->message, format, arguments);
    va_end(arguments);
    b->fault = SLI_REFUSED_CALL;
    b->status = status;
    b->place.size = 0;
    return status;
}

sling_status sli_refuse_for_memory(sling_builder *b)
{
    return sli_refuse(b, SLING_ERROR_MEMORY, "out of memory");
}

const char *sling_builder_error(const sling_builder *b)
{
    if (!b)
        return "there is no builder; sling_builder_new gives NULL when memory runs out";
    return b->fault == SLI_NO_FAULT ? NULL : b->message;
}

sling_status sling_builder_status(const sling_builder *b)
{
    if (!b)
        return SLING_ERROR_MEMORY;
    return b->fault == SLI_NO_FAULT ? SLING_OK : b->status;
}

void sling_builder_clear_error(sling_builder *b)
{
    if (b && b->fault != SLI_BAD_OPTIONS)
        b->fault = SLI_NO_FAULT;
}

sli_label sli_label_of(const char *name, uint32_t id)
{
    sli_label label;
    sli_text text = sli_text_begin(label.text, sizeof label.text);
    sli_text_name(&text, name, id);
    sli_text_end_if_cut(&text, "...");
    return label;
}
