#include "recording.h"
#include "../gd/engine.h"

enum { RECORDER_SIZE = 16 << 20 };
enum { FILE_ACCESS_WRITE = 2 };

typedef struct recording_file {
    gd_value path, access;
    void *memory;
    sling_recorder *recorder;
    double time;
    struct recording_file *next;
} recording_file;

static recording_file *open_files;

static recording_file *open_file(const gd_value *path)
{
    for (recording_file *each = open_files; each; each = each->next)
        if (gd_equal(&each->path, path))
            return each;
    const gd_value access =
        GD_STATIC("FileAccess", "open", gd_copy(path), gd_int(FILE_ACCESS_WRITE));
    if (!gd_is_true(&access))
        return NULL;
    recording_file *opened = gd_allocate(1, sizeof *opened);
    *opened =
        (recording_file){gd_copy(path), access, gd_allocate(RECORDER_SIZE, 1), .next = open_files};
    opened->recorder = sling_recorder_init(opened->memory, RECORDER_SIZE, 0);
    open_files = opened;
    return opened;
}

static int32_t write_bytes(const void *bytes, size_t size, void *file)
{
    const gd_value *access = &((const recording_file *)file)->access;
    const int is_written = gd_take_bool(GD_CALL(access, "store_buffer", gd_bytes(bytes, size)));
    gd_drop(gd_call(access, "flush"));
    return is_written;
}

/* The host's name tells characters apart better than that of the node, which they all share. */
static sling_status attach(sling_recorder *recorder, const instance *running, const gd_value *node,
                           sli_arena *scratch)
{
    const char *label =
        gd_take_text(scratch, gd_call(has_host(running) ? &running->host : node, "get_name"));
    return running->crowd ? sling_recorder_attach_crowd(recorder, running->crowd, label)
                          : sling_recorder_attach(recorder, running->machine, label);
}

static void detach(recording *self, const instance *running)
{
    if (running->crowd)
        sling_crowd_detach_tracer(running->crowd);
    else
        sling_detach_tracer(running->machine);
    flush_recording(self, running);
    self->file = NULL;
}

void attach_recording(recording *self, const instance *running, const gd_value *node)
{
    if (self->file && !gd_equal(&self->file->path, &self->path))
        detach(self, running);
    if (!gd_is_true(&self->path))
        return;
    sli_arena scratch = GD_ARENA;
    self->file = open_file(&self->path);
    if (!self->file)
        report_once(running->source, "cannot write \"%s\"; set recording_path to a file in user://",
                    gd_text(&scratch, &self->path));
    else if (attach(self->file->recorder, running, node, &scratch) < 0)
        report_once(running->source, "\"%s\" has no room for more characters; record fewer in it",
                    gd_text(&scratch, &self->path));
    sli_arena_release(&scratch);
}

/* The file's clock follows the node that is furthest ahead, so a frame counts once. */
void advance_recording(recording *self, double seconds)
{
    recording_file *file = self->file;
    if (!file)
        return;
    self->time = self->time + seconds > file->time ? self->time + seconds : file->time;
    sling_recorder_tick(file->recorder, (float)(self->time - file->time));
    file->time = self->time;
}

void flush_recording(const recording *self, const instance *running)
{
    if (self->file && sling_recorder_flush(self->file->recorder, write_bytes, self->file) < 0)
        report_once(running->source, "cannot add to the recording; make room on the disk");
}

void close_recordings(void)
{
    while (open_files) {
        recording_file *closed = open_files;
        open_files = closed->next;
        sling_recorder_flush(closed->recorder, write_bytes, closed);
        gd_drop(closed->access);
        gd_drop(closed->path);
        gd_release(closed->memory);
        gd_release(closed);
    }
}
