#include "table.h"

#include "../heap.h"
#include "c_names.h"
#include "c_text.h"

typedef struct column {
    const char *type, *member;
    sli_list values; /* by row; NULL or missing where it is zero */
} column;

void begin_row(c_table *table)
{
    table->row_count++;
}

void set_cell(generator *g, c_table *table, const char *type, const char *member, const char *value)
{
    static const char *const nothing = NULL;
    column *found = NULL;
    if (!value)
        return;
    for (size_t i = 0; i < table->columns.count; i++)
        if (strcmp(((column *)table->columns.items)[i].member, member) == 0)
            found = (column *)table->columns.items + i;
    if (!found)
        found = or_exit(sli_list_append(&g->arena, &table->columns, &(column){type, member, {0}}, 1,
                                        sizeof *found));
    while (found->values.count < table->row_count) {
        const int is_last = found->values.count + 1 == table->row_count;
        or_exit(sli_list_append(&g->arena, &found->values,
                                (const void *)(is_last ? &value : &nothing), 1, sizeof value));
    }
}

void set_text(generator *g, c_table *table, const char *member, const char *text)
{
    set_cell(g, table, "const char *", member, text ? c_string(g, text) : NULL);
}

void set_number(generator *g, c_table *table, const char *member, uint32_t number)
{
    const char *format = strcmp(member, "flags") == 0 || number > INT32_MAX ? "0x%lX" : "%lu";
    set_cell(g, table, "uint32_t ", member,
             number ? c_format(g, format, (unsigned long)number) : NULL);
}

static const char *value_at(const column *c, size_t row)
{
    const char *value = row < c->values.count ? ((const char **)c->values.items)[row] : NULL;
    if (value)
        return value;
    return strchr(c->type, '*') || strstr(c->type, "_fn") ? "NULL" : "0";
}

/* `update0` for `update[0]`. */
static const char *column_name(generator *g, const column *c)
{
    const char *bracket = strchr(c->member, '[');
    return bracket ? c_format(g, "%.*s%c", (int)(bracket - c->member), c->member, bracket[1])
                   : c->member;
}

void print_table(generator *g, c_text *out, c_table *table)
{
    const column *columns = table->columns.items;
    if (table->row_count == 0)
        return;
    table->identifier = file_name(g, table->name);
    c_blank(g, out);
    c_line(g, out, "static const struct {");
    for (size_t i = 0; i < table->columns.count; i++)
        c_line(g, out, "%s%s;", columns[i].type, column_name(g, &columns[i]));
    c_line(g, out, "} %s[] = {", table->identifier);
    for (size_t row = 0; row < table->row_count; row++) {
        const char *values = value_at(columns, row);
        for (size_t i = 1; i < table->columns.count; i++)
            values = c_format(g, "%s, %s", values, value_at(&columns[i], row));
        c_line(g, out, "{%s},", values);
    }
    c_line(g, out, "};");
}

void print_loop(generator *g, c_text *out, const c_table *table, const char *statement)
{
    const column *columns = table->columns.items;
    if (table->row_count == 0)
        return;
    c_line(g, out, "for (size_t $i = 0; $i < %lu; $i++) {", (unsigned long)table->row_count);
    c_line(g, out, "%s $row;\nmemset(&$row, 0, sizeof $row);", table->row_type);
    for (size_t i = 0; i < table->columns.count; i++) {
        const char *value =
            c_format(g, "%s[$i].%s", table->identifier, column_name(g, &columns[i]));
        if (strcmp(columns[i].type, TIME_TYPE) == 0)
            value = c_format(g, "sling_ticks_for(%s, $settings.ticks_per_second, &$fits)", value);
        c_line(g, out, "$row.%s = %s;", columns[i].member, value);
    }
    c_line(g, out, "%s\n}", statement);
}
