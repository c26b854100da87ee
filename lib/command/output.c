#include "output.h"
#include "command.h"

#include <errno.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

void *resize(void *memory, size_t count, size_t size)
{
    void *resized = count < SIZE_MAX / size ? realloc(memory, count ? count * size : 1) : NULL;
    if (!resized) {
        fputs("stateling: error: out of memory\n", stderr);
        exit(STATUS_FAILED);
    }
    return resized;
}

static char *format_text(const char *format, va_list values)
{
    va_list copy;
    va_copy(copy, values);
    const int length = vsnprintf(NULL, 0, format, copy);
    va_end(copy);
    const size_t size = length < 0 ? SIZE_MAX : (size_t)length + 1;
    char *text = resize(NULL, size, 1);
    vsnprintf(text, size, format, values);
    return text;
}

char *new_text(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *text = format_text(format, values);
    va_end(values);
    return text;
}

static int is_control(unsigned char byte)
{
    return (byte < ' ' && byte != '\t') || byte == 0x7F;
}

static void write_line(FILE *stream, const char *format, va_list values)
{
    char *text = format_text(format, values);
    for (const char *at = text; *at;) {
        size_t length = 0;
        while (!is_control((unsigned char)at[length]))
            length++;
        fwrite(at, 1, length, stream);
        at += length;
        if (*at == '\n')
            fputs("\\n", stream);
        else if (*at)
            fprintf(stream, "\\x%02x", (unsigned)*at);
        at += *at != '\0';
    }
    fputc('\n', stream);
    free(text);
}

int output_error(void)
{
    static int cause;
    if (!cause && ferror(stdout))
        cause = errno ? errno : EIO;
    return cause;
}

void print_line(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    write_line(stdout, format, values);
    va_end(values);
    output_error();
}

void complain(const char *format, ...)
{
    fflush(stdout);
    output_error();
    va_list values;
    va_start(values, format);
    write_line(stderr, format, values);
    va_end(values);
}

int usage_error(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *text = format_text(format, values);
    va_end(values);
    complain("stateling: error: %s", text);
    complain("Try 'stateling --help' for usage.");
    free(text);
    return STATUS_USAGE;
}
