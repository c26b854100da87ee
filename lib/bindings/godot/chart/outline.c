#include "outline.h"
#include "../../../base/text.h"
#include "options.h"

/* Takes the text and the key. */
static gd_value entry_for(const definition *source, gd_value text, gd_value key)
{
    const gd_value place = GD_CALL(&source->places, "get", key, gd_new(GD_DICTIONARY));
    const gd_value entry = gd_call(&place, "duplicate");
    gd_drop(place);
    gd_put(&entry, "text", text);
    return entry;
}

static void write_time(sli_text *text, const char *word, uint32_t ticks, const char *expression)
{
    if (expression)
        sli_text_format(text, "%s %s ", word, expression);
    else if (ticks)
        sli_text_format(text, "%s %u ms ", word, (unsigned)ticks);
}

static gd_value text_of_row(const sling_chart *chart, const sling_transition_def *row)
{
    char buffer[GD_MESSAGE_SIZE];
    sli_text text = sli_text_begin(buffer, sizeof buffer);
    if (row->to)
        sli_text_format(&text, "%s", sling_state_name(chart, row->to));
    else
        sli_text_string(&text, row->flags & SLING_DEFER ? "(defer)" : "(stay)");
    for (const sling_state_id *other = row->also_to; other && *other; other++)
        sli_text_format(&text, ", %s", sling_state_name(chart, *other));
    sli_text_string(&text, "   ");
    if (row->on || (row->flags & SLING_ANY_EVENT))
        sli_text_format(&text, "on %s ", row->on ? sling_event_name(chart, row->on) : "*");
    write_time(&text, "after", row->after, row->after_expr);
    write_time(&text, "until", row->until, row->until_expr);
    if (row->guard_name || row->when)
        sli_text_format(&text, "if %s", row->guard_name ? row->guard_name : row->when);
    sli_text_end_if_cut(&text, "...");
    const gd_value whole = gd_string(buffer);
    const gd_value trimmed = gd_call(&whole, "strip_edges");
    gd_drop(whole);
    return trimmed;
}

/* `rows` has an Array for each state, by id. */
static gd_value state_entry(const definition *source, sling_state_id state, const gd_value *rows)
{
    sling_state_def row = {0};
    sling_chart_state(source->chart, state, &row, sizeof row);
    const gd_value entry = entry_for(source, gd_string(state ? row.name : ""), STATE_KEY(state));
    gd_put(&entry, "parent", gd_string(sling_state_name(source->chart, row.parent)));
    gd_put(&entry, "kind", gd_string(KIND_NAMES[row.kind]));
    gd_put(&entry, "rows", gd_copy(&rows[state]));
    return entry;
}

gd_value outline_of(const definition *source)
{
    const size_t count = source->states.names.count + 1;
    gd_value *rows = gd_allocate(count, sizeof *rows);
    for (size_t i = 0; i < count; i++)
        rows[i] = gd_new(GD_ARRAY);
    sling_transition_def row;
    for (size_t i = 0; sling_chart_transition(source->chart, i, &row, sizeof row) == SLING_OK; i++)
        GD_DO(&rows[row.from], "append",
              entry_for(source, text_of_row(source->chart, &row), ROW_KEY(i)));

    sling_state_id *order = gd_allocate(count, sizeof *order);
    sling_chart_states(source->chart, order + 1, count - 1);
    const gd_value outline = gd_new(GD_ARRAY);
    for (size_t i = 0; i < count; i++)
        GD_DO(&outline, "append", state_entry(source, order[i], rows));
    gd_release(order);
    gd_drop_all(rows, count);
    gd_release(rows);
    return outline;
}
