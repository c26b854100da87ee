/* Writing into a caller's buffer as snprintf does. */
#ifndef SLI_TEXT_H
#define SLI_TEXT_H

#include "portable.h"
#include "span.h"

#include <stdarg.h>

#if defined(__GNUC__)
#define SLI_VPRINTF(format_at) __attribute__((format(printf, format_at, 0)))
#else
#define SLI_VPRINTF(format_at)
#endif

/* What a machine gives for a text that its chart does not name. variables.h promises it. */
#define SLI_UNKNOWN_TEXT "(unknown text)"

/* The buffer is always terminated; `length` goes on counting past its capacity. */
typedef struct sli_text {
    char *buffer;
    size_t capacity;
    size_t length;
} sli_text;

sli_text sli_text_begin(char *buffer, size_t capacity);
void sli_text_char(sli_text *text, char c);
void sli_text_string(sli_text *text, const char *string);
void sli_text_number(sli_text *text, uint64_t number);
void sli_text_span(sli_text *text, sli_span span);
void sli_text_format(sli_text *text, const char *format, ...) SLI_PRINTF(2);
void sli_text_vformat(sli_text *text, const char *format, va_list values) SLI_VPRINTF(2);

/* If the text did not fit, puts `ending` after as many whole characters as leave space for it. */
void sli_text_end_if_cut(sli_text *text, const char *ending);

enum { SLI_ESCAPE_SIZE = sizeof "\\xff" };

/* The size of the first character of a text that is not empty, if it is safe to show. It is 0 for
 * a control character, a line separator and invalid UTF-8: escape the first byte instead. */
size_t sli_printable_size(sli_span text, uint32_t *code);
/* A byte as C writes it: `\n` or `\x1b`. */
const char *sli_escape_byte(char buffer[SLI_ESCAPE_SIZE], char byte);
/* A user's text, escaped so that it can neither add lines nor control a terminal. */
void sli_text_escaped(sli_text *text, sli_span span);
/* A user's name, escaped, or "#id" where there is none. */
void sli_text_name(sli_text *text, const char *name, uint32_t id);

#endif
