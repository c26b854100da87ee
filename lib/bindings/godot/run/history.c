#include "history.h"
#include "../gd/engine.h"

enum { HISTORY_LENGTH = 12 };

typedef struct entry {
    sling_state_id source, leaf;
    sling_event_id event;
    uint32_t milliseconds;
} entry;

typedef struct history {
    entry entries[HISTORY_LENGTH]; /* the latest first */
} history;

static uint32_t now(void)
{
    const gd_value time = gd_singleton("Time");
    return (uint32_t)gd_call(&time, "get_ticks_msec").as.integer;
}

void begin_history(instance *self)
{
    if (gd_is_debugged())
        self->histories = gd_allocate(self->size, sizeof(history));
}

void add_to_history(instance *self, uint32_t agent, const sling_call *call)
{
    entry *entries = self->histories[agent].entries;
    memmove(entries + 1, entries, (HISTORY_LENGTH - 1) * sizeof *entries);
    entries[0] = (entry){call->source, call->state, call->event, now()};
}

static gd_value describe(const sling_chart *chart, const entry *taken)
{
    const char *source = sling_state_name(chart, taken->source);
    const char *event = sling_event_name(chart, taken->event);
    return gd_format("%s%s-> %s%s%s", source ? source : "", source ? " " : "",
                     sling_state_name(chart, taken->leaf), event ? " on " : "", event ? event : "");
}

gd_value list_history(const instance *self, uint32_t agent)
{
    const gd_value listed = gd_new(GD_ARRAY);
    const entry *entries = self->histories ? self->histories[agent].entries : NULL;
    for (size_t i = 0; entries && i < HISTORY_LENGTH && entries[i].leaf; i++)
        GD_DO(&listed, "append",
              GD_ARRAY_OF(describe(self->program->chart, &entries[i]),
                          gd_float((now() - entries[i].milliseconds) / 1000.0)));
    return listed;
}
