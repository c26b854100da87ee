/* The evaluator. It does not allocate or recurse, and its stack is sized by the program. */
#ifndef SLI_EVALUATE_H
#define SLI_EVALUATE_H

#include "convert.h"

/* Why a program has stopped early. */
typedef enum sli_failure {
    SLI_NO_FAILURE,
    SLI_MACHINE_FREED, /* by a callback; the chart may be gone too */
    SLI_FIELD_MISSING,
    SLI_NAN_FOR_INTEGER,
    SLI_NOT_A_TEXT,
    SLI_OBJECT_AS_NUMBER,
    SLI_FIELD_FAILED,
    SLI_TEXT_UNKNOWN,
    SLI_TEXTS_JOINED,
    SLI_FUNCTION_FAILED,
    SLI_NOT_AN_EVENT,
    SLI_NOT_AN_ID,
    SLI_NO_SUCH_FIELD,
    SLI_TIME_IS_NAN,
    SLI_NOT_A_TIME,
    SLI_TIME_TOO_LONG
} sli_failure;

/* What `_event.data` itself is for an event that a script sends with fields. */
#define SLI_OBJECT_TEXT "[object Object]"

/* An event that a script sends to its own machine, or the tag that it cancels. */
typedef struct sli_script_send {
    sli_send_kind kind;
    sling_event_id event;
    uint32_t ticks, tag, size;
    const void *payload;
} sli_script_send;

/* The machine that a program runs on. */
typedef struct sli_context {
    const sling_chart *chart;
    sli_cell *cells;
    sli_word *words;
    uint64_t now;
    sling_call *call; /* host functions are not called if it has no machine */

    void (*on_assign)(sling_call *call, const sli_variable *variable); /* may be NULL */
    void (*on_send)(sling_call *call, const sli_script_send *send);    /* statements need it */
    const sli_names *more_texts; /* of a program that is not the chart's; or NULL */
    sli_text *joined;            /* the evaluator's */

    sli_failure failure; /* the first; clear it to run another program */
    const char *culprit; /* the name of the field, variable or function, or NULL */
    const char *reason;  /* that a function or a field gave, or NULL */
} sli_context;

/* Gives an expression's value; or undefined, for statements and after a failure. */
sli_value sli_evaluate(sli_context *context, const sli_program *program);

/* For a value that sli_evaluate() gave: a field that the event lacks becomes plain undefined. */
static inline sli_value sli_plain(sli_value value)
{
    return (value & ~SLI_LOW_BITS) == SLI_UNDEFINED ? SLI_UNDEFINED : value;
}

sli_value sli_read_variable(const sli_context *context, const sli_variable *variable);
/* Needs one that is not constant. A value that does not fit its type is a failure. */
void sli_assign(sli_context *context, const sli_variable *variable, sli_value value);

/* Makes a value one that `name`, of this type, can hold. Returns 0 after a failure. */
int sli_fit(sli_context *context, uint32_t type, const char *name, sli_value *value);
/* Notes a failure, unless there is one already, and gives undefined. */
sli_value sli_fail_with(sli_context *context, sli_failure failure, const char *culprit);

/* SLI_OP_CONVERT and SLI_OP_SEND. `text` is what the value says, if it is a text that is known. */
sli_value sli_convert_argument(sli_context *context, uint32_t argument, sli_value value,
                               const char *text);
void sli_run_send(sli_context *context, const sli_instruction *at, const sli_value *values);

/* A value as ticks. Only Infinity is SLING_NEVER with no failure. */
uint64_t sli_to_ticks(sli_context *context, sli_value milliseconds);

/* Needs a failure other than SLI_MACHINE_FREED. Writes its cause, and how to fix it. */
void sli_explain_failure(sli_text *text, const sli_context *context);
/* Writes a value for a person to read: a text is quoted and escaped. */
void sli_show_value(sli_text *text, const sling_chart *chart, sli_value value);
/* Writes a source on one line. */
void sli_show_source(sli_text *text, sli_span source);
/* Writes what a condition reads, such as `hp is 3, In('Air') is false`, with `opening` before it if
 * there is any. */
void sli_explain(sli_text *text, const char *opening, sli_context *context,
                 const sli_program *condition);

#endif
