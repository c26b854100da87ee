/* Attribute values that are times, numbers, choices and names. Each function gives zero for an
 * attribute that is absent, or wrong and reported. */
#ifndef SCXML_VALUES_H
#define SCXML_VALUES_H

#include "../base/duration.h"
#include "loader.h"

/* The attribute, if it is an expression that gives a time and not a time itself; or NULL. */
const char *sli_scxml_computed_time(const element *owner, attribute_kind kind);
/* These two are for one that is not computed. The first gives it without any quotes. */
sli_span sli_scxml_written_time(const element *owner, attribute_kind kind);
sli_time sli_scxml_duration(loader *l, const element *owner, attribute_kind kind);
/* That time, not rounded to ticks. */
float sli_scxml_seconds(loader *l, const element *owner, attribute_kind kind);
/* For one that may be either. It sets `*source` to the expression, or NULL. */
uint32_t sli_scxml_ticks(loader *l, const element *owner, attribute_kind kind, const char **source);
const char *sli_scxml_required(loader *l, const element *owner, attribute_kind kind);
void sli_scxml_refuse_both(loader *l, const element *owner, attribute_kind one,
                           attribute_kind other);
/* 1 or 2, for the first or the second of the only two values. */
int sli_scxml_choice(loader *l, const element *owner, attribute_kind kind, const char *first,
                     const char *second);
/* `flag` if the attribute is true. */
uint32_t sli_scxml_flag(loader *l, const element *owner, attribute_kind kind, uint32_t flag);
uint32_t sli_scxml_count(loader *l, const element *owner, attribute_kind kind, uint32_t most);
void sli_scxml_report_duplicate(loader *l, const char *what, const char *id, const element *first,
                                const element *second);
/* Reports a name that is too long or has white space. */
int sli_scxml_check_name(loader *l, const element *owner, const char *what, sli_span name);

#endif
