/* Compiles the `after`, `until` and `hold` that a state works out as it enters. */
#include "compile.h"

typedef struct duration_list {
    sli_duration *items;
    uint32_t count;
} duration_list;

static int add(sli_compiler *compiler, duration_list *list, sli_duration duration,
               const char *source)
{
    static const char *const members[] = {"hold_expr", "after_expr", "until_expr"};
    if (!source)
        return 1;
    compiler->row = duration.row ? duration.row->def : NULL;
    list->items[list->count] = duration;
    return sli_compile_source(compiler, members[duration.kind], source, SLI_EXPRESSION,
                              &list->items[list->count++].program);
}

int sli_compile_durations(sli_compiler *compiler, uint32_t state)
{
    sling_chart *chart = compiler->chart;
    const sli_node *node = &chart->nodes[state];
    const sli_row *end = chart->rows + node->row_end;
    size_t count = node->hold_cell != 0;
    for (const sli_row *row = chart->rows + node->first_row; row < end; row++)
        count += (size_t)(row->after_cell != 0) + (row->until_cell != 0);
    if (count == 0)
        return 1;
    duration_list list = {sli_arena_take(compiler->arena, count, sizeof(sli_duration)), 0};
    sli_state_code *code = sli_code_of_state(chart, state);
    if (!list.items || !code)
        return sli_reject_for_memory(compiler);

    if (!add(compiler, &list, (sli_duration){.kind = SLI_HOLD, .cell = node->hold_cell},
             node->def->hold_expr))
        return 0;
    for (const sli_row *row = chart->rows + node->first_row; row < end; row++) {
        const sli_duration after = {.row = row, .kind = SLI_AFTER, .cell = row->after_cell};
        const sli_duration until = {.row = row, .kind = SLI_UNTIL, .cell = row->until_cell};
        if (!add(compiler, &list, after, row->def->after_expr) ||
            !add(compiler, &list, until, row->def->until_expr))
            return 0;
    }
    code->durations = list.items;
    code->duration_count = list.count;
    chart->symbols.has_durations = 1;
    return 1;
}
