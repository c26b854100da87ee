/* A recording's record as a line of text. */
#include "../base/text.h"
#include "../engine/view.h"
#include "format.h"

static void write_leaves(sli_text *text, const sling_machine *m)
{
    if (!m)
        return;
    const sli_view view = sli_view_of(m);
    const char *opening = " in ";
    for (uint32_t slot = 0; slot < view.chart->layout.slot_count; slot++) {
        const sli_node *leaf = &view.chart->nodes[sli_active_leaf(&view, slot)];
        if (leaf->id) {
            sli_text_string(text, opening);
            sli_text_name(text, leaf->def->name, leaf->id);
            opening = ", ";
        }
    }
    if (!sling_is_in(m, 0))
        sli_text_string(text, " while stopped");
}

size_t sling_record_format(const sling_record *record, char *text, size_t capacity)
{
    static const char *const words[] = {"attached", "detached", "restored", "moved"};
    sli_text line = sli_text_begin(text, capacity);
    const sling_trace *trace = record ? record->trace : NULL;
    if (!trace)
        return 0;
    if (trace->kind == SLING_RECORD_LOST) {
        sli_text_string(&line, "lost ");
        sli_text_number(&line, record->lost_count);
        sli_text_string(&line, record->lost_count == 1 ? " record" : " records");
    } else if (trace->kind >= SLING_RECORD_ATTACHED && trace->kind <= SLING_RECORD_MOVED) {
        sli_text_string(&line, words[trace->kind - SLING_RECORD_ATTACHED]);
    } else if (trace->kind == SLING_RECORD_TIME_SCALE) {
        const unsigned percent = (unsigned)(sling_time_scale(trace->machine) * 200 + 1) / 2;
        sli_text_format(&line, "time runs at %u%%", percent);
    } else {
        line.length = sling_trace_format(trace, text, capacity);
    }
    if (trace->kind == SLING_TRACE_IGNORED || sli_has_whole_state(trace->kind))
        write_leaves(&line, trace->machine);
    return line.length;
}
