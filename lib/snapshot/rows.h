/* How a record names a row, and which row of an edited chart that is. */
#ifndef SLI_SAVED_ROWS_H
#define SLI_SAVED_ROWS_H

#include "mapping.h"

/* Needs a row that is in the chart's index. */
sli_row_mark sli_mark_row(const sling_chart *chart, const sli_row *row);

/* The row of `source` that a record names; NULL if it is gone, or if it could be one of several. */
const sli_row *sli_map_row(const sli_mapping *mapping, uint32_t source,
                           const sli_save_record *record);

#endif
