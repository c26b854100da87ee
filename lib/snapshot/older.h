/* What only saves in formats 1 and 2 need. */
#ifndef SLI_OLDER_H
#define SLI_OLDER_H

#include "mapping.h"

/* Whether those formats gave this chart that fingerprint. */
int sli_has_older_fingerprint(const sling_chart *chart, uint32_t fingerprint);

/* As sli_map_row(), for a record without a mark. */
const sli_row *sli_map_older_row(const sli_mapping *mapping, uint32_t source, sling_event_id on,
                                 sling_state_id to, const sli_save_record *record);

#endif
