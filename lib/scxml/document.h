/* A file's SCXML elements as a tree, with everything foreign or unknown left out. */
#ifndef SCXML_DOCUMENT_H
#define SCXML_DOCUMENT_H

#include <stateling/types.h>

/* Both count from 1; both are 0 for the file as a whole. */
typedef struct position {
    uint32_t line;
    uint32_t column;
} position;

#define WHOLE_FILE ((position){0, 0})

typedef enum element_kind {
    ELEMENT_SCXML,
    ELEMENT_STATE,
    ELEMENT_PARALLEL,
    ELEMENT_FINAL,
    ELEMENT_HISTORY,
    ELEMENT_INITIAL,
    ELEMENT_TRANSITION,
    ELEMENT_ONENTRY,
    ELEMENT_ONEXIT,
    ELEMENT_RAISE,
    ELEMENT_SEND,
    ELEMENT_CANCEL,
    ELEMENT_LOG,
    ELEMENT_SCRIPT,
    ELEMENT_IF,
    ELEMENT_ELSEIF,
    ELEMENT_ELSE,
    ELEMENT_DATAMODEL,
    ELEMENT_DATA,
    ELEMENT_NONE
} element_kind;

typedef enum attribute_kind {
    ATTRIBUTE_ID,
    ATTRIBUTE_INITIAL,
    ATTRIBUTE_EVENT,
    ATTRIBUTE_COND,
    ATTRIBUTE_TARGET,
    ATTRIBUTE_TYPE,
    ATTRIBUTE_LABEL,
    ATTRIBUTE_EXPR,
    ATTRIBUTE_DELAY,
    ATTRIBUTE_DELAYEXPR,
    ATTRIBUTE_SENDID,
    ATTRIBUTE_COMPUTED, /* refused, but it stands for the event or sendid, so that is not missed */
    /* Those of our own namespace. */
    ATTRIBUTE_SKIP_EXIT,
    ATTRIBUTE_FORCE,
    ATTRIBUTE_DEFER,
    ATTRIBUTE_SCOPE,
    ATTRIBUTE_AFTER,
    ATTRIBUTE_UNTIL,
    ATTRIBUTE_HOLD,
    ATTRIBUTE_HOLD_UNTIL_READY,
    ATTRIBUTE_BUFFER,
    ATTRIBUTE_QUEUE,
    ATTRIBUTE_STORE,
    ATTRIBUTE_UPDATE, /* and one for each later phase */
    ATTRIBUTE_NONE = ATTRIBUTE_UPDATE + SLING_MAX_PHASES
} attribute_kind;

typedef struct attribute {
    const struct attribute *next;
    const char *value;
    attribute_kind kind;
} attribute;

typedef struct element {
    const struct element *children;
    const struct element *next;
    const attribute *attributes;
    const char *text; /* of a script; NULL if it has none */
    position at;
    element_kind kind;
} element;

static inline int is_state_kind(element_kind kind)
{
    return kind >= ELEMENT_STATE && kind <= ELEMENT_HISTORY;
}

/* NULL if it is absent. But for a log's, values are trimmed, and an empty one counts as absent. */
static inline const char *attribute_of(const element *owner, attribute_kind kind)
{
    const attribute *found = owner->attributes;
    while (found && found->kind != kind)
        found = found->next;
    return found ? found->value : NULL;
}

#endif
