#include "program.h"
#include "../../../base/text.h"
#include "../run/callbacks.h"
#include "../run/instance.h"
#include "convert.h"

#define READ_HOST "$read"
#define MAY_BE_OLD "$old"

static void place_variable(program *self, sling_builder *b, const variable *placed,
                           const gd_value *wanted)
{
    sli_arena scratch = GD_ARENA;
    sling_variable_def row = placed->row;
    if (placed->constant && gd_type_of(wanted) != GD_NIL) {
        set_first_value(&scratch, &row, wanted);
    } else if (gd_is_true(wanted)) {
        const uint32_t type = (uint32_t)gd_number(wanted);
        row = (sling_variable_def){row.id, row.name, type, SLING_FIELD,
                                   .offset = offsetof(record, slots) + self->slots_size};
        self->fields[self->field_count++] = (host_field){placed, type, self->slots_size};
        self->slots_size += size_of_field(type);
    } else if (!placed->constant) {
        self->owned[self->owned_count++] = row.id;
    }
    sling_replace_variables(b, &row, 1, sizeof row);
    sli_arena_release(&scratch);
}

static void place_variables(program *self, sling_builder *b, const definition *source)
{
    self->fields = gd_allocate(source->variable_count, sizeof *self->fields);
    self->owned = gd_allocate(source->variable_count, sizeof *self->owned);
    for (size_t i = 0; i < source->variable_count; i++) {
        const gd_value wanted = gd_element(&self->key.variables, i);
        place_variable(self, b, &source->variables[i], &wanted);
        gd_drop(wanted);
    }
    static const sling_function_def writer = {SLING_FIELD_ASSIGNED, .function = write_host};
    sling_add_functions(b, &writer, 1, sizeof writer);
}

/* An agent's fields are copies, and another agent's action may have changed the properties since.
 * So in a crowd, each condition and script first brings its own agent up to date. A call in each
 * polled row would make a frame five times as slow. One more row does it for them all: it is tried
 * first, never taken, and makes its call only once a script has run. */

static int shares_host(const program *self)
{
    return self->key.is_crowd && self->field_count > 0;
}

static const char *surround(sli_arena *scratch, const char *before, const char *source,
                            const char *after)
{
    if (!source)
        return NULL;
    const size_t size = strlen(before) + strlen(source) + strlen(after) + 1;
    sli_text text = sli_text_begin(sli_arena_take(scratch, size, 1), size);
    sli_text_format(&text, "%s%s%s", before, source, after);
    return text.buffer;
}

static const char *fresh_script(sli_arena *scratch, const char *script)
{
    return surround(scratch, READ_HOST "(); ", script, "");
}

static void keep_rows_fresh(sling_builder *b, const sling_chart *chart)
{
    static const sling_function_def reader = {READ_HOST, .function = read_host};
    static const sling_variable_def flag = {.name = MAY_BE_OLD,
                                            .type = SLING_BOOL,
                                            .flags = SLING_FIELD,
                                            .offset = offsetof(record, may_be_old)};
    static const sling_transition_def first = {.when = MAY_BE_OLD " && !" READ_HOST "()",
                                               .flags = SLING_FIRST};
    sling_add_functions(b, &reader, 1, sizeof reader);
    sling_add_variables(b, &flag, 1, sizeof flag);

    sli_arena scratch = GD_ARENA;
    const size_t count = sling_chart_transition_count(chart);
    sling_transition_def *rows = sli_arena_take(&scratch, count + 1, sizeof *rows);
    int has_polls = 0;
    for (size_t i = 0; i < count; i++) {
        sling_transition_def *row = &rows[i];
        sling_chart_transition(chart, i, row, sizeof *row);
        if (row->on || row->after || row->after_expr || (row->flags & SLING_ANY_EVENT))
            row->when = surround(&scratch, READ_HOST "() && (", row->when, "\n)");
        else
            has_polls |= row->when != NULL;
        row->script = fresh_script(&scratch, row->script);
    }
    sling_splice_transitions(b, 0, count, rows, count, sizeof *rows);
    if (has_polls)
        sling_splice_transitions(b, 0, 0, &first, 1, sizeof first);
    sli_arena_release(&scratch);
}

/* All of a state's own work is in its scripts, so its `enter` and `exit` are free. */
static void watch_states(program *self, sling_builder *b, const definition *source)
{
    for (sling_state_id id = 1; id <= source->states.names.count; id++) {
        sling_state_def row;
        sling_chart_state(source->chart, id, &row, sizeof row);
        self->states[row.parent].is_parent = 1;
        self->states[id].is_busy = row.update[CLOCK_PHASE] || row.update[FRAME_PHASE];
        if (row.kind == SLING_HISTORY || row.kind == SLING_DEEP_HISTORY)
            continue;
        row.enter = state_entered;
        row.exit = state_exited;
        sli_arena scratch = GD_ARENA;
        if (shares_host(self)) {
            row.enter_script = fresh_script(&scratch, row.enter_script);
            row.exit_script = fresh_script(&scratch, row.exit_script);
            row.initial_script = fresh_script(&scratch, row.initial_script);
        }
        sling_replace_states(b, &row, 1, sizeof row);
        sli_arena_release(&scratch);
        self->has_frame_updates |= row.update[FRAME_PHASE] != NULL;
    }
}

static void study_rows(program *self, const sling_chart *chart)
{
    sling_transition_def row;
    for (size_t i = 0; sling_chart_transition(chart, i, &row, sizeof row) == SLING_OK; i++) {
        const int takes_any = (row.flags & SLING_ANY_EVENT) != 0;
        self->takes_any_event |= takes_any;
        self->states[row.from].is_busy |=
            !row.on && !takes_any && (row.when || row.guard || (row.flags & SLING_ALWAYS));
    }
}

static program *build(const definition *source, program_key key)
{
    program *self = gd_allocate(1, sizeof *self);
    self->key = key;
    self->states = gd_allocate(source->states.names.count + 1, sizeof *self->states);
    sling_options options = {.size = sizeof options};
    sling_chart_options(source->chart, &options);
    options.flags |= key.is_crowd ? 0 : SLING_TIME_SCALES;
    options.trace = key.reports_ignored ? notice_ignored : NULL;
    options.on_settled = key.is_crowd ? NULL : region_settled;
    options.on_loop = options.on_error = report_trouble;
    self->polls_once = (options.flags & SLING_POLL_ONCE) != 0;

    sling_builder *b = sling_builder_from(source->chart, &options);
    place_variables(self, b, source);
    watch_states(self, b, source);
    study_rows(self, source->chart);
    if (shares_host(self))
        keep_rows_fresh(b, source->chart);
    self->chart = sling_build(b);
    if (!self->chart)
        gd_error(source->place, "%s: with this node's constants, %s", source->place.file,
                 sling_builder_error(b));
    sling_builder_free(b);
    return self;
}

static program *find(const definition *source, const program_key *key)
{
    for (program *each = source->programs; each; each = each->next)
        if (each->key.is_crowd == key->is_crowd &&
            each->key.reports_ignored == key->reports_ignored &&
            gd_equal(&each->key.variables, &key->variables))
            return each;
    return NULL;
}

program *program_retain(definition *source, program_key key)
{
    program *found = find(source, &key);
    if (found) {
        gd_drop(key.variables);
    } else {
        free_unused_programs(source);
        found = build(source, key);
        found->next = source->programs;
        source->programs = found;
    }
    if (!found->chart)
        return NULL;
    found->users++;
    return found;
}

void program_release(program *self)
{
    self->users--;
}

void free_unused_programs(definition *source)
{
    for (program **link = &source->programs; *link;) {
        program *each = *link;
        if (each->users) {
            link = &each->next;
            continue;
        }
        *link = each->next;
        sling_chart_free(each->chart);
        gd_drop(each->key.variables);
        gd_release(each->fields);
        gd_release(each->owned);
        gd_release(each->states);
        gd_release(each);
    }
}
