#define _POSIX_C_SOURCE 200809L

#include "follower.h"
#include "../output.h"
#include "../path.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>

#ifdef _WIN32
#undef fseeko
#undef fstat
#define fseeko _fseeki64
#define fstat _fstat64
#define fileno _fileno
typedef struct _stat64 file_facts;
#else
typedef struct stat file_facts;
#endif

enum { SECONDS_LIVE = 2 };

static size_t read_bytes(void *buffer, size_t size, uint64_t offset, void *context)
{
    const follower *f = context;
    return f->file && fseeko(f->file, (int64_t)offset, SEEK_SET) == 0
               ? fread(buffer, 1, size, f->file)
               : 0;
}

/* A game that starts again may put a new file in place of the old one. Until then, the old one
 * stays open, even if it has been deleted. Returns 0 or an `errno`. */
static int reopen(follower *f)
{
    file_facts facts;
    const int irregular = check_regular_file(f->path); /* opening a pipe would wait */
    if (irregular)
        return irregular;
    FILE *file = open_for_reading(f->path);
    if (!file)
        return errno;
    if (fstat(fileno(file), &facts) != 0) {
        const int error = errno;
        fclose(file);
        return error;
    }
    if (f->file)
        fclose(f->file);
    f->file = file;
    f->size = (uint64_t)facts.st_size;
    f->changed_at = facts.st_mtime;
    return 0;
}

int follow(follower *f)
{
    timeline *t = &f->timeline;
    const uint64_t progress = t->summary.bytes + t->end;
    reopen(f);
    f->status = extend_timeline(t);
    if (f->status == SLING_ERROR_MISMATCH) {
        close_timeline(t);
        open_timeline(t, read_bytes, f);
        f->status = extend_timeline(t);
        f->revision++;
        f->run++;
    }
    f->revision += progress != t->summary.bytes + t->end;
    return f->status == SLING_PARTIAL;
}

int open_follower(follower *f, const char *path)
{
    *f = (follower){.path = path};
    open_timeline(&f->timeline, read_bytes, f);
    const int error = reopen(f);
    if (!error)
        follow(f);
    return error;
}

void close_follower(follower *f)
{
    close_timeline(&f->timeline);
    if (f->file)
        fclose(f->file);
}

/* Scanning counts as the first half, and indexing as the second. */
static int percent_read(const follower *f)
{
    const timeline *t = &f->timeline;
    if (f->status != SLING_PARTIAL)
        return 100;
    const uint64_t size = f->size > t->summary.bytes ? f->size : t->summary.bytes;
    return (int)(50 * t->summary.bytes / (size + 1) +
                 50 * (t->end - t->first) / (t->summary.record_count - t->first + 1));
}

static int is_growing(const follower *f)
{
    return difftime(time(NULL), f->changed_at) <= SECONDS_LIVE;
}

static json_t *list_problems(const follower *f)
{
    const timeline *t = &f->timeline;
    json_t *problems = json_array();
    if (f->status < 0)
        json_array_append_new(
            problems, json_taken_text(new_text(
                          "%s. What comes before that is shown.",
                          t->summary.error ? t->summary.error : sling_status_message(f->status))));
    if (f->status == SLING_OK && f->size > t->summary.bytes && !is_growing(f))
        json_array_append_new(
            problems,
            json_sprintf(
                "The last %" PRIu64
                " bytes are not a whole record, as after a crash. What comes before them is shown.",
                f->size - t->summary.bytes));
    if (t->first)
        json_array_append_new(
            problems, json_sprintf("This recording has %" PRIu64 " records. Only the newest "
                                   "%" PRIu64 " are shown.",
                                   t->summary.record_count, t->summary.record_count - t->first));
    if (t->summary.lost_count)
        json_array_append_new(problems,
                              json_sprintf("The recorder lost %" PRIu64 " records. To keep them "
                                           "all, give it more memory, or flush it more often.",
                                           t->summary.lost_count));
    return problems;
}

json_t *describe_follower(const follower *f)
{
    return json_pack("{sI sI so s{si sb sb}}", "revision", (json_int_t)f->revision, "run",
                     (json_int_t)f->run, "problems", list_problems(f), "recording", "percentRead",
                     percent_read(f), "isGrowing", is_growing(f), "exists", f->file != NULL);
}
