/* Keeping the steps true to an edit that renames something. It is found by comparing the two
 * charts, so an undo and another editor's rename count too. */
#include "../heap.h"
#include "../value.h"
#include "player.h"

#include <stdlib.h>

static json_t *list_names(const sling_chart *chart, list_fn list,
                          const char *(*name_of)(const sling_chart *, uint32_t))
{
    size_t count = 0;
    uint32_t *ids = new_id_list(chart, list, &count);
    json_t *names = json_object();
    for (size_t i = 0; i < count; i++)
        if (name_of(chart, ids[i]))
            json_object_set_new(names, name_of(chart, ids[i]), json_null());
    free(ids);
    return names;
}

static json_t *list_stub_names(const stub_list *stubs)
{
    json_t *names = json_object();
    for (size_t i = 0; i < stubs->count; i++)
        json_object_set_new(names, stubs->items[i]->name, json_null());
    return names;
}

/* If as many names have come as gone, they are paired in their order. Releases both sets. */
static void pair_names(json_t *renames, json_t *old, json_t *edited)
{
    json_t *came = json_array();
    const char *name = NULL;
    const json_t *unused = NULL;
    json_object_foreach(edited, name, unused) if (json_object_del(old, name) != 0)
        json_array_append_new(came, json_string(name));
    size_t next = 0;
    json_object_foreach(old, name, unused) if (json_object_size(old) == json_array_size(came))
        json_object_set(renames, name, json_array_get(came, next++));
    json_decref(came);
    json_decref(old);
    json_decref(edited);
}

static void pair_in_charts(json_t *renames, const chart_file *old, const chart_file *edited,
                           list_fn list, const char *(*name_of)(const sling_chart *, uint32_t))
{
    pair_names(renames, list_names(old->chart, list, name_of),
               list_names(edited->chart, list, name_of));
}

char *new_renamed_steps(const json_t *steps, const chart_file *old, const chart_file *edited)
{
    json_t *events = json_object();
    json_t *settings = json_object();
    if (old && json_array_size(steps)) {
        pair_in_charts(events, old, edited, sling_chart_events, sling_event_name);
        pair_in_charts(settings, old, edited, sling_chart_states, sling_state_name);
        pair_in_charts(settings, old, edited, sling_chart_variables, name_of_variable);
        pair_names(settings, list_stub_names(&old->guards), list_stub_names(&edited->guards));
        pair_names(settings, list_stub_names(&old->functions), list_stub_names(&edited->functions));
    }
    char *text = new_text("%s", "");
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const char *word = query_text(json_array_get(steps, i), "text");
        step parsed;
        const size_t length = parse_step(word, &parsed) ? 0 : parsed.name_length;
        const char *name = json_string_value(
            json_object_getn(parsed.kind == STEP_EVENT ? events : settings, word, length));
        append_text(&text, "%s%s ", name ? name : "", name ? word + length : word);
    }
    json_decref(events);
    json_decref(settings);
    return text;
}
