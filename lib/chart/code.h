/* A chart's expressions and statements, compiled, and the names that they use. All is plain data.
 *
 * A program works on a stack of values. Jumps only go forward, so every program ends. Parts that
 * are constant have been worked out, and a comparison has its constant second. So a condition such
 * as `0 < speed` or `hp <= LOW / 2` is exactly three instructions: SLI_OP_FIELD or SLI_OP_OWNED,
 * SLI_OP_PUSH, and the comparison. */
#ifndef SLI_CODE_H
#define SLI_CODE_H

#include "../base/lookup.h"
#include "value.h"

typedef enum sli_opcode {
    /* These push a value. */
    SLI_OP_PUSH,       /* `value` */
    SLI_OP_OWNED,      /* the machine's word `operand` */
    SLI_OP_FIELD,      /* the `type` at the offset `operand` in the character */
    SLI_OP_PAYLOAD,    /* the payload's field whose name has the number `operand` */
    SLI_OP_PUSH_FOR,   /* `value`, as a float if that field of the payload is one */
    SLI_OP_EVENT_NAME, /* or undefined */
    SLI_OP_IN,         /* for this and the next two, `operand` is a state's index */
    SLI_OP_TIME_IN,
    SLI_OP_SINCE,
    SLI_OP_RANDOM,

    /* These replace the top value. */
    SLI_OP_NOT,
    SLI_OP_TYPEOF,
    SLI_OP_TO_NUMBER,
    SLI_OP_NEGATE,
    SLI_OP_ABS,
    SLI_OP_SIGN,
    SLI_OP_FLOOR,
    SLI_OP_CEIL,
    SLI_OP_ROUND,
    SLI_OP_TRUNC,
    SLI_OP_FROUND,
    SLI_OP_SQRT,

    /* These replace the top two values with one. */
    SLI_OP_LESS,
    SLI_OP_LESS_OR_EQUAL,
    SLI_OP_GREATER,
    SLI_OP_GREATER_OR_EQUAL,
    SLI_OP_EQUAL,
    SLI_OP_NOT_EQUAL,
    SLI_OP_SAME, /* === */
    SLI_OP_NOT_SAME,
    SLI_OP_ADD,  /* fails if either is a text */
    SLI_OP_JOIN, /* the whole of ECMAScript's `+` */
    SLI_OP_SUBTRACT,
    SLI_OP_MULTIPLY,
    SLI_OP_DIVIDE,
    SLI_OP_REMAINDER,
    SLI_OP_MIN,
    SLI_OP_MAX,
    SLI_OP_POWER, /* the second is a whole number, and not negative */

    /* These can skip the next `operand` instructions. */
    SLI_OP_JUMP,
    SLI_OP_JUMP_UNLESS, /* pops a value, and skips if that is false */
    SLI_OP_AND,         /* skips if the top value is false, and otherwise pops it */
    SLI_OP_OR,          /* skips if the top value is true, and otherwise pops it */

    SLI_OP_POP,
    SLI_OP_ASSIGN, /* the top value, which stays, to the variable whose index is `operand` */
    SLI_OP_CALL,   /* replaces `count` values with the result of the function row `operand` */
    /* Replaces `count` values with undefined. They are the numbers of sli_send_argument, and then
     * the number of a name and a value for each field. `operand` is a sli_send_kind. */
    SLI_OP_SEND,
    SLI_OP_CONVERT /* the top value, to the number for the sli_send_argument `operand` */
} sli_opcode;

typedef enum sli_send_kind {
    SLI_SEND_RAISED,
    SLI_SEND_DELAYED,
    SLI_SEND_BUFFERED,
    SLI_SEND_CANCEL
} sli_send_kind;

/* One that a send does not have is 0. */
typedef enum sli_send_argument {
    SLI_EVENT_ARGUMENT,
    SLI_TICKS_ARGUMENT,
    SLI_TAG_ARGUMENT,
    SLI_SEND_ARGUMENTS
} sli_send_argument;

typedef struct sli_instruction {
    uint8_t op;
    uint8_t type;   /* of the variable or constant that it pushes */
    uint16_t count; /* of a call's arguments; or that variable's index */
    uint32_t operand;
    sli_value value;
} sli_instruction;

/* Something that an expression reads, for saying why it came out as it did. */
typedef struct sli_input {
    sli_span name;
    sli_instruction load;
} sli_input;

typedef struct sli_program {
    const sli_instruction *instructions;
    const sli_input *inputs; /* of a condition */
    uint32_t length, input_count;
    uint32_t stack_size;
    uint8_t joins; /* it has an SLI_OP_JOIN, and so needs a buffer */
} sli_program;

/* Whether a program, which may be NULL, has this instruction. */
static inline int sli_program_has(const sli_program *program, sli_opcode op)
{
    for (uint32_t i = 0; program && i < program->length; i++)
        if (program->instructions[i].op == op)
            return 1;
    return 0;
}

typedef enum sli_duration_kind { SLI_HOLD, SLI_AFTER, SLI_UNTIL } sli_duration_kind;

/* A time that is worked out as a state enters. It is kept in two cells, which entering clears. */
typedef struct sli_duration {
    const sli_program *program;
    const struct sli_row *row; /* NULL for a hold */
    sli_duration_kind kind;
    uint32_t cell;
} sli_duration;

enum { SLI_DURATION_CELLS = 2 };

typedef struct sli_state_code {
    const sli_program *enter, *exit, *initial; /* or NULL */
    const sli_duration *durations;
    uint32_t duration_count;
    uint32_t first_variable; /* of those whose `initial` runs when it enters, or 0 */
    /* For `since`: a cell that says whether it has been left, and a word that says when; or 0. */
    uint32_t left_cell, left_word;
} sli_state_code;

typedef struct sli_variable {
    sling_variable_def def;     /* with its id filled in */
    sli_value value;            /* a constant's; or what an owned one has as the machine starts */
    const sli_program *initial; /* runs after that, or when its state enters; or NULL */
    uint32_t word;              /* of an owned one */
    uint32_t next;              /* the next whose `initial` runs at the same moment, or 0 */
    uint8_t is_read;            /* by any expression; or by the game, if it is an assigned field */
    uint8_t has_value;          /* while constants are worked out, in order */
} sli_variable;

typedef struct sli_known_text {
    sli_value value; /* its bytes are the key in a table of texts */
    sli_value number;
    const char *text;
} sli_known_text;

enum { SLI_PAYLOAD_KEY_BITS = 20 };

typedef struct sli_symbols {
    sli_variable *variables; /* from index 1 */
    uint32_t variable_count, owned_count, since_count;
    sli_ids variable_ids;
    sli_names variable_names;
    sli_names function_names; /* to a row's number plus 1 */
    sli_names guard_names;    /* likewise, for the rows with a guard, which are not in that */
    sli_names payload_names;  /* to a number from 1; `_event.data` itself has the empty name */
    sli_names texts;          /* to a sli_known_text */
    uint64_t *payload_keys;   /* an event's index, a name's number and a row's, sorted */
    uint32_t *owned;          /* indices */
    uint32_t *since_states;
    uint8_t has_durations, draws;
} sli_symbols;

static inline int sli_is_owned(const sli_variable *variable)
{
    return !(variable->def.flags & (SLING_FIELD | SLING_CONSTANT));
}

static inline int sli_is_comparison(uint32_t op)
{
    return op >= SLI_OP_LESS && op <= SLI_OP_NOT_SAME;
}

/* In a struct or a payload. */
static inline size_t sli_type_size(uint32_t type)
{
    static const uint8_t sizes[] = {
        [SLING_ANY] = 8,    [SLING_DOUBLE] = 8, [SLING_BOOL] = 1,   [SLING_TEXT] = 8,
        [SLING_FLOAT] = 4,  [SLING_INT8] = 1,   [SLING_UINT8] = 1,  [SLING_INT16] = 2,
        [SLING_UINT16] = 2, [SLING_INT32] = 4,  [SLING_UINT32] = 4, [SLING_INT64] = 8};
    return sizes[type];
}

/* NULL if the chart has no such variable. */
const sli_variable *sli_find_variable(const sling_chart *chart, sling_variable_id id);
/* The field that this event or its nearest family has, by the number of its name; or NULL. */
const sling_payload_def *sli_find_payload(const sling_chart *chart, sling_event_id event,
                                          uint32_t name);

#endif
