/* Rows have no names, so a save knows one by what it has in common with others. The index lists
 * the rows that a machine keeps something about, once for each kind of likeness. */
#ifndef SLI_ROW_INDEX_H
#define SLI_ROW_INDEX_H

#include "hash.h"

/* Rows are alike only if they have the same source, event and target. Saves hold these values. */
typedef enum sli_likeness {
    SLI_SAME_CONTENT_AND_TIME,
    SLI_SAME_CONTENT,
    SLI_SAME_TIME,
    SLI_SAME_ENDS,
    SLI_LIKENESSES
} sli_likeness;

/* Saves hold these hashes, so they must never change. */
typedef struct sli_row_traits {
    uint32_t content; /* a hash of its flags, `until`, condition and action */
    uint32_t after;
    uint32_t after_expr; /* a hash, or 0 */
    uint32_t times;      /* a hash of the times of the rows with its content, or 0 if it is alone */
} sli_row_traits;

typedef struct sli_row_keys {
    sli_row_traits *traits; /* by row */
    uint64_t *keys;         /* sorted; each is a sli_likeness_key() plus a row's index */
    uint32_t key_count;
} sli_row_keys;

enum { SLI_ROW_KEY_SPAN = 1 << 20 }; /* more than there can be rows */

static inline uint64_t sli_likeness_key(uint32_t source, sling_event_id on, sling_state_id to,
                                        const sli_row_traits *traits, uint32_t likeness)
{
    uint64_t hash = sli_mix(sli_mix(likeness, source), (uint64_t)on << 32 | to);
    if (likeness == SLI_SAME_CONTENT_AND_TIME || likeness == SLI_SAME_CONTENT)
        hash = sli_mix(hash, traits->content);
    if (likeness == SLI_SAME_CONTENT_AND_TIME || likeness == SLI_SAME_TIME)
        hash = sli_mix(hash, (uint64_t)traits->after_expr << 32 | traits->after);
    return (hash >> 21) * SLI_ROW_KEY_SPAN;
}

#endif
