#include "bindings.h"
#include "data.h"
#include "messages.h"

#include <inttypes.h>

static void refuse_repeat(loader *l, const char *name, const char *what)
{
    sli_scxml_fail(l, SLING_ERROR_ARGUMENT, WHOLE_FILE,
                   "the bindings give %s two different %s; remove one", QUOTE(name), what);
}

static void bind_callback(loader *l, sli_names *table, const sling_scxml_binding *row)
{
    const sli_span name = sli_span_of(row->name);
    const sling_scxml_binding *earlier = sli_names_get(table, name);
    if (!earlier)
        sli_names_put(&l->scratch, table, name, sli_arena_copy(&l->kept, row, sizeof *row));
    else if (earlier->guard != row->guard || earlier->action != row->action ||
             earlier->batch != row->batch || earlier->function != row->function ||
             earlier->data != row->data)
        refuse_repeat(l, row->name, "callbacks");
}

/* The ids of one kind that the bindings have tied so far. */
typedef struct ties {
    const char *what;
    sli_names *by_name;
    sli_names by_id; /* from the bytes of an id to its name */
    uint64_t *next;
} ties;

static void tie(loader *l, ties *tied, const char *name, uint32_t id)
{
    const uint32_t *earlier = sli_names_get(tied->by_name, sli_span_of(name));
    const char *other = sli_names_get(&tied->by_id, (sli_span){(const char *)&id, sizeof id});
    if (earlier && *earlier != id) {
        refuse_repeat(l, name, "ids");
    } else if (!earlier && other) {
        sli_scxml_fail(l, SLING_ERROR_ARGUMENT, WHOLE_FILE,
                       "the bindings tie both %s and %s to %s %" PRIu32 "; an id has one name",
                       QUOTE(other), QUOTE(name), tied->what, id);
    } else if (!earlier) {
        void *copy = sli_arena_copy(&l->scratch, &id, sizeof id);
        sli_names_put(&l->scratch, tied->by_name, sli_span_of(name), copy);
        sli_names_put(&l->scratch, &tied->by_id, (sli_span){copy, sizeof id},
                      sli_arena_copy_text(&l->scratch, name, strlen(name)));
        if (*tied->next <= id)
            *tied->next = (uint64_t)id + 1;
    }
}

static void bind_callbacks(loader *l, const sling_scxml_binding *row)
{
    typedef sling_scxml_binding binding;
    if (row->guard)
        bind_callback(l, &l->guards, &(binding){row->name, .guard = row->guard, .data = row->data});
    if (row->action)
        bind_callback(l, &l->actions,
                      &(binding){row->name, .action = row->action, .data = row->data});
    if (row->batch)
        bind_callback(l, &l->batches,
                      &(binding){row->name, .batch = row->batch, .data = row->data});
    if (row->function)
        bind_callback(l, &l->functions,
                      &(binding){row->name, .function = row->function,
                                 .parameters = row->parameters, .data = row->data});
}

static int is_variable(const sling_scxml_binding *row)
{
    return row->variable || row->type || row->flags;
}

static void bind_variable(loader *l, const sling_scxml_binding *row)
{
    const sli_span name = sli_span_of(row->name);
    if (sli_names_get(&l->host_variables, name))
        sli_scxml_fail(l, SLING_ERROR_ARGUMENT, WHOLE_FILE,
                       "the bindings make %s a variable twice; remove one", QUOTE(row->name));
    else
        sli_names_put(&l->scratch, &l->host_variables, name,
                      sli_arena_copy(&l->scratch, row, sizeof *row));
}

void sli_scxml_read_bindings(loader *l)
{
    const sling_scxml_options *options = &l->options;
    l->next_state = options->first_state ? options->first_state : 1;
    l->next_event = options->first_event ? options->first_event : 1;
    ties states = {.what = "state", .by_name = &l->tied_states, .next = &l->next_state};
    ties events = {.what = "event", .by_name = &l->tied_events, .next = &l->next_event};

    if (options->binding_count > 0 &&
        (!options->bindings || options->binding_size != sizeof *options->bindings)) {
        sli_scxml_fail(l, SLING_ERROR_ARGUMENT, WHOLE_FILE,
                       "the bindings cannot be read; set them with .bindings = SLING_ROWS(array)");
        return;
    }
    for (size_t i = 0; i < options->binding_count; i++) {
        const sling_scxml_binding row = options->bindings[i];
        if (!row.name || !row.name[0] ||
            !(row.guard || row.action || row.batch || row.function || row.state || row.event ||
              is_variable(&row))) {
            sli_scxml_fail(l, SLING_ERROR_ARGUMENT, WHOLE_FILE,
                           "bindings[%lu] needs a name, and a callback, a type or an id from 1",
                           (unsigned long)i);
            continue;
        }
        if (is_variable(&row) && sli_scxml_bind_field(l, &row))
            continue;
        if (is_variable(&row))
            bind_variable(l, &row);
        bind_callbacks(l, &row);
        if (row.state)
            tie(l, &states, row.name, row.state);
        if (row.event)
            tie(l, &events, row.name, row.event);
    }
}

uint32_t sli_scxml_new_id(loader *l, uint64_t *next)
{
    if (*next == (uint64_t)UINT32_MAX + 1)
        sli_scxml_fail(l, SLING_ERROR_LIMIT, WHOLE_FILE,
                       "no ids are left above the tied ones; tie lower ids, or every name");
    return (uint32_t)(*next)++;
}

/* What the host's resolver says of a name, which may be nothing; NULL without one. */
static const sling_scxml_binding *resolve(loader *l, uint32_t use, sli_span name, uint32_t type)
{
    sli_names *answers = &l->resolved[use - 1];
    sling_scxml_binding *answer = sli_names_get(answers, name);
    if (answer || !l->options.resolve)
        return answer;
    const char *lasting = sli_arena_copy_text(&l->kept, name.start, name.length);
    answer = sli_names_put(&l->scratch, answers, (sli_span){lasting, name.length},
                           sli_arena_take(&l->kept, 1, sizeof *answer));
    if (answer) {
        answer->name = lasting;
        answer->type = type;
        l->options.resolve(use, answer, l->options.context);
    }
    return answer;
}

const sling_scxml_binding *sli_scxml_resolve_field(loader *l, const sling_variable_def *declared)
{
    const sli_span name = sli_span_of(declared->name);
    return sli_names_get(&l->host_variables, name)
               ? NULL
               : resolve(l, SLING_SCXML_VARIABLE, name, declared->type);
}

static void report_unbound(loader *l, position at, const char *what, sli_span name,
                           sli_span suggestion)
{
    sli_scxml_error(l, at, "no %s %s; %s", what, QUOTE_SPAN(name),
                    HINT(suggestion, "the program must bind that name"));
}

const sling_scxml_binding *sli_scxml_listed_binding(const loader *l, uint32_t use, sli_span name)
{
    if (use == SLING_SCXML_GUARD)
        return sli_names_get(&l->guards, name);
    if (use == SLING_SCXML_ACTION)
        return sli_names_get(&l->actions, name);
    return sli_names_get(use == SLING_SCXML_VARIABLE ? &l->host_variables : &l->functions, name);
}

static int serves(const sling_scxml_binding *answer, uint32_t use)
{
    if (use == SLING_SCXML_GUARD)
        return answer->guard != NULL;
    if (use == SLING_SCXML_ACTION)
        return answer->action != NULL;
    return use == SLING_SCXML_VARIABLE ? is_variable(answer) : answer->function != NULL;
}

const sling_scxml_binding *sli_scxml_find_binding(loader *l, uint32_t use, sli_span name)
{
    const sling_scxml_binding *found = sli_scxml_listed_binding(l, use, name);
    if (!found)
        found = resolve(l, use, name, SLING_ANY);
    return found && serves(found, use) ? found : NULL;
}

void sli_scxml_report_unbound(loader *l, position at, uint32_t use, sli_span name)
{
    const int is_guard = use == SLING_SCXML_GUARD;
    sli_span nearest = sli_suggest(&l->scratch, is_guard ? &l->guards : &l->actions, name);
    if (!nearest.length)
        nearest = sli_suggest(&l->scratch, &l->functions, name);
    if (!nearest.length && is_guard)
        nearest = sli_suggest(&l->scratch, &l->variables, name);
    report_unbound(l, at, is_guard ? "guard" : "action", name, nearest);
}

void sli_scxml_bind_update(loader *l, position at, sli_span name, size_t phase, updates *code)
{
    code->update[phase] = sli_names_get(&l->actions, name);
    code->batch[phase] = sli_names_get(&l->batches, name);
    if (code->update[phase] || code->batch[phase])
        return;
    const sling_scxml_binding *answer = resolve(l, SLING_SCXML_UPDATE, name, SLING_ANY);
    if (answer && (answer->action || answer->batch)) {
        code->update[phase] = answer->action ? answer : NULL;
        code->batch[phase] = answer->batch ? answer : NULL;
        return;
    }
    const sli_span action = sli_suggest(&l->scratch, &l->actions, name);
    report_unbound(l, at, "update callback", name,
                   action.length ? action : sli_suggest(&l->scratch, &l->batches, name));
}
