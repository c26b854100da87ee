/* Reads a whole file into memory. */
#include "xml.h"

#include <errno.h>
#include <stdio.h>

#ifdef _WIN32
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <windows.h>
#endif

#ifdef _MSC_VER
#pragma warning(disable : 4996) /* fopen and strerror are standard C */
#endif

enum { FIRST_READ = 4096 };

static FILE *open_file(loader *l, const char *path)
{
#ifdef _WIN32
    /* A path that is not UTF-8 goes to fopen(), which reads it in the system's code page. */
    const size_t size = strlen(path) + 1;
    wchar_t *wide = sli_arena_take(&l->scratch, size, sizeof *wide);
    if (wide && MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, (int)size))
        return _wfopen(wide, L"rb");
#else
    (void)l;
#endif
    return fopen(path, "rb");
}

/* A pipe does not tell its size, and a file may grow as it is read. So this reads to the end. */
static sli_span read_stream(loader *l, FILE *stream)
{
    const long told = fseek(stream, 0, SEEK_END) == 0 ? ftell(stream) : -1;
    if (told >= 0 && fseek(stream, 0, SEEK_SET) != 0)
        return (sli_span){0};
    /* A folder opens too, and may tell any size, but has no first byte. */
    const int first = getc(stream);
    if (first == EOF)
        return (sli_span){ferror(stream) ? NULL : "", 0};
    ungetc(first, stream);

    sli_span bytes = {"", 0};
    size_t capacity = told > 0 ? (size_t)told + 1 : FIRST_READ;
    while (told <= SLING_SCXML_MAX_BYTES && bytes.length <= SLING_SCXML_MAX_BYTES) {
        char *larger = sli_arena_take(&l->scratch, capacity, 1);
        if (!larger)
            return (sli_span){0};
        bytes.start = memcpy(larger, bytes.start, bytes.length);
        bytes.length += fread(larger + bytes.length, 1, capacity - bytes.length, stream);
        if (bytes.length < capacity)
            return ferror(stream) ? (sli_span){0} : bytes;
        capacity = capacity < SLING_SCXML_MAX_BYTES / 2 ? 2 * capacity : SLING_SCXML_MAX_BYTES + 1;
    }
    return (sli_span){"", SLING_SCXML_MAX_BYTES + 1};
}

sli_span sli_scxml_read_file(loader *l, const char *path, const char **reason)
{
    errno = 0;
    FILE *stream = open_file(l, path);
    const sli_span bytes = stream ? read_stream(l, stream) : (sli_span){0};
    if (!bytes.start)
        *reason = strerror(errno);
    if (stream)
        fclose(stream);
    return bytes;
}
