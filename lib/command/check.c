/* `stateling check` */
#include "chart_file.h"
#include "command.h"
#include "output.h"

#include <inttypes.h>
#include <stdlib.h>

static void warn(const sling_finding *finding, void *context)
{
    const chart_file *file = context;
    const int is_row = finding->row != SLING_NO_ROW;
    const place at =
        is_row ? place_of_row(file, finding->row) : place_of_state(file, finding->state);
    const place other = place_of_row(file, finding->other_row);

    const size_t size = sling_finding_format(finding, NULL, 0) + 1;
    char *text = resize(NULL, size, 1);
    sling_finding_format(finding, text, size);
    if (is_row) {
        char *longer = new_text("%s (line %" PRIu32 ")", text, other.line);
        free(text);
        text = longer;
    }
    complain_at(file, at, "warning", text);
    free(text);
}

static int check_chart(chart_file *file)
{
    const sling_status status = sling_check(file->chart, NULL, 0, warn, file);
    if (status != SLING_OK)
        complain_at(file, (place){0, 0}, "error", sling_status_message(status));
    return status == SLING_OK;
}

int check_command(const arguments *args)
{
    int status = STATUS_OK;
    for (size_t i = 0; i < args->operand_count; i++) {
        chart_file file;
        if (!open_chart_file(&file, args->operands[i], NULL) || !check_chart(&file))
            status = STATUS_FAILED;
        close_chart_file(&file);
    }
    return status;
}
