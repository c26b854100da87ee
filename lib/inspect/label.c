#include "label.h"

#include <stdarg.h>

/* Graphviz refuses a line that is some thousands of characters long. */
enum { LONGEST_LINE = 1000 };

void sli_write(sli_writer *w, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    for (const char *at = format; *at; at++) {
        if (*at != '%')
            sli_text_char(&w->text, *at);
        else if (*++at == 's')
            sli_text_string(&w->text, va_arg(values, const char *));
        else if (*at == 'c')
            sli_text_char(&w->text, (char)va_arg(values, int));
        else
            sli_text_number(&w->text, va_arg(values, unsigned));
    }
    va_end(values);
}

void sli_write_character(sli_writer *w, const sli_character *c)
{
    for (size_t i = 0; i < c->size; i++)
        sli_text_char(&w->text, c->text[c->offset + i]);
}

/* Returns the size of the UTF-8 character at `bytes`, or 0 if there is no valid one. */
static size_t decode(const unsigned char *bytes, uint32_t *code)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    *code = bytes[0];
    if (*code < 0x80)
        return 1;
    if (*code < 0xC0 || *code >= 0xF8)
        return 0;
    const size_t size = 2 + (size_t)(*code >= 0xE0) + (size_t)(*code >= 0xF0);
    *code &= 0x7FU >> size;
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3FU);
    }
    const int is_surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    return *code < smallest[size] || *code > 0x10FFFF || is_surrogate ? 0 : size;
}

static int is_printable(uint32_t code)
{
    const int is_control = code < 0x20 || (code >= 0x7F && code < 0xA0);
    const int ends_line = code == 0x2028 || code == 0x2029;
    const int is_barred_from_xml = code == 0xFFFE || code == 0xFFFF;
    return !is_control && !ends_line && !is_barred_from_xml;
}

static void spell_out(sli_writer *w, unsigned char byte)
{
    static const char digits[] = "0123456789abcdef";
    const char spelling[] = {'\\', 'x', digits[byte >> 4], digits[byte & 15], '\0'};
    sli_write_plain(w, byte == '\n' ? "\\n" : spelling);
}

void sli_write_plain(sli_writer *w, const char *text)
{
    sli_character c = {.text = text};
    for (size_t count = 0; text[c.offset]; c.offset += c.size, count++) {
        if (w->line_break && count && count % LONGEST_LINE == 0)
            sli_write(w, "%s", w->line_break);
        c.size = decode((const unsigned char *)text + c.offset, &c.code);
        if (!c.size || !is_printable(c.code)) {
            c.size = 1;
            spell_out(w, (unsigned char)text[c.offset]);
        } else if (w->quote) {
            w->quote(w, &c);
        } else {
            sli_write_character(w, &c);
        }
    }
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

static void write_time_term(sli_writer *w, int *is_first, const char *word, uint32_t ticks)
{
    if (!ticks)
        return;
    open_term(w, is_first, word);
    sli_write(w, " ");
    sli_write_time(w, ticks);
}

static void write_action_term(sli_writer *w, int *is_first, const char *name)
{
    open_term(w, is_first, "/");
    sli_write(w, " ");
    sli_write_plain(w, name && *name ? name : "action");
}

void sli_write_terms(sli_writer *w, const sling_transition_def *row)
{
    int is_first = !sli_has_event(row);
    if (is_first && !row->after && !row->guard)
        open_term(w, &is_first, "always");
    write_time_term(w, &is_first, "after", row->after);
    write_time_term(w, &is_first, "until", row->until);
    if (row->guard) {
        open_term(w, &is_first, "[");
        sli_write_plain(w, row->guard_name && *row->guard_name ? row->guard_name : "guard");
        sli_write_plain(w, "]");
    }
    if (row->action)
        write_action_term(w, &is_first, row->action_name);
    if (row->flags & SLING_DEFER)
        write_action_term(w, &is_first, "defer");
}
