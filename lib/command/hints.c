#include "hints.h"
#include "output.h"
#include "step.h"
#include "value.h"

#include <stdlib.h>

enum { MOST_NAMES_LISTED = 40 };

/* Such as sling_state_name(). */
typedef const char *(*name_fn)(const sling_chart *chart, uint32_t id);

static void consider_names(sli_guess *nearest, const sling_chart *chart, list_fn list,
                           name_fn name_of)
{
    size_t count = 0;
    uint32_t *ids = new_id_list(chart, list, &count);
    for (size_t i = 0; i < count; i++)
        sli_consider(nearest, sli_span_of(name_of(chart, ids[i])));
    free(ids);
}

static void consider_stubs(sli_guess *nearest, const stub_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        sli_consider(nearest, sli_span_of(list->items[i]->name));
}

sli_guess guess_state(const chart_file *file, const char *name)
{
    sli_guess nearest = {.word = sli_span_of(name)};
    consider_names(&nearest, file->chart, sling_chart_states, sling_state_name);
    return nearest;
}

sli_guess guess_setting(const chart_file *file, const char *name)
{
    sli_guess nearest = {.word = sli_span_of(name)};
    consider_stubs(&nearest, &file->guards);
    consider_stubs(&nearest, &file->functions);
    consider_names(&nearest, file->chart, sling_chart_variables, name_of_variable);
    return nearest;
}

char *advise_on_event(const chart_file *file, const char *name)
{
    char *as_time = new_text("@%s", name);
    char *advice = NULL;
    step parsed;
    sli_guess nearest = {.word = sli_span_of(name)};
    consider_names(&nearest, file->chart, sling_chart_events, sling_event_name);
    const char *family = sling_event_name(file->chart, sling_match_event(file->chart, name));
    if (find_guard(file, name))
        advice = new_text("to set the guard, write %s=true", name);
    else if (sling_find_variable(file->chart, name))
        advice = new_text("to set the variable, write %s=VALUE", name);
    else if (strchr(name, ':') && !nearest.best.start)
        advice = new_text("to send fields, write EVENT:NAME=VALUE");
    else if (!parse_step(as_time, &parsed))
        advice = new_text("to pass time, write %s", as_time);
    else if (nearest.best.start && nearest.best.start != family)
        advice = new_text("did you mean \"%s\"?", nearest.best.start);
    free(as_time);
    return advice;
}

static void add_name(char **names, const char *name, size_t number)
{
    if (number <= MOST_NAMES_LISTED)
        append_text(names, " %s", number < MOST_NAMES_LISTED ? name : "...");
}

/* Frees `names`. */
static void print_names(const char *title, char *names)
{
    if (*names)
        print_error("%s:%s", title, names);
    free(names);
}

static char *new_name_list(const sling_chart *chart, list_fn list, name_fn name_of)
{
    size_t count = 0;
    uint32_t *ids = new_id_list(chart, list, &count);
    char *names = new_text("%s", "");
    for (size_t i = 0; i < count; i++)
        add_name(&names, name_of(chart, ids[i]), i);
    free(ids);
    return names;
}

void list_steps(const chart_file *file)
{
    char *guards = new_text("%s", "");
    for (size_t i = 0; i < file->guards.count; i++)
        add_name(&guards, file->guards.items[i]->name, i);
    print_names("Events", new_name_list(file->chart, sling_chart_events, sling_event_name));
    print_names("Guards", guards);
    print_names("Variables", new_name_list(file->chart, sling_chart_variables, name_of_variable));
}
