/* One load in progress. It goes through these stages, and touches the builder only in the last:
 *
 *   bytes -> UTF-8 (encoding.c) -> elements (xml.c) -> named states (tree.c)
 *         -> rows and programs (states.c, transitions.c, content.c) -> the builder (load.c)
 *
 * A stage that finds an error reports it and goes on with what is left, so that one run finds all.
 * Memory that runs out is noted in the arena, and tested between the stages. */
#ifndef SCXML_LOADER_H
#define SCXML_LOADER_H

#include "arena.h"
#include "document.h"
#include "names.h"
#include "program.h"
#include "text.h"

#include <stateling/scxml.h>

enum {
    LONGEST_NAME = 1024, /* bytes in the name of a state, an event or a namespace */
    LONGEST_LABEL = 200  /* bytes of a cond or of content that traces and diagrams get */
};

/* The events that content may queue, and those that it may put in the store. */
typedef struct demand {
    size_t queue;
    size_t store;
} demand;

/* Left on a state by a list of targets that includes it, or a state below it. */
typedef struct target_claim {
    const struct state *target;
    uint32_t list_number;
    int is_whole; /* the target stands for all of this state */
} target_claim;

typedef struct state {
    const element *source;
    sling_state_def *row;
    struct state *parent;                                            /* NULL for the root */
    int has_children;                                                /* history states aside */
    uint32_t numbered_children[ELEMENT_HISTORY - ELEMENT_STATE + 1]; /* by kind */
    uint32_t last_list; /* the number of the last list of targets to name it */
    target_claim claim;
    demand own_demand;   /* of its entry, exit and default */
    demand row_demand;   /* of its busiest transition */
    demand inner_demand; /* of the descendants that can be active together */
} state;

static inline int is_history(const state *self)
{
    return self->source->kind == ELEMENT_HISTORY;
}

typedef struct targets {
    state *const *states;
    const sling_state_id *ids; /* and then 0 */
    size_t count;
} targets;

static inline sling_state_id first_target(targets all)
{
    return all.count ? all.ids[0] : 0;
}

static inline const sling_state_id *other_targets(targets all)
{
    return all.count > 1 ? all.ids + 1 : NULL;
}

typedef struct duration {
    uint32_t ticks;
    uint32_t early; /* the billionths of a tick that were added in rounding up */
} duration;

typedef struct loader {
    sling_scxml_options options;
    sling_options chart_options;
    const char *file;
    arena scratch; /* freed when the load returns */
    arena kept;    /* attached to the builder if it succeeds */

    sling_status status;
    list messages;
    size_t message_counts[SLING_SCXML_ERROR]; /* by severity, from 1 */

    /* What the host binds. */
    name_table guards; /* to sling_scxml_binding, as are the next three */
    name_table actions;
    name_table batches;
    name_table resolved[SLING_SCXML_UPDATE]; /* by use, from 1 */
    name_table tied_states;                  /* to sling_state_id */
    name_table tied_events;                  /* to sling_event_id */
    uint64_t next_state;                     /* the ids for what is not tied */
    uint64_t next_event;

    /* What the file says. */
    const element *root;
    name_table data;    /* ids of <data>, to their elements */
    size_t state_count; /* without the root */
    state *states;      /* the root, then the others in the order of the file */
    sling_state_def *state_rows;
    name_table state_names; /* to state, as is the next */
    name_table made_up_names;
    targets initial;
    uint32_t target_lists;
    list rows;      /* sling_transition_def */
    list row_sites; /* the position of each */
    list events;    /* sling_event_def */
    name_table event_names;
    name_table send_ids;  /* to tags */
    name_table send_tags; /* the same tags, by their bytes */
    demand asked_in_all;
    demand room;

    /* The program being compiled. */
    list code;    /* instruction */
    list delayed; /* sends that are yet to be emitted */
    list label;   /* char: the content in brief */
    uint32_t if_depth;
    demand asked;
} loader;

static inline int out_of_memory(const loader *l)
{
    return l->scratch.failed || l->kept.failed;
}

static inline size_t error_count(const loader *l)
{
    return l->message_counts[SLING_SCXML_ERROR - 1];
}

/* messages.c */

#if defined(__GNUC__)
#define LIKE_PRINTF(text, values) __attribute__((format(printf, text, values)))
#else
#define LIKE_PRINTF(text, values)
#endif

/* Text from the file must go through QUOTE, QUOTE_SPAN or HINT, which shorten and escape it. */
void sli_scxml_error(loader *l, position at, const char *format, ...) LIKE_PRINTF(3, 4);
void sli_scxml_warn(loader *l, position at, const char *format, ...) LIKE_PRINTF(3, 4);
/* An error that gives the load another status than SLING_ERROR_CHART. */
void sli_scxml_fail(loader *l, sling_status status, position at, const char *format, ...)
    LIKE_PRINTF(4, 5);
/* Passes the messages to the host, and returns the load's status. */
sling_status sli_scxml_deliver(loader *l);
/* Passes on an error of the load as a whole, at once and without taking memory. */
void sli_scxml_report_now(const loader *l, const char *text);

enum { QUOTE_SIZE = 320 };
const char *sli_scxml_quote(char buffer[QUOTE_SIZE], span text);
const char *sli_scxml_hint(char buffer[QUOTE_SIZE], span suggestion, const char *otherwise);
#define QUOTE_SPAN(text) sli_scxml_quote((char[QUOTE_SIZE]){0}, text)
#define QUOTE(text) QUOTE_SPAN(span_of(text))
/* `did you mean "suggestion"?`, or the other advice if there is none. */
#define HINT(suggestion, otherwise) sli_scxml_hint((char[QUOTE_SIZE]){0}, suggestion, otherwise)

/* encoding.c */

/* The file as UTF-8 without a byte order mark or an XML declaration, but with every other character
 * in its line and column. The start is NULL if the file cannot be read. */
span sli_scxml_decode(loader *l, span bytes);

/* xml.c */

/* Sets `root`, `state_count` and `data`. `root` stays NULL unless the XML was read to its end. */
void sli_scxml_parse(loader *l, span text);

/* grammar.c */

const char *sli_scxml_element_name(element_kind kind);
const char *sli_scxml_attribute_name(attribute_kind kind);
int sli_scxml_is_element(span name);
/* These report a name that does not belong where it is, and then give the kind that was probably
 * meant, or none. The second also gives none for an attribute that has no effect. */
element_kind sli_scxml_element_kind(loader *l, position at, span name, element_kind parent);
attribute_kind sli_scxml_attribute_kind(loader *l, const element *owner, span name, int is_ours);

/* values.c: each gives zero for an attribute that is absent, or wrong and reported. */

duration sli_scxml_duration(loader *l, const element *owner, attribute_kind kind);
/* 1 or 2, for the first or the second of the only two values. */
int sli_scxml_choice(loader *l, const element *owner, attribute_kind kind, const char *first,
                     const char *second);
/* `flag` if the attribute is true. */
uint32_t sli_scxml_flag(loader *l, const element *owner, attribute_kind kind, uint32_t flag);
uint32_t sli_scxml_count(loader *l, const element *owner, attribute_kind kind, uint32_t most);
/* Reports a name that is too long or has white space. */
int sli_scxml_check_name(loader *l, const element *owner, const char *what, span name);

/* bindings.c */

/* Copies a struct of the host's. Returns 0 if it is too short, or sets members that we lack. */
int sli_scxml_read_struct(void *to, size_t size, const void *from, size_t from_size);
void sli_scxml_read_bindings(loader *l);
/* The binding for a guard or an action; or NULL, after an error. */
const sling_scxml_binding *sli_scxml_callback(loader *l, position at, uint32_t use, span name);
void sli_scxml_bind_update(loader *l, position at, span name, size_t phase, state_code *code);
/* Takes the id that `next_state` or `next_event` holds. */
uint32_t sli_scxml_new_id(loader *l, uint64_t *next);

/* tree.c */

/* Sets `states`, and each one's name, id, kind and parent. */
void sli_scxml_declare_states(loader *l);

/* states.c */

/* Compiles all that a state's element holds, but for its child states. */
void sli_scxml_define_state(loader *l, state *self);

/* targets.c */

/* The state of this name; or NULL, after an error. */
state *sli_scxml_state(loader *l, position at, span name);
/* The states that an attribute lists and that can be active together; the others are reported. */
targets sli_scxml_targets(loader *l, const element *owner, attribute_kind kind);

/* transitions.c */

void sli_scxml_add_transition(loader *l, state *from, const element *source);

/* events.c */

void sli_scxml_add_tied_events(loader *l);
/* The id for an event that the chart raises or sends, or that one of its transitions waits for. */
sling_event_id sli_scxml_sent_event(loader *l, position at, span name);
sling_event_id sli_scxml_awaited_event(loader *l, position at, span name);
sling_event_id sli_scxml_done_event(loader *l, const state *finished);
/* The tag for a send's id. */
uint32_t sli_scxml_tag(loader *l, const element *user, const char *id);
/* Warns of transitions and cancels that seem to wait for nothing. */
void sli_scxml_check_events(loader *l);

/* code.c: a program is emitted piece by piece, and then finished. */

void sli_scxml_emit(loader *l, instruction step);
/* Emits a jump, and adds it to `*chain`, the jumps that are to land together. It starts at 0. */
void sli_scxml_emit_jump(loader *l, operation op, uint32_t *chain);
/* Makes the chain's jumps go to what is emitted next. */
void sli_scxml_land(loader *l, uint32_t chain);
/* The program, in kept memory; NULL if nothing was emitted. */
const instruction *sli_scxml_finish(loader *l);

/* expression.c */

/* Emits the test of an element's `cond`. */
void sli_scxml_emit_condition(loader *l, const element *owner);
/* Emits the calls of a script. */
void sli_scxml_emit_script(loader *l, const element *script);

/* content.c */

/* The program for an element's executable content, or for that of all its children of one kind. It
 * leaves a summary in `label`, and adds to `asked`. */
const instruction *sli_scxml_content(loader *l, const element *owner);
const instruction *sli_scxml_handlers(loader *l, const element *owner, element_kind kind);
void sli_scxml_add_label(loader *l, const char *verb, span name);

/* room.c */

/* Takes what `asked` has counted, and raises `*most` to it. */
void sli_scxml_charge(loader *l, demand *most);
/* How long the queue and the store must be. */
demand sli_scxml_room(loader *l);

#endif
