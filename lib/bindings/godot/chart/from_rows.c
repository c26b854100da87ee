/* A definition from what a script has added. A row is a Dictionary: the options of add_state() or
 * add_transition(), with the other arguments under the keys that chart.c gives them. */
#include "../run/callbacks.h"
#include "convert.h"
#include "options.h"
#include "suggestion.h"
#include "symbols.h"

/* Reading one option */

static const char *text_option(symbols *names, const gd_value *row, const char *key)
{
    const gd_value value = gd_member(row, key);
    const char *text = gd_is_text(&value) ? gd_text(&names->scratch, &value) : NULL;
    gd_drop(value);
    return text && *text ? text : NULL;
}

static uint32_t flag_option(const gd_value *row, const char *key, uint32_t flag)
{
    return gd_take_bool(gd_member(row, key)) ? flag : 0;
}

/* Returns the ticks; or 0, and an expression. */
static uint32_t time_option(symbols *names, const gd_value *row, const char *key,
                            const char **expression)
{
    const char *source = text_option(names, row, key);
    *expression = source ? use_source(names, source, SLING_EXPRESSION) : NULL;
    return to_ticks(gd_take_number(gd_member(row, key)));
}

static int is_bare_name(const char *source)
{
    const gd_value string = gd_string(source);
    const int is_identifier = gd_take_bool(gd_call(&string, "is_valid_unicode_identifier"));
    gd_drop(string);
    return is_identifier && strcmp(source, "true") != 0 && strcmp(source, "false") != 0;
}

static const char *with_brackets(symbols *names, const char *name)
{
    const size_t size = strlen(name) + sizeof "()";
    sli_text call = sli_text_begin(sli_arena_take(&names->scratch, size, 1), size);
    sli_text_format(&call, "%s()", name);
    return call.buffer;
}

static const char *statements_option(symbols *names, const gd_value *row, const char *key)
{
    const char *source = text_option(names, row, key);
    if (!source)
        return NULL;
    return use_source(names, is_bare_name(source) ? with_brackets(names, source) : source,
                      SLING_SCRIPT);
}

/* A Callable, the name of a method, or statements. */
static const char *script_option(symbols *names, const gd_value *row, const char *key)
{
    const gd_value value = gd_member(row, key);
    const char *script = gd_type_of(&value) == GD_CALLABLE ? declare_callable(names, &value)
                                                           : statements_option(names, row, key);
    gd_drop(value);
    return script;
}

/* A Callable, or the name of a method. */
static callback *callback_option(symbols *names, const gd_value *row, const char *key,
                                 callback_use use)
{
    const gd_value value = gd_member(row, key);
    if (gd_type_of(&value) == GD_CALLABLE)
        return definition_add_callback(names->made, gd_text(&names->scratch, &value), use, value);
    gd_drop(value);
    const char *name = text_option(names, row, key);
    return name ? definition_add_callback(names->made, name, use, GD_NULL) : NULL;
}

static const sling_tag *tags_option(symbols *names, const gd_value *row)
{
    const gd_value given = gd_member(row, "tags");
    sling_tag *tags = NULL;
    if (gd_type_of(&given) == GD_DICTIONARY) {
        const gd_value keys = gd_call(&given, "keys");
        const gd_value values = gd_call(&given, "values");
        const size_t count = gd_size(&keys);
        tags = sli_arena_take(&names->scratch, count + 1, sizeof *tags);
        for (size_t i = 0; i < count; i++)
            tags[i] = (sling_tag){gd_take_text(&names->scratch, gd_element(&keys, i)),
                                  gd_take_text(&names->scratch, gd_element(&values, i))};
        gd_drop(keys);
        gd_drop(values);
    }
    gd_drop(given);
    return tags;
}

/* Reading one row */

static void read_updates(symbols *names, const gd_value *row, sling_state_def *state)
{
    static const char *const keys[] = {"update", "update1"};
    callback **by_phase =
        (callback **)sli_arena_take(&names->made->arena, SLING_MAX_PHASES, sizeof(callback *));
    for (size_t phase = 0; phase < sizeof keys / sizeof *keys; phase++) {
        by_phase[phase] = callback_option(names, row, keys[phase], AS_UPDATE);
        state->update[phase] = by_phase[phase] ? run_update_by_phase : NULL;
        state->batch[phase] = by_phase[phase] ? collect_batch_by_phase : NULL;
    }
    state->data = (void *)by_phase;
}

static void add_state(symbols *names, const gd_value *row)
{
    const char *kind = text_option(names, row, "kind");
    sling_state_def state = {.name = text_option(names, row, "state")};
    state.id = use_state(names, state.name);
    state.parent = use_state(names, text_option(names, row, "parent"));
    state.initial = use_state(names, text_option(names, row, "initial"));
    state.kind = kind ? (uint32_t)kind_named(kind) : SLING_PLAIN;
    state.done = use_event(names, text_option(names, row, "done"));
    state.enter_script = script_option(names, row, "enter");
    state.exit_script = script_option(names, row, "exit");
    state.hold = time_option(names, row, "hold", &state.hold_expr);
    state.tags = tags_option(names, row);
    state.flags = flag_option(row, "hold_until_ready", SLING_HOLD_UNTIL_READY) |
                  flag_option(row, "resume", SLING_RESUME);
    read_updates(names, row, &state);
    sling_add_states(names->builder, &state, 1, sizeof state);
}

/* As in a file, a name alone is a guard unless it is one of the chart's own variables. */
static void read_condition(symbols *names, const gd_value *row, sling_transition_def *transition)
{
    const char *source = text_option(names, row, "cond");
    if (source && (!is_bare_name(source) || is_declared_variable(names, source))) {
        transition->when = use_source(names, source, SLING_EXPRESSION);
        return;
    }
    callback *guard = callback_option(names, row, "cond", AS_GUARD);
    if (guard) {
        transition->guard = ask_guard;
        transition->guard_name = guard->text;
        transition->data = guard;
    }
}

static void add_transition(symbols *names, const gd_value *row)
{
    sling_transition_def transition = {.from = use_state(names, text_option(names, row, "from"))};
    transition.to = use_state(names, text_option(names, row, "to"));
    transition.flags =
        flag_option(row, "skip_exit", SLING_SKIP_EXIT) | flag_option(row, "force", SLING_FORCE) |
        flag_option(row, "reenter", SLING_REENTER) | flag_option(row, "first", SLING_FIRST) |
        flag_option(row, "defer", SLING_DEFER);
    transition.script = script_option(names, row, "action");
    transition.after = time_option(names, row, "after", &transition.after_expr);
    transition.until = time_option(names, row, "until", &transition.until_expr);
    transition.blend = (float)gd_take_number(gd_member(row, "blend"));
    read_condition(names, row, &transition);

    const char *event = text_option(names, row, "event");
    if (event && strcmp(event, "*") == 0)
        transition.flags |= SLING_ANY_EVENT;
    else if (event)
        transition.on = use_event(names, event);
    else if (!transition.when && !transition.guard && !transition.after && !transition.after_expr)
        transition.flags |= SLING_ALWAYS;
    sling_add_transitions(names->builder, &transition, 1, sizeof transition);
}

static void add_variable(symbols *names, const gd_value *row)
{
    const char *name = text_option(names, row, "variable");
    sling_variable_def added = {.name = name ? name : "",
                                .flags = flag_option(row, "constant", SLING_CONSTANT)};
    added.state = use_state(names, text_option(names, row, "owner"));
    added.flags |= added.state ? SLING_RESET_ON_ENTRY : 0;
    const gd_value value = gd_member(row, "value");
    set_first_value(&names->scratch, &added, &value);
    gd_drop(value);
    declare_variable(names, &added);
}

static void name_state(symbols *names, const gd_value *row)
{
    declare_state(names, text_option(names, row, "state"));
}

static void name_variables_of_action(symbols *names, const gd_value *row)
{
    statements_option(names, row, "action");
}

static void read_rows(symbols *names, const gd_value *rows, const char *key,
                      void (*read)(symbols *names, const gd_value *row))
{
    const size_t count = gd_size(rows);
    for (size_t i = 0; i < count; i++) {
        const gd_value row = gd_element(rows, i);
        const gd_value value = gd_member(&row, key);
        if (gd_type_of(&value) != GD_NIL)
            read(names, &row);
        gd_drop(value);
        gd_drop(row);
    }
}

/* Names are declared first, so that rows may come in any order. */
definition *definition_from_rows(const gd_value *rows, const char *file, uint32_t store_length)
{
    symbols names = symbols_begin(file, store_length);
    read_rows(&names, rows, "state", name_state);
    read_rows(&names, rows, "variable", add_variable);
    read_rows(&names, rows, "from", name_variables_of_action);
    read_rows(&names, rows, "state", add_state);
    read_rows(&names, rows, "from", add_transition);
    return symbols_finish(&names);
}
