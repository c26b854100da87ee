/* A file's SCXML elements as a tree, without what is unknown or has no effect. */
#ifndef SCXML_DOCUMENT_H
#define SCXML_DOCUMENT_H

#include <stateling/scxml.h>

/* Both count from 1; both are 0 for the file as a whole. */
typedef struct position {
    uint32_t line;
    uint32_t column;
    uint32_t file; /* 0, or the number of a part's file */
} position;

#define WHOLE_FILE ((position){0})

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
    ELEMENT_ASSIGN,
    ELEMENT_PARAM,
    ELEMENT_CONTENT,
    ELEMENT_DONEDATA,
    ELEMENT_PART,
    ELEMENT_CUSTOM, /* of another namespace, and bound by the host */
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
    ATTRIBUTE_EVENTEXPR,
    ATTRIBUTE_SENDIDEXPR,
    ATTRIBUTE_NAMELIST,
    ATTRIBUTE_LOCATION,
    ATTRIBUTE_NAME,
    ATTRIBUTE_SRC,
    ATTRIBUTE_BINDING,
    ATTRIBUTE_DATAMODEL,
    ATTRIBUTE_PREFIX,
    /* Those of our own namespace. */
    ATTRIBUTE_SKIP_EXIT,
    ATTRIBUTE_FORCE,
    ATTRIBUTE_FIRST,
    ATTRIBUTE_RESUME,
    ATTRIBUTE_POLL,
    ATTRIBUTE_RETRY,
    ATTRIBUTE_DEFER,
    ATTRIBUTE_SCOPE,
    ATTRIBUTE_AFTER,
    ATTRIBUTE_UNTIL,
    ATTRIBUTE_BLEND,
    ATTRIBUTE_HOLD,
    ATTRIBUTE_HOLD_UNTIL_READY,
    ATTRIBUTE_BUFFER,
    ATTRIBUTE_QUEUE,
    ATTRIBUTE_STORE,
    ATTRIBUTE_CONSTANT,
    ATTRIBUTE_FIELD,
    ATTRIBUTE_LOCAL,
    ATTRIBUTE_ANIM,
    ATTRIBUTE_UPDATE, /* and one for each later phase */
    ATTRIBUTE_NONE = ATTRIBUTE_UPDATE + SLING_MAX_PHASES
} attribute_kind;

typedef struct attribute {
    struct attribute *next;
    const char *name; /* only of a free one */
    const char *value;
    const char *code; /* an expression, with the prefixes that its names have in the chart */
    attribute_kind kind;
} attribute;

/* Expat gives a text in pieces: a line, or what a reference stands for. */
typedef struct text_piece {
    const struct text_piece *before;
    size_t offset;
    position at;
} text_piece;

/* The loaded file, or one copy of a part. */
typedef struct scope {
    const struct scope *outer;  /* NULL for the loaded file */
    const struct element *part; /* the <sling:part> that made this copy */
    struct element *root;
    const char *prefix; /* its own, after those of the outer scopes */
    uint32_t file;
} scope;

typedef struct element {
    struct element *children;
    struct element *next;
    struct element *included; /* the root of a part's copy */
    const scope *scope;
    attribute *attributes;
    /* Those that the file is free to name, last first: a state's or a part's tags, a custom
     * element's all. */
    attribute *free_attributes;
    const char *text;                   /* of a kind that holds text; NULL if it has none */
    const char *code;                   /* a script's text, as for an attribute */
    const sling_scxml_binding *binding; /* of a custom element */
    const text_piece *pieces;           /* of a script's text: the last */
    const char *tag;                    /* its start tag as it is written, if that has attributes */
    position at;
    element_kind kind;
    int state_level;      /* how many states it is in, counting itself */
    uint8_t has_markup;   /* it holds text, but has elements in it, which are left out */
    uint8_t reads_event;  /* one of its own expressions does */
    uint8_t if_depth;     /* how many <if> elements it is in */
    uint8_t is_plain;     /* its cond or script only calls guards or actions */
    uint8_t is_evaluated; /* a log whose expr can be worked out */
} element;

/* These hold a value, which may be any XML. */
static inline int holds_value(element_kind kind)
{
    return kind == ELEMENT_DATA || kind == ELEMENT_ASSIGN || kind == ELEMENT_CONTENT;
}

static inline int is_state_kind(element_kind kind)
{
    return kind >= ELEMENT_STATE && kind <= ELEMENT_HISTORY;
}

static inline attribute *find_attribute(const element *owner, attribute_kind kind)
{
    attribute *found = owner->attributes;
    while (found && found->kind != kind)
        found = found->next;
    return found;
}

/* NULL if it is absent. Values are trimmed, except those of a <log>, and an empty one counts as
 * absent. */
static inline const char *attribute_of(const element *owner, attribute_kind kind)
{
    const attribute *found = find_attribute(owner, kind);
    return found ? found->value : NULL;
}

static inline const char *code_of(const element *owner, attribute_kind kind)
{
    const attribute *found = find_attribute(owner, kind);
    return found ? found->code : NULL;
}

#endif
