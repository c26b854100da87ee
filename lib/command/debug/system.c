#define _XOPEN_SOURCE 700
#ifdef _WIN32
#define _CRT_RAND_S
#endif

#include "system.h"
#include "../heap.h"
#include "../path.h"

#include <errno.h>
#include <stdlib.h>

#ifdef _WIN32

#include <io.h>
#include <windows.h>

char *new_absolute_path(const char *path)
{
    enum { LONGEST = 32768, UTF8_FOR_EACH = 3 };
    wchar_t *given = resize(NULL, 2 * LONGEST, sizeof *given);
    wchar_t *full = given + LONGEST;
    char *text = resize(NULL, LONGEST, UTF8_FOR_EACH);
    const int is_found =
        MultiByteToWideChar(CP_UTF8, 0, path, -1, given, LONGEST) &&
        GetFullPathNameW(given, LONGEST, full, NULL) &&
        WideCharToMultiByte(CP_UTF8, 0, full, -1, text, LONGEST * UTF8_FOR_EACH, NULL, NULL);
    char *absolute = new_text("%s", is_found ? text : path);
    for (char *at = absolute; (at = strchr(at, '\\'));)
        *at = '/';
    free(given);
    free(text);
    return absolute;
}

static char *new_link_target(const char *path)
{
    return new_text("%s", path);
}

/* Here a new file gets the folder's permissions, and a read-only one cannot be replaced. */
static int finish_file(FILE *file, const char *replaced)
{
    (void)replaced;
    return _commit(_fileno(file)) == 0 ? 0 : errno;
}

int get_random_bytes(unsigned char *bytes, size_t size)
{
    int error = 0;
    for (size_t i = 0; i < size && !error; i++) {
        unsigned number = 0;
        error = rand_s(&number);
        bytes[i] = (unsigned char)number;
    }
    return error;
}

#else

#include <sys/stat.h>
#include <unistd.h>

static char *new_link_target(const char *path)
{
    char *target = realpath(path, NULL);
    return target ? target : new_text("%s", path);
}

/* A link to the file itself stays, since its parts are found beside the link. */
char *new_absolute_path(const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    char *given = new_text("%.*s.", (int)(name - path), path);
    char *folder = realpath(given, NULL);
    char *absolute =
        folder ? new_text("%s/%s", folder[1] ? folder : "", name) : new_text("%s", path);
    free(given);
    free(folder);
    return absolute;
}

static int finish_file(FILE *file, const char *replaced)
{
    struct stat facts;
    const int exists = stat(replaced, &facts) == 0;
    if (exists && (!(facts.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) || access(replaced, W_OK) != 0))
        return EACCES;
    if (exists)
        (void)fchmod(fileno(file), facts.st_mode); /* some file systems have no permissions */
    return fsync(fileno(file)) == 0 ? 0 : errno;
}

int get_random_bytes(unsigned char *bytes, size_t size)
{
    FILE *source = open_for_reading("/dev/urandom");
    if (!source)
        return errno;
    const int error = fread(bytes, 1, size, source) == size ? 0 : EIO;
    fclose(source);
    return error;
}

#endif

static int write_new_file(const char *path, const void *bytes, size_t size, const char *replaced)
{
    FILE *file = open_for_writing(path);
    if (!file)
        return errno;
    const int is_written = fwrite(bytes, 1, size, file) == size && fflush(file) == 0;
    const int error = is_written ? finish_file(file, replaced) : errno;
    return fclose(file) == 0 || error ? error : errno;
}

int save_file(const char *path, const void *bytes, size_t size)
{
    unsigned char random[4] = {0};
    int error = get_random_bytes(random, sizeof random);
    char *target = new_link_target(path);
    char *temporary =
        new_text("%s.%02x%02x%02x%02x.tmp", target, random[0], random[1], random[2], random[3]);
    if (!error)
        error = write_new_file(temporary, bytes, size, target);
    if (!error)
        error = replace_file(temporary, target);
    if (error)
        remove_file(temporary);
    free(target);
    free(temporary);
    return error;
}
