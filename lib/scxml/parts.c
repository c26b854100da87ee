/* Finds the file of each <sling:part>, and puts its elements in the tree. */
#include "parts.h"
#include "expression.h"
#include "messages.h"
#include "values.h"
#include "xml.h"

enum { MOST_PART_TAGS = 64 };

typedef struct source_file {
    uint32_t number;
    sli_span bytes;     /* the start is NULL if it cannot be read */
    const char *reason; /* for that */
} source_file;

static int is_slash(char c)
{
    return c == '/' || c == '\\';
}

static size_t folder_length(const char *path, size_t length)
{
    while (length && !is_slash(path[length - 1]))
        length--;
    return length;
}

/* Whether `..` can take away this folder, which ends in its slash. A root or a drive must stay. */
static int can_leave(sli_span folder)
{
    const sli_span name = {folder.start, folder.length - 1};
    return name.length && !sli_is_among(name, ". ..") && name.start[name.length - 1] != ':';
}

/* The path that `src` leads to from a file. One file gets one path, so that a cycle shows. */
static const char *join_paths(loader *l, const char *from, const char *src)
{
    size_t length = folder_length(from, strlen(from));
    char *path = sli_arena_take(&l->scratch, length + strlen(src) + 1, 1);
    if (!path)
        return NULL;
    memcpy(path, from, length);
    while (*src) {
        const sli_span step = {src, strcspn(src, "/\\")};
        const size_t outer = length ? folder_length(path, length - 1) : 0;
        const int is_folder = src[step.length] != '\0';
        if (is_folder && sli_span_is(step, "..") && length &&
            can_leave((sli_span){path + outer, length - outer})) {
            length = outer;
        } else if (step.length && !sli_span_is(step, ".")) {
            memcpy(path + length, step.start, step.length);
            path[length + step.length] = '/';
            length += step.length + (size_t)is_folder;
        }
        src += step.length + (size_t)is_folder;
    }
    path[length] = '\0';
    return path;
}

static void read_source(loader *l, const char *path, source_file *file)
{
    const void *bytes = NULL;
    size_t size = 0;
    if (!l->options.read_part) {
        file->reason = "a load from a buffer reads no files, so the program must set read_part";
        if (l->reads_files)
            file->bytes = sli_scxml_read_file(l, path, &file->reason);
    } else if (l->options.read_part(path, &bytes, &size, l->options.context) != SLING_OK ||
               (size && !bytes)) {
        file->reason = "there is no such file";
    } else if (size > SLING_SCXML_MAX_BYTES) {
        file->bytes = (sli_span){"", size};
    } else {
        file->bytes = (sli_span){sli_arena_copy_text(&l->scratch, size ? bytes : "", size), size};
    }
}

/* Each is read once, however many copies there are. NULL without memory. */
static const source_file *find_source(loader *l, const char *path)
{
    source_file *file = sli_names_get(&l->files, sli_span_of(path));
    if (file)
        return file;
    file = sli_names_put(&l->scratch, &l->files, sli_span_of(path),
                         sli_arena_take(&l->scratch, 1, sizeof *file));
    if (!file)
        return NULL;
    file->number = (uint32_t)l->files.entries.count;
    if (l->options.note_part)
        l->options.note_part(path, l->options.context);
    read_source(l, path, file);
    return file;
}

int sli_scxml_expand(loader *l, position at, size_t bytes)
{
    if (l->expanded_bytes > SLING_SCXML_MAX_BYTES)
        return 0;
    if (bytes <= SLING_SCXML_MAX_BYTES - l->expanded_bytes) {
        l->expanded_bytes += bytes;
        return 1;
    }
    l->expanded_bytes = SLING_SCXML_MAX_BYTES + 1;
    sli_scxml_fail(l, SLING_ERROR_LIMIT, at, "a file may have at most %d MiB%s",
                   SLING_SCXML_MAX_BYTES >> 20, at.line ? ", counting each copy of a part" : "");
    return 0;
}

static int may_nest(loader *l, const element *part, const char *path)
{
    size_t depth = 0;
    for (const scope *in = part->scope; in; in = in->outer, depth++) {
        if (strcmp(path, path_of_file(l, in->file)) == 0) {
            sli_scxml_error(l, part->at, "%s would be a part of itself; remove this part",
                            QUOTE(attribute_of(part, ATTRIBUTE_SRC)));
            return 0;
        }
    }
    if (depth <= SLING_SCXML_MAX_PART_DEPTH && ++l->part_count <= SLING_SCXML_MAX_PARTS)
        return 1;
    sli_scxml_fail(l, SLING_ERROR_LIMIT, part->at,
                   "a file may have at most %d copies of parts, nested at most %d deep",
                   SLING_SCXML_MAX_PARTS, SLING_SCXML_MAX_PART_DEPTH);
    return 0;
}

/* Expressions get the prefix written into them, so it must keep a name a name. */
static const char *read_prefix(loader *l, const element *part)
{
    const char *own = attribute_of(part, ATTRIBUTE_PREFIX);
    const char *prefix = sli_scxml_full_name(l, part->scope, own ? own : "");
    if (!sli_scxml_check_name(l, part, "prefix", sli_span_of(prefix)))
        return NULL;
    const char *sample = sli_scxml_full_name(l, &(scope){.prefix = prefix}, "name");
    if (sli_scxml_is_one_name(l, sample, sample, SLING_EXPRESSION))
        return prefix;
    sli_scxml_error(l, part->at,
                    "the prefix %s cannot begin a variable's name; write one such as \"Left.\"",
                    QUOTE(prefix));
    return NULL;
}

static const char *read_path(loader *l, const element *part)
{
    const char *src = sli_scxml_required(l, part, ATTRIBUTE_SRC);
    if (!src)
        return NULL;
    if (!is_slash(*src) && !strchr(src, ':') && strlen(src) <= LONGEST_NAME)
        return join_paths(l, path_of_file(l, part->at.file), src);
    sli_scxml_error(l, part->at,
                    "the src %s must be a path from this file's folder, such as "
                    "\"parts/gun.scxml\", of at most %d bytes",
                    QUOTE(src), LONGEST_NAME);
    return NULL;
}

static int has_few_tags(loader *l, const element *part)
{
    size_t count = 0;
    for (const attribute *tag = part->free_attributes; tag; tag = tag->next)
        count++;
    if (count > MOST_PART_TAGS)
        sli_scxml_fail(l, SLING_ERROR_LIMIT, part->at, "a part may change at most %d tags",
                       MOST_PART_TAGS);
    return count <= MOST_PART_TAGS;
}

/* Returns the root of a new copy, or NULL after an error. */
static element *read_copy(loader *l, const element *part)
{
    const char *path = read_path(l, part);
    const char *prefix = read_prefix(l, part);
    const source_file *file = path && prefix && has_few_tags(l, part) && may_nest(l, part, path)
                                  ? find_source(l, path)
                                  : NULL;
    scope *copy = sli_arena_take(&l->scratch, 1, sizeof *copy);
    if (!file || !copy)
        return NULL;
    if (!file->bytes.start) {
        sli_scxml_fail(l, SLING_ERROR_FILE, part->at, "cannot read the part %s: %s", QUOTE(path),
                       file->reason);
        return NULL;
    }
    *copy = (scope){.outer = part->scope, .part = part, .prefix = prefix, .file = file->number};
    if (sli_scxml_expand(l, part->at, file->bytes.length))
        copy->root = sli_scxml_parse(l, copy, file->bytes);
    return copy->root;
}

/* Moves the children of a copy's root to just after its <sling:part>. Only an <initial> stays. */
static void adopt_children(loader *l, const element *holder, element *part, element *root)
{
    element *last = part;
    for (element **link = &root->children; *link;) {
        element *child = *link;
        if (child->kind == ELEMENT_INITIAL) {
            link = &child->next;
            continue;
        }
        if (child->kind == ELEMENT_FINAL && holder->kind == ELEMENT_PARALLEL)
            sli_scxml_error(l, part->at,
                            "the part has a <final> at its top, which cannot be in a <parallel>; "
                            "put the part in a <state>");
        *link = child->next;
        child->next = last->next;
        last = last->next = child;
    }
}

int sli_scxml_include_parts(loader *l, element *holder)
{
    int are_read = 1;
    for (element *child = holder->children; child; child = child->next) {
        if (l->status == SLING_ERROR_LIMIT || out_of_memory(l))
            return 0;
        if (is_state_kind(child->kind))
            are_read &= sli_scxml_include_parts(l, child);
        if (child->kind != ELEMENT_PART)
            continue;
        child->included = read_copy(l, child);
        if (child->included)
            adopt_children(l, holder, child, child->included);
        are_read &= child->included != NULL;
    }
    return are_read;
}
