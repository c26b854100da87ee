#include "convert.h"
#include "../../../base/text.h"
#include "../gd/engine.h"

int fits_variable(const gd_value *value)
{
    return gd_is_number(value) || gd_is_text(value) || gd_type_of(value) == GD_BOOL;
}

gd_value to_variant(const sling_value *value)
{
    switch (value->type) {
    case SLING_DOUBLE:
        return gd_float(value->number);
    case SLING_BOOL:
        return gd_bool(value->number != 0);
    case SLING_TEXT:
        /* An edit may have taken a variable's text out of the chart. */
        return strcmp(value->text, SLI_UNKNOWN_TEXT) != 0 ? gd_string(value->text) : GD_NULL;
    default:
        return GD_NULL;
    }
}

/* JSON's texts and bools are ECMAScript's, so a user's text stays a text. */
void set_first_value(sli_arena *texts, sling_variable_def *row, const gd_value *value)
{
    const int is_number = gd_is_number(value);
    row->value = is_number ? gd_number(value) : 0;
    row->initial =
        is_number ? NULL : gd_take_text(texts, GD_STATIC("JSON", "stringify", gd_copy(value)));
}

uint32_t to_ticks(double seconds)
{
    const double ticks = (seconds * TICKS_PER_SECOND) + 0.5;
    if (!(seconds > 0))
        return 0;
    if (ticks >= UINT32_MAX)
        return UINT32_MAX;
    return ticks < 1 ? 1 : (uint32_t)ticks;
}
