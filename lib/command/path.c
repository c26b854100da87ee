#define _XOPEN_SOURCE 700 /* for S_IFMT */

#include "path.h"
#include "heap.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

static int error_for_mode(unsigned mode)
{
    if ((mode & S_IFMT) == S_IFREG)
        return 0;
    return (mode & S_IFMT) == S_IFDIR ? EISDIR : ESPIPE;
}

#ifdef _WIN32

#include <direct.h>
#include <windows.h>

static wchar_t *widen(const char *path)
{
    const size_t size = strlen(path) + 1;
    wchar_t *wide = resize(NULL, size, sizeof *wide);
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, (int)size))
        wide[0] = 0;
    return wide;
}

static FILE *open_path(const char *path, const wchar_t *mode)
{
    wchar_t *wide = widen(path);
    FILE *stream = _wfopen(wide, mode);
    free(wide);
    return stream;
}

FILE *open_for_reading(const char *path)
{
    return open_path(path, L"rb");
}

FILE *open_for_writing(const char *path)
{
    return open_path(path, L"wb");
}

/* tmpfile() would need the right to write in the drive's root. "D" deletes the file on closing. */
FILE *open_temporary(void)
{
    wchar_t folder[MAX_PATH + 1];
    wchar_t path[MAX_PATH];
    if (GetTempPathW(MAX_PATH + 1, folder) && GetTempFileNameW(folder, L"sli", 0, path))
        return _wfopen(path, L"w+bD");
    errno = EACCES;
    return NULL;
}

/* rename() does not replace a file here. */
int replace_file(const char *from, const char *to)
{
    wchar_t *wide_from = widen(from);
    wchar_t *wide_to = widen(to);
    const int error = MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING) ? 0 : EACCES;
    free(wide_from);
    free(wide_to);
    return error;
}

static int call_on_path(int (*call)(const wchar_t *), const char *path)
{
    wchar_t *wide = widen(path);
    const int error = call(wide) == 0 ? 0 : errno;
    free(wide);
    return error;
}

int remove_file(const char *path)
{
    return call_on_path(_wremove, path);
}

int make_folder(const char *path)
{
    return call_on_path(_wmkdir, path);
}

int check_regular_file(const char *path)
{
    struct _stat64 facts;
    wchar_t *wide = widen(path);
    const int error = _wstat64(wide, &facts) == 0 ? error_for_mode(facts.st_mode) : errno;
    free(wide);
    return error;
}

#else

FILE *open_for_reading(const char *path)
{
    return fopen(path, "rb");
}

FILE *open_for_writing(const char *path)
{
    return fopen(path, "wb");
}

FILE *open_temporary(void)
{
    return tmpfile();
}

int replace_file(const char *from, const char *to)
{
    return rename(from, to) == 0 ? 0 : errno;
}

int remove_file(const char *path)
{
    return remove(path) == 0 ? 0 : errno;
}

int make_folder(const char *path)
{
    return mkdir(path, 0777) == 0 ? 0 : errno;
}

int check_regular_file(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 ? error_for_mode(facts.st_mode) : errno;
}

#endif
