#include "label.h"

/* Graphviz refuses a line that is some thousands of characters long. */
enum { LONGEST_LINE = 1000 };

void sli_write(sli_writer *w, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    sli_text_vformat(&w->text, format, values);
    va_end(values);
}

void sli_write_character(sli_writer *w, const sli_code_point *c)
{
    sli_text_span(&w->text, (sli_span){c->text + c->offset, c->size});
}

/* With `is_source`, each run of white space becomes one space. */
static void write_characters(sli_writer *w, const char *text, int is_source)
{
    const sli_span whole = is_source ? sli_trimmed(sli_span_of(text)) : sli_span_of(text);
    sli_code_point c = {.text = whole.start};
    for (size_t count = 0; c.offset < whole.length; c.offset += c.size, count++) {
        const char *at = whole.start + c.offset;
        if (w->line_break && count && count % LONGEST_LINE == 0)
            sli_write(w, "%s", w->line_break);
        c.size = sli_printable_size(sli_span_after(whole, c.offset), &c.code);
        if (is_source && sli_is_space(*at) && (*at != ' ' || sli_is_space(at[1]))) {
            c.size = (size_t)(sli_skip_spaces(at) - at);
            sli_write(w, " ");
        } else if (!c.size) {
            char buffer[SLI_ESCAPE_SIZE];
            c.size = 1;
            sli_write_plain(w, sli_escape_byte(buffer, *at));
        } else if (w->quote) {
            w->quote(w, &c);
        } else {
            sli_write_character(w, &c);
        }
    }
}

void sli_write_plain(sli_writer *w, const char *text)
{
    write_characters(w, text, 0);
}

void sli_write_source(sli_writer *w, const char *source)
{
    write_characters(w, source, 1);
}

static void write_name(sli_writer *w, const char *name, const char *kind, uint32_t id)
{
    if (name && *name)
        sli_write_plain(w, name);
    else
        sli_write(w, "%s %u", kind, id);
}

void sli_write_state(sli_writer *w, sling_state_id state)
{
    if (state)
        write_name(w, sling_state_name(w->chart, state), "state", state);
    else
        sli_write_plain(w, "any state");
}

void sli_write_time(sli_writer *w, uint32_t ticks)
{
    const uint32_t rate = w->chart->description.options.ticks_per_second;
    const uint64_t thousandfold = (uint64_t)ticks * 1000;
    if (thousandfold % rate) {
        sli_write(w, "%u tick%s", ticks, ticks == 1 ? "" : "s");
    } else if (ticks % rate) {
        sli_text_number(&w->text, thousandfold / rate);
        sli_write(w, " ms");
    } else {
        sli_write(w, "%u s", ticks / rate);
    }
}

void sli_write_event(sli_writer *w, const sling_transition_def *row)
{
    if (row->on)
        write_name(w, sling_event_name(w->chart, row->on), "event", row->on);
    else if (row->flags & SLING_ANY_EVENT)
        sli_write_plain(w, "*");
}

/* Starts a term with `opening`, after a space unless it is the label's first. */
static void open_term(sli_writer *w, int *is_first, const char *opening)
{
    sli_write(w, "%s", *is_first ? "" : " ");
    sli_write_plain(w, opening);
    *is_first = 0;
}

static void write_time_term(sli_writer *w, int *is_first, const char *word, uint32_t ticks,
                            const char *source)
{
    if (!ticks && !source)
        return;
    open_term(w, is_first, word);
    sli_write(w, " ");
    if (source)
        sli_write_source(w, source);
    else
        sli_write_time(w, ticks);
}

/* A source and a callback, either of which may be missing. A name without a callback replaces the
 * source, which a loader may have generated. */
static void write_code(sli_writer *w, const char *source, const char *joint, int has_callback,
                       const char *name, const char *noun)
{
    if (source && (has_callback || !name)) {
        sli_write_source(w, source);
        if (!has_callback)
            return;
        sli_write_plain(w, joint);
    }
    sli_write_plain(w, name ? name : noun);
}

void sli_write_terms(sli_writer *w, const sling_transition_def *row)
{
    int is_first = !sli_has_event(row);
    if (is_first && !sli_has_after(row) && !sli_is_guarded(row))
        open_term(w, &is_first, "always");
    write_time_term(w, &is_first, "after", row->after, row->after_expr);
    write_time_term(w, &is_first, "until", row->until, row->until_expr);
    if (sli_is_guarded(row)) {
        open_term(w, &is_first, "[");
        write_code(w, row->when, ", ", row->guard != NULL, row->guard_name, "guard");
        sli_write_plain(w, "]");
    }
    if (sli_has_action(row) || (row->flags & SLING_DEFER)) {
        open_term(w, &is_first, "/");
        sli_write(w, " ");
        if (sli_has_action(row))
            write_code(w, row->script, "; ", row->action != NULL, row->action_name, "action");
        else
            sli_write_plain(w, "defer");
    }
}
