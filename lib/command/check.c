/* `stateling check` */
#include "chart_file.h"
#include "command.h"
#include "output.h"
#include "regions.h"
#include "sizes.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct warning {
    place at;
    size_t number; /* keeps those at one place in the order found */
    char *text;
} warning;

typedef struct warnings {
    const chart_file *file;
    warning *list;
    size_t count;
    size_t capacity;
    sling_variable_id *unread; /* by rising id, once all are found */
    size_t unread_count;
} warnings;

static char *describe_finding(const chart_file *file, const sling_finding *finding)
{
    const size_t size = sling_finding_format(finding, NULL, 0) + 1;
    char *text = resize(NULL, size, 1);
    sling_finding_format(finding, text, size);
    if (finding->other_row == SLING_NO_ROW)
        return text;
    /* A bare number after "remove it" would seem to be the line to remove. */
    const char *last_word = strrchr(text, ' ') + 1;
    char *other = describe_place(place_of_row(file, finding->other_row));
    append_text(&text, " (%s%s)", strcmp(last_word, "other") == 0 ? "" : "the other is on ", other);
    free(other);
    return text;
}

static void add_warning(warnings *found, place at, char *text)
{
    found->list = make_room(found->list, found->count, &found->capacity, sizeof *found->list);
    found->list[found->count] = (warning){.at = at, .number = found->count};
    found->list[found->count++].text = text;
}

static void on_finding(const sling_finding *finding, void *context)
{
    warnings *found = context;
    if (finding->kind == SLING_FINDING_UNREAD) {
        found->unread[found->unread_count++] = finding->variable;
        return;
    }
    const place at = finding->row == SLING_NO_ROW ? place_of_state(found->file, finding->state)
                                                  : place_of_row(found->file, finding->row);
    add_warning(found, at, describe_finding(found->file, finding));
}

static void on_region_warning(uint32_t row, char *text, void *context)
{
    warnings *found = context;
    add_warning(found, place_of_row(found->file, row), text);
}

static int compare_ids(const void *first, const void *second)
{
    const sling_variable_id a = *(const sling_variable_id *)first;
    const sling_variable_id b = *(const sling_variable_id *)second;
    return (a > b) - (a < b);
}

/* It is the program's own member, which the chart may only write. */
static int is_field(const sling_chart *chart, sling_variable_id id)
{
    sling_variable_def row = {0};
    sling_chart_variable(chart, id, &row, sizeof row);
    return row.type != SLING_ANY;
}

/* A <data> that nothing uses is not in the chart, so the core cannot report it. */
static void check_declarations(warnings *found)
{
    const chart_file *file = found->file;
    qsort(found->unread, found->unread_count, sizeof *found->unread, compare_ids);
    for (size_t i = 0; i < file->declaration_count; i++) {
        const declaration *each = &file->declarations[i];
        const sling_variable_id id = sling_find_variable(file->chart, each->name);
        if (id && is_field(file->chart, id))
            continue;
        if (!id || bsearch(&id, found->unread, found->unread_count, sizeof id, compare_ids))
            add_warning(found, each->at,
                        new_text("no expression reads the variable \"%s\"; remove it, unless the "
                                 "program reads it",
                                 each->name));
    }
}

static int compare_warnings(const void *first, const void *second)
{
    const warning *a = first;
    const warning *b = second;
    if (a->at.part != b->at.part)
        return strcmp(a->at.part ? a->at.part : "", b->at.part ? b->at.part : "");
    if (a->at.line != b->at.line)
        return a->at.line < b->at.line ? -1 : 1;
    if (a->at.column != b->at.column)
        return a->at.column < b->at.column ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

int check_chart(const chart_file *file)
{
    const size_t variable_count = sling_chart_variables(file->chart, NULL, 0);
    warnings found = {.file = file,
                      .unread = resize(NULL, variable_count + 1, sizeof *found.unread)};
    const sling_status status = sling_check(file->chart, NULL, 0, on_finding, &found);
    check_regions(file, on_region_warning, &found);
    check_declarations(&found);
    if (found.count)
        qsort(found.list, found.count, sizeof *found.list, compare_warnings);
    for (size_t i = 0; i < found.count; i++) {
        print_error_at(file, found.list[i].at, "warning", found.list[i].text);
        free(found.list[i].text);
    }
    free(found.list);
    free(found.unread);
    return succeeded(file, status);
}

int check_command(const arguments *args)
{
    int status = STATUS_OK;
    for (size_t i = 0; i < args->operand_count; i++) {
        chart_file file;
        if (!open_chart_file(&file, args->operands[i], NULL) || !check_chart(&file) ||
            (args->shows_sizes && !print_sizes(&file)))
            status = STATUS_FAILED;
        close_chart_file(&file);
    }
    return status;
}
