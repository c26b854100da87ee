#include "definition.h"
#include "../../../base/text.h"
#include "convert.h"
#include "program.h"
#include "suggestion.h"

static const gd_value *keep(definition *self, gd_value value)
{
    gd_value *kept = sli_arena_copy(&self->arena, &value, sizeof value);
    sli_list_append(&self->arena, &self->kept, (const void *)&kept, 1, sizeof(gd_value *));
    return kept;
}

/* Equal StringNames are one and the same pointer. */
static sli_span identity_of(const gd_value *name)
{
    return (sli_span){gd_content(name), sizeof(void *)};
}

static void add_name(definition *self, name_table *table, const char *text)
{
    const gd_value *name = keep(self, gd_name(text));
    sli_list_append(&self->arena, &table->names, (const void *)&name, 1, sizeof(gd_value *));
    const uint32_t number = (uint32_t)table->names.count;
    sli_names_put(&self->arena, &table->numbers, identity_of(name),
                  sli_arena_copy(&self->arena, &number, sizeof number));
}

uint32_t number_of(const name_table *table, const gd_value *name)
{
    const uint32_t *number = sli_names_get(&table->numbers, identity_of(name));
    return number ? *number : 0;
}

gd_value name_of(const name_table *table, uint32_t number)
{
    return number ? gd_copy(((const gd_value **)table->names.items)[number - 1]) : gd_new(GD_NAME);
}

static sli_guess guess_from(sli_arena *scratch, const name_table *table, const gd_value *name)
{
    sli_guess guess = {.word = sli_span_of(gd_text(scratch, name))};
    for (uint32_t number = 1; number <= table->names.count; number++)
        sli_consider(&guess, sli_span_of(gd_take_text(scratch, name_of(table, number))));
    return guess;
}

void report_unknown(const definition *self, const char *what, const name_table *table,
                    const gd_value *name)
{
    sli_arena scratch = GD_ARENA;
    const sli_guess guess = guess_from(&scratch, table, name);
    gd_error(self->place, "%s: no %s \"%s\"; %s", self->place.file, what, guess.word.start,
             suggest(&scratch, &guess, "use a name that the chart has"));
    sli_arena_release(&scratch);
}

/* Takes the message. */
static int is_news(definition *self, gd_value message)
{
    const size_t count = gd_size(&self->reported);
    GD_DO(&self->reported, "get_or_add", message);
    return gd_size(&self->reported) > count;
}

void warn_of_event(definition *self, const gd_value *name)
{
    if (!is_news(self, gd_copy(name)))
        return;
    sli_arena scratch = GD_ARENA;
    const sli_guess guess = guess_from(&scratch, &self->events, name);
    gd_warning(self->place, "%s: no transition takes the event \"%s\"; %s", self->place.file,
               guess.word.start,
               suggest(&scratch, &guess, "add one, or ask can_handle() before you send it"));
    sli_arena_release(&scratch);
}

SLI_VPRINTF(3)
static void say_once(definition *self, int is_error, const char *format, va_list values)
{
    char message[GD_MESSAGE_SIZE];
    sli_text text = sli_text_begin(message, sizeof message);
    sli_text_vformat(&text, format, values);
    if (is_news(self, gd_string(message)))
        (is_error ? gd_error : gd_warning)(self->place, "%s: %s", self->place.file, message);
}

void report_once(definition *self, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    say_once(self, 1, format, values);
    va_end(values);
}

void warn_once(definition *self, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    say_once(self, 0, format, values);
    va_end(values);
}

definition *definition_begin(const char *file)
{
    definition *self = gd_allocate(1, sizeof *self);
    self->references = 1;
    self->arena = GD_ARENA;
    self->place.file = sli_arena_copy_text(&self->arena, file, strlen(file));
    self->reported = gd_new(GD_DICTIONARY);
    self->places = gd_new(GD_DICTIONARY);
    self->declared = gd_new(GD_DICTIONARY);
    return self;
}

sling_builder *definition_builder(uint32_t store_length)
{
    sling_options options = gd_options;
    options.payload_size = sizeof(uint64_t); /* it grows to fit the fields */
    options.store_length = store_length;
    return sling_builder_new(&options);
}

static property_path split_path(definition *self, const char *name)
{
    const gd_value whole = gd_string(name);
    const gd_value parts = GD_CALL(&whole, "split", gd_string("."));
    property_path path = {.depth = gd_size(&parts)};
    path.names = (const gd_value **)sli_arena_take(&self->arena, path.depth, sizeof(gd_value *));
    for (size_t i = 0; i < path.depth; i++) {
        const gd_value part = gd_element(&parts, i);
        path.names[i] = keep(self, gd_convert(&part, GD_NAME));
        gd_drop(part);
    }
    gd_drop(parts);
    gd_drop(whole);
    return path;
}

callback *definition_add_callback(definition *self, const char *name, callback_use use,
                                  gd_value callable)
{
    callback *added = sli_arena_take(&self->arena, 1, sizeof *added);
    *added = (callback){.text = sli_arena_copy_text(&self->arena, name, strlen(name)), .use = use};
    added->name = keep(self, gd_name(name));
    added->callable = keep(self, callable);
    added->index = self->callbacks.count;
    added->path = split_path(self, name);
    sli_list_append(&self->arena, &self->callbacks, (const void *)&added, 1, sizeof(callback *));
    return added;
}

static void list_variables(definition *self)
{
    const size_t count = sling_chart_variables(self->chart, NULL, 0);
    sling_variable_id *ids = sli_arena_take(&self->arena, count, sizeof *ids);
    sling_chart_variables(self->chart, ids, count);
    self->variables = sli_arena_take(&self->arena, count, sizeof *self->variables);
    self->variable_count = count;

    sling_machine *reader = sling_machine_new(self->chart, NULL);
    for (size_t i = 0; i < count; i++) {
        variable *each = &self->variables[i];
        sling_chart_variable(self->chart, ids[i], &each->row, sizeof each->row);
        add_name(self, &self->variable_names, each->row.name);
        each->path = split_path(self, each->row.name);
        if (each->path.depth > 1)
            each->dead_end = gd_take_text(&self->arena, gd_format(DEAD_END, each->row.name));
        sling_value value;
        if ((each->row.flags & SLING_CONSTANT) && sling_get(reader, ids[i], &value) == SLING_OK)
            each->constant = keep(self, to_variant(&value));
    }
    sling_machine_free(reader);
}

static void list_payload_fields(definition *self)
{
    sling_payload_def row;
    for (size_t i = 0; sling_chart_payload(self->chart, i, &row, sizeof row) == SLING_OK; i++) {
        if (row.name && strcmp(row.name, HANDLE_FIELD) == 0)
            continue;
        const payload_field field = {row.name,
                                     row.name ? split_path(self, row.name) : (property_path){0}};
        sli_list_append(&self->arena, &self->payload_fields, &field, 1, sizeof field);
    }
}

/* Both kinds of chart number their states and events from 1, without gaps. */
static void list_names(definition *self)
{
    const size_t state_count = sling_chart_states(self->chart, NULL, 0);
    for (sling_state_id id = 1; id <= state_count; id++)
        add_name(self, &self->states, sling_state_name(self->chart, id));
    const size_t event_count = sling_chart_events(self->chart, NULL, 0);
    for (sling_event_id id = 1; id <= event_count; id++)
        add_name(self, &self->events, sling_event_name(self->chart, id));
    list_variables(self);
    list_payload_fields(self);
}

definition *definition_finish(definition *self, sling_builder *b, int has_failed)
{
    self->chart = has_failed ? NULL : sling_build(b);
    if (!has_failed && !self->chart)
        gd_error(self->place, "%s: %s", self->place.file, sling_builder_error(b));
    sling_builder_free(b);
    if (!self->chart) {
        definition_release(self);
        return NULL;
    }
    list_names(self);
    return self;
}

definition *definition_retain(definition *self)
{
    self->references++;
    return self;
}

void definition_release(definition *self)
{
    if (!self || --self->references)
        return;
    free_unused_programs(self);
    sling_chart_free(self->chart);
    for (size_t i = 0; i < self->kept.count; i++)
        gd_drop(*((gd_value **)self->kept.items)[i]);
    gd_drop(self->reported);
    gd_drop(self->places);
    gd_drop(self->declared);
    sli_arena_release(&self->arena);
    gd_release(self);
}
