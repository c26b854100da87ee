#include "program.h"
#include "../run/callbacks.h"
#include "../run/instance.h"
#include "convert.h"

static void place_variable(program *self, sling_builder *b, const variable *placed,
                           const gd_value *wanted)
{
    sli_arena scratch = GD_ARENA;
    sling_variable_def row = placed->row;
    if (placed->constant && gd_type_of(wanted) != GD_NIL) {
        set_first_value(&scratch, &row, wanted);
    } else if (gd_is_true(wanted)) {
        row = (sling_variable_def){row.id, row.name, SLING_DOUBLE, SLING_FIELD,
                                   .offset = offsetof(record, numbers) +
                                             (self->field_count * sizeof(double))};
        self->fields[self->field_count++] = placed;
    }
    sling_replace_variables(b, &row, 1, sizeof row);
    sli_arena_release(&scratch);
}

static void place_variables(program *self, sling_builder *b, const definition *source)
{
    self->fields = (const variable **)gd_allocate(source->variable_count, sizeof(variable *));
    for (size_t i = 0; i < source->variable_count; i++) {
        const gd_value wanted = gd_element(&self->key.variables, i);
        place_variable(self, b, &source->variables[i], &wanted);
        gd_drop(wanted);
    }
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
        sling_replace_states(b, &row, 1, sizeof row);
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
    options.flags |= key.has_time_scale ? SLING_TIME_SCALES : 0;
    options.trace = key.reports_ignored ? notice_ignored : NULL;
    options.on_loop = report_loop;
    self->polls_once = (options.flags & SLING_POLL_ONCE) != 0;

    sling_builder *b = sling_builder_from(source->chart, &options);
    place_variables(self, b, source);
    watch_states(self, b, source);
    study_rows(self, source->chart);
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
        if (each->key.has_time_scale == key->has_time_scale &&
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
        gd_release((void *)each->fields);
        gd_release(each->states);
        gd_release(each);
    }
}
