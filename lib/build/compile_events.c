/* Numbers every event that a row mentions, and works out names and families. */
#include "compile.h"

/* Returns the ids sorted, once each, with 0 first. */
static uint64_t *mentioned_ids(sli_compiler *compiler, size_t *distinct)
{
    const sli_description *description = &compiler->chart->description;
    const size_t states = description->tables[SLI_STATES].count;
    const size_t transitions = description->tables[SLI_TRANSITIONS].count;
    const size_t events = description->tables[SLI_EVENTS].count;
    const size_t payloads = description->tables[SLI_PAYLOADS].count;
    uint64_t *ids = sli_arena_allocate(
        &compiler->scratch, 1 + states + transitions + 2 * events + payloads, sizeof *ids);
    if (!ids)
        return NULL;

    size_t count = 1;
    for (size_t i = 0; i < states; i++)
        ids[count++] = sli_state_defs(description)[i].done;
    for (size_t i = 0; i < transitions; i++)
        ids[count++] = sli_transition_defs(description)[i].on;
    for (size_t i = 0; i < events; i++) {
        ids[count++] = sli_event_defs(description)[i].id;
        ids[count++] = sli_event_defs(description)[i].family;
    }
    for (size_t i = 0; i < payloads; i++)
        ids[count++] = sli_payload_defs(description)[i].event;
    sli_sort(ids, count);
    *distinct = 1;
    for (size_t i = 1; i < count; i++)
        if (ids[i] != ids[*distinct - 1])
            ids[(*distinct)++] = ids[i];
    return ids;
}

static int name_events(sli_compiler *compiler, uint8_t *has_row)
{
    sling_chart *chart = compiler->chart;
    for (uint32_t i = 0; i < chart->description.tables[SLI_EVENTS].count; i++) {
        const sling_event_def *def = &sli_event_defs(&chart->description)[i];
        const uint32_t event = sli_event_index(chart, def->id);
        const sli_label label = sli_label_of(def->name, def->id);
        if (has_row[event])
            return sli_reject(compiler,
                              "event %s: id %u has a row already; give each event its own",
                              label.text, (unsigned)def->id);
        const uint32_t twin = def->name ? sli_names_add(&chart->event_names, def->name, event) : 0;
        if (twin)
            return sli_reject(compiler, "event %s: both #%u and #%u have this name; rename one",
                              label.text, (unsigned)chart->events[twin].id, (unsigned)def->id);
        has_row[event] = 1;
        chart->events[event].name = def->name;
        chart->events[event].family = sli_event_index(chart, def->family);
    }
    return 1;
}

/* A look-up tries each family in turn, so their depth has a limit. A cycle is reported first. */
static int check_families(sli_compiler *compiler)
{
    const sling_chart *chart = compiler->chart;
    for (uint32_t start = 1; start < chart->event_count; start++) {
        uint32_t event = chart->events[start].family;
        for (uint32_t depth = 1;
             depth < SLING_MAX_DEPTH && event != SLI_ANY_EVENT && event != start; depth++)
            event = chart->events[event].family;
        if (event == start)
            return sli_reject(
                compiler, "event %s: it is in its own family; break the cycle",
                sli_label_of(chart->events[event].name, chart->events[event].id).text);
    }
    for (uint32_t start = 1; start < chart->event_count; start++) {
        uint32_t depth = 0;
        for (uint32_t event = start; event != SLI_ANY_EVENT; event = chart->events[event].family)
            if (++depth > SLING_MAX_DEPTH)
                return sli_reject_for_limit(compiler, "events' families are nested too deep",
                                            SLING_MAX_DEPTH);
    }
    return 1;
}

int sli_compile_events(sli_compiler *compiler)
{
    sling_chart *chart = compiler->chart;
    size_t count = 0;
    const uint64_t *ids = mentioned_ids(compiler, &count);
    if (!ids)
        return sli_reject_for_memory(compiler);
    if (count - 1 > SLING_MAX_EVENTS)
        return sli_reject_for_limit(compiler, "too many events", SLING_MAX_EVENTS);

    chart->event_count = (uint32_t)count;
    chart->events = sli_arena_allocate(compiler->arena, count, sizeof *chart->events);
    uint8_t *has_row = sli_arena_allocate(&compiler->scratch, count, sizeof *has_row);
    if (!chart->events || !has_row ||
        !sli_ids_make(&chart->event_ids, compiler->arena, chart->event_count) ||
        !sli_names_make(&chart->event_names, compiler->arena,
                        chart->description.tables[SLI_EVENTS].count))
        return sli_reject_for_memory(compiler);

    for (uint32_t event = 1; event < count; event++) {
        const sling_event_id id = (sling_event_id)ids[event];
        chart->events[event].id = id;
        chart->last_dense_event += id == event;
        *sli_ids_slot(&chart->event_ids, id) = (sli_id_slot){id, event};
    }
    if (!name_events(compiler, has_row))
        return 0;
    for (sli_event *event = chart->events + 1; event < chart->events + count; event++)
        if (event->family == SLI_ANY_EVENT && event->name)
            event->family = sli_names_find_prefix(&chart->event_names, event->name);
    return check_families(compiler);
}
