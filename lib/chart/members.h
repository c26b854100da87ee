/* The members of each kind of row. Through these lists a description copies a row's texts and
 * lists, and a recording writes and reads a chart. */
#ifndef SLI_MEMBERS_H
#define SLI_MEMBERS_H

#include "description.h"

typedef enum sli_member_type {
    /* A recording holds these as a number. Callbacks are a bit each, which says that there is one.
     */
    SLI_UNUSED_MEMBER, /* keeps the place of one that was always 0 */
    SLI_UINT32_MEMBER, /* or the bits of a float */
    SLI_SIZE_MEMBER,
    SLI_DOUBLE_MEMBER,
    SLI_ACTION_MEMBER,
    SLI_GUARD_MEMBER,
    SLI_HANDLER_MEMBER,
    SLI_HOST_MEMBER,
    SLI_UPDATES_MEMBER,
    SLI_BATCHES_MEMBER,
    /* These are pointers. A recording holds the bytes that they point to. */
    SLI_TEXT_MEMBER,
    SLI_STATES_MEMBER,
    SLI_TAGS_MEMBER
} sli_member_type;

typedef struct sli_row_member {
    size_t offset;
    sli_member_type type;
} sli_row_member;

typedef struct sli_members {
    const sli_row_member *items;
    size_t count;
} sli_members;

/* Kinds of row. Recordings hold these numbers. */
typedef enum sli_row_kind {
    SLI_OPTIONS_ROW,
    SLI_ROOT_ROW,
    SLI_STATE_ROW,
    SLI_TRANSITION_ROW,
    SLI_EVENT_ROW,
    SLI_VARIABLE_ROW,
    SLI_FUNCTION_ROW,
    SLI_PAYLOAD_ROW,
    SLI_ROW_KINDS
} sli_row_kind;

/* From SLI_STATE_ROW on, they are in the order of a description's tables. */
static inline sli_table_kind sli_table_of(uint64_t kind)
{
    return (sli_table_kind)(kind - SLI_STATE_ROW);
}

sli_members sli_members_of(sli_row_kind kind);

#endif
