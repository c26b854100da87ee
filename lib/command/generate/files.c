#include "files.h"

#include "../output.h"
#include "../path.h"
#include "c_text.h"

#include <errno.h>

static int refuse_path(const char *path, int error)
{
    print_error("%s: error: cannot write it: %s", path, strerror(error));
    return 0;
}

static int make_folders(generator *g, const char *folder)
{
    for (const char *end = folder + 1; *end; end++)
        if (*end == '/' || *end == '\\')
            make_folder(c_format(g, "%.*s", (int)(end - folder), folder));
    const int error = make_folder(folder);
    return !error || check_regular_file(folder) == EISDIR ||
           refuse_path(folder, error == EEXIST ? ENOTDIR : error);
}

static int may_replace(const char *path)
{
    char start[sizeof "/* " GENERATED_MARK] = "";
    const int error = check_regular_file(path);
    if (error)
        return error == ENOENT || refuse_path(path, error);
    FILE *stream = open_for_reading(path);
    if (!stream)
        return refuse_path(path, errno);
    const size_t length = fread(start, 1, sizeof start - 1, stream);
    fclose(stream);
    if (length == 0 || strcmp(start, "/* " GENERATED_MARK) == 0)
        return 1;
    print_error(
        "%s: error: stateling did not write this file, and will not replace it; move it, or "
        "give another folder with -o",
        path);
    return 0;
}

static const char *draft_of(generator *g, const output_file *file)
{
    return c_format(g, "%s.part", file->path);
}

static int write_draft(generator *g, const output_file *file)
{
    const sli_list *bytes = &file->text.bytes;
    FILE *stream = open_for_writing(draft_of(g, file));
    if (!stream)
        return refuse_path(file->path, errno);
    int error = fwrite(bytes->items, 1, bytes->count, stream) == bytes->count ? 0 : errno;
    if (fclose(stream) != 0 && !error)
        error = errno;
    return !error || refuse_path(file->path, error);
}

int write_files(generator *g, const char *folder, const output_file *files, size_t count)
{
    int is_written = make_folders(g, folder);
    for (size_t i = 0; i < count && is_written; i++)
        is_written = may_replace(files[i].path) && write_draft(g, &files[i]);
    for (size_t i = 0; i < count; i++) {
        const int error = is_written ? replace_file(draft_of(g, &files[i]), files[i].path) : 0;
        if (error)
            is_written = refuse_path(files[i].path, error);
        if (!is_written)
            remove_file(draft_of(g, &files[i]));
    }
    return is_written;
}
