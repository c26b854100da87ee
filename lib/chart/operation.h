/* An operation is one small thing that a transition does. The rules in engine/transition.c list
 * them, and engine/execute.h runs them. */
#ifndef SLI_OPERATION_H
#define SLI_OPERATION_H

#include "stateling.h"

/* The kind of callback that is running, which decides what it may ask for. */
typedef enum sli_stage {
    SLI_AT_REST, /* updates and handlers see a whole configuration */
    SLI_EXITING,
    SLI_ACTING,
    SLI_ENTERING,
    SLI_READING, /* guards and the trace hook */
    SLI_LOADING  /* a move is about to give it its state; it may be freed, but not changed */
} sli_stage;

/* The fields of a sling_call that say whose callback it is, laid out to be copied in one move. */
typedef struct sli_callee {
    void *data;
    sling_state_id state, source;
} sli_callee;

typedef enum sli_operation_kind {
    /* These decide which states are active, so a preview runs them too. */
    SLI_DO_SET,      /* writes `value` to `cell`: an active or previous leaf, or a timer's mark */
    SLI_DO_ACTIVATE, /* the same for the state `value`, and starts its clock and clears its flags */
    SLI_DO_NOTHING,  /* only the callback runs */
    SLI_DO_RECORD_HISTORY,

    /* In these and in the one before, `value` is the state that they work on. */
    SLI_DO_RESCHEDULE, /* the deadlines of its slot have changed */
    SLI_DO_PAUSE_CLOCKS,
    SLI_DO_RESUME_CLOCK, /* from the copy that the state `cell` keeps */
    SLI_DO_NOTE_LEAVING, /* for `since` */
    SLI_DO_DROP_WAITING,
    SLI_DO_COMPLETE, /* a final state raises `done`, or ends the machine */

    /* What these do depends on more than one leaf, so they make a list on demand. */
    SLI_DO_EXIT_REGIONS,
    SLI_DO_RECALL_HISTORY /* `cell` is 1 if the parent has just entered */
} sli_operation_kind;

typedef struct sli_operation {
    sling_action_fn callback; /* runs afterwards; may be NULL */
    sli_callee callee;
    uint32_t cell;
    uint16_t value;
    uint16_t clock;    /* of a state that becomes active */
    uint8_t has_flags; /* whether that state has cells to clear */
    uint8_t kind;
    uint8_t stage; /* of the callback */
} sli_operation;

#endif
