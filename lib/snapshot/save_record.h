/* A machine's logical state, as a list of records that mean the same on any chart.
 *
 * Records are emitted by a machine (describe.c) or by a save (read.c), and consumed by a save
 * (write.c) or by a machine (restore.c). Saving, loading and moving are the ways to pair those up.
 */
#ifndef SLI_SAVE_RECORD_H
#define SLI_SAVE_RECORD_H

#include "../base/bytes.h"
#include "../chart/row_index.h"
#include "../engine/time_scale.h"
#include "../engine/view.h"

/* A state, event or variable: its name or, without one, its id. All zero is the root, or no event.
 */
typedef struct sli_key {
    const char *name;
    uint32_t id;
} sli_key;

/* The values are those of the save format. Records come in this order, except that the store's
 * kinds are mixed, in the order of their arrival. */
typedef enum sli_record_kind {
    SLI_RECORD_END,
    SLI_RECORD_PREVIOUS,
    SLI_RECORD_ACTIVE,  /* deepest first: a leaf wins if the new chart cannot keep all */
    SLI_RECORD_FIRED,   /* a timer that has been taken in this stay */
    SLI_RECORD_HISTORY, /* `state` was last left with `target` active; deepest first */
    SLI_RECORD_DEFERRED,
    SLI_RECORD_BUFFERED,
    SLI_RECORD_DELAYED,
    SLI_RECORD_WAITING_ROW,
    SLI_RECORD_WAITING_CHANGE,
    SLI_RECORD_EDITED, /* its chart was edited, and no tick has passed since */
    /* Format 1 lacks the rest. */
    SLI_RECORD_DURATION, /* worked out as its state entered */
    SLI_RECORD_LEFT,     /* `state` was last left `ticks` ago */
    SLI_RECORD_VARIABLE, /* a stopped machine can have this and the next too */
    SLI_RECORD_RANDOM,
    SLI_RECORD_REGION_PREVIOUS, /* the region `state` last left the leaf `target` */
    /* The age of `target` when `state` was last left. Its timers and durations follow it. */
    SLI_RECORD_PAUSED,
    SLI_RECORD_PAUSED_FIRED,
    SLI_RECORD_PAUSED_DURATION,
    SLI_RECORD_TIME_SCALE, /* the time scale as its number, and the remainder as its ticks */
    SLI_RECORD_KINDS
} sli_record_kind;

/* An active state's flags are those of its hold, and this. */
enum { SLI_HOLD_FLAGS = SLI_SAID_READY | SLI_HOLD_TIME_CANCELLED, SLI_HAS_RAISED_DONE = 1 << 2 };

/* The most ticks that a record has. A clock can go on from there without overflow. */
#define SLI_OLDEST_STATE (UINT64_C(1) << 62)

/* What identifies a row among those with its source, event and target. */
typedef struct sli_row_mark {
    sli_row_traits traits;
    uint32_t before[SLI_LIKENESSES], after[SLI_LIKENESSES]; /* how many rows are like it */
    const sling_transition_def *def;                        /* only in a move */
} sli_row_mark;

/* Walks the fields that lie within a payload: those of a chart's event, or those that a save lists.
 */
typedef struct sli_fields {
    const sling_chart *chart; /* NULL for a save */
    sling_event_id event;
    uint32_t payload_size;
    uint32_t name; /* the number of the last */
    sli_decoder saved;
} sli_fields;

static inline sli_fields sli_chart_fields(const sling_chart *chart, sling_event_id event,
                                          uint32_t payload_size)
{
    return (sli_fields){.chart = chart, .event = event, .payload_size = payload_size};
}

/* Returns 0 after the last. */
int sli_next_field(sli_fields *fields, sling_payload_def *field);

typedef struct sli_save_record {
    sli_record_kind kind;
    sli_key state, target;
    sli_key trigger; /* a row's `on` */
    sli_key event;
    uint64_t ticks;  /* a state's age, a duration, or the time that an event has left */
    uint32_t number; /* flags, a kind of duration, or a tag */
    uint32_t payload_size;
    const void *payload;
    uint64_t word; /* a variable's value, or the generator's state */
    /* Both are NULL in formats 1 and 2, where `ticks` and `number` identify a row. */
    const sli_row_mark *mark;
    const sli_fields *fields;
} sli_save_record;

typedef struct sli_consumer {
    void (*consume)(struct sli_consumer *self, const sli_save_record *record);
} sli_consumer;

/* Emits all of a machine's records, up to SLI_RECORD_END. */
void sli_describe(const sli_view *view, sli_time_scale time_scale, sli_consumer *consumer);

/* In format 2, a duration's number is its kind plus this times its row's place. */
enum { SLI_DURATION_KINDS = SLI_UNTIL + 1 };
/* In place of the ticks of a duration that never ends. */
#define SLI_ENDLESS UINT32_MAX

static inline int sli_is_fired(sli_record_kind kind)
{
    return kind == SLI_RECORD_FIRED || kind == SLI_RECORD_PAUSED_FIRED;
}

static inline sli_key sli_event_key(const sling_chart *chart, sling_event_id event)
{
    const char *name = sling_event_name(chart, event);
    return (sli_key){name, name ? 0 : event};
}

static inline sli_key sli_state_key(const sli_node *node)
{
    return (sli_key){node->def->name, node->def->name ? 0 : node->id};
}

/* A history record is laid out as its parent's slots are. This reads and writes it as if they were,
 * for the states below that parent. */
static inline sli_view sli_history_view(const sli_view *view, const sli_node *parent)
{
    sli_view history = *view;
    history.cells += parent->history - (SLI_FIRST_SLOT_CELL + parent->slot);
    return history;
}

#endif
