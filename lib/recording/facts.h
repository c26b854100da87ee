/* What a recording knows of a character: a list of facts, which can be copied and written without
 * the chart. It has a place for each clock, then for each variable, then for each state that
 * `since` names, and then one for the time scale. */
#ifndef SLI_FACTS_H
#define SLI_FACTS_H

#include "../engine/view.h"

/* Recordings hold these numbers. */
typedef enum sli_fact_kind {
    SLI_NO_FACT,
    SLI_ACTIVE_FACT,   /* the state `id` is active, and entered at the tick `value` */
    SLI_VARIABLE_FACT, /* the variable `id` has this value */
    SLI_LEFT_FACT,     /* the state `id` was last left at the tick `value` */
    SLI_SCALE_FACT     /* the time scale is `value` parts of SLI_FULL_SPEED */
} sli_fact_kind;

typedef struct sli_fact {
    uint32_t kind, id;
    uint64_t value;
} sli_fact;

static inline uint32_t sli_fact_count(const sling_chart *chart)
{
    return chart->layout.clock_count + chart->symbols.variable_count + chart->symbols.since_count +
           1;
}

/* A fact's value as a recording holds it, for a character at `ticks`. Coding that again gives the
 * value back. */
uint64_t sli_coded_value(sli_fact fact, uint64_t ticks);

/* SLI_NONE if the chart has no place for such a fact. */
uint32_t sli_place_of(const sling_chart *chart, uint32_t kind, uint32_t id);

/* These read a machine. Constants, and states that have not been left, give no fact. */
sli_fact sli_active_fact(const sli_view *view, uint32_t state);
sli_fact sli_variable_fact(const sling_machine *m, uint32_t index);
sli_fact sli_left_fact(const sli_view *view, uint32_t index);

/* Puts a new machine of a rebuilt chart in the state that the facts describe at `ticks`, and then
 * advances its clock by `passed` of the recorder's ticks. */
void sli_apply_facts(sling_machine *m, const sli_fact *facts, uint64_t ticks, uint64_t passed);

#endif
