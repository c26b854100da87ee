/* Makes the index by which saves know rows. */
#include "compile.h"

#include "../chart/row_index.h"

/* Many rows may share one long text, and its beginning identifies it well enough. */
enum { HASHED_LENGTH = 256 };

static uint32_t hash_beginning(const char *text)
{
    uint32_t hash = text ? SLI_HASH_SEED : 0;
    for (size_t i = 0; text && text[i] && i < HASHED_LENGTH; i++)
        hash = sli_extend_hash(hash, text[i]);
    return hash;
}

static uint32_t hash_code(const char *name, const char *source, int has_callback)
{
    return name ? hash_beginning(name) : hash_beginning(source) + (uint32_t)has_callback;
}

static sli_row_traits traits_of(const sling_transition_def *def)
{
    uint64_t content = sli_mix(def->flags, def->until + hash_beginning(def->until_expr));
    content = sli_mix(content, hash_code(def->guard_name, def->when, def->guard != NULL));
    content = sli_mix(content, hash_code(def->action_name, def->script, def->action != NULL));
    return (sli_row_traits){(uint32_t)content, def->after, hash_beginning(def->after_expr), 0};
}

static int is_indexed(const sling_chart *chart, const sli_row *row)
{
    const int can_wait =
        chart->has_holds && row->trigger != SLI_EVENTLESS && row->reach != SLI_STAYS;
    return can_wait || row->fired_cell || row->after_cell || row->until_cell;
}

static void add_keys(sli_row_keys *index, const sling_chart *chart, uint32_t likeness)
{
    for (uint32_t i = 0; i < chart->row_count; i++) {
        const sli_row *row = &chart->rows[i];
        if (is_indexed(chart, row))
            index->keys[index->key_count++] =
                i + sli_likeness_key(row->source, row->def->on, row->def->to, &index->traits[i],
                                     likeness);
    }
}

/* Needs only the keys of SLI_SAME_CONTENT, sorted. */
static void hash_times(const sli_row_keys *index)
{
    const uint64_t *keys = index->keys;
    for (uint32_t first = 0, end = 0; first < index->key_count; first = end) {
        uint32_t sum = 0;
        for (; end < index->key_count && (keys[end] ^ keys[first]) < SLI_ROW_KEY_SPAN; end++) {
            const sli_row_traits *traits = &index->traits[keys[end] % SLI_ROW_KEY_SPAN];
            sum += (uint32_t)sli_mix(traits->after, traits->after_expr);
        }
        for (uint32_t i = first; end - first > 1 && i < end; i++)
            index->traits[keys[i] % SLI_ROW_KEY_SPAN].times = sum;
    }
}

int sli_compile_row_index(sli_compiler *compiler)
{
    sling_chart *chart = compiler->chart;
    size_t count = 0;
    for (uint32_t i = 0; i < chart->row_count; i++)
        count += (size_t)is_indexed(chart, &chart->rows[i]);
    sli_row_keys *index = sli_arena_take(compiler->arena, 1, sizeof *index);
    chart->row_index = index;
    if (index && count > 0) {
        index->traits = sli_arena_take(compiler->arena, chart->row_count, sizeof *index->traits);
        index->keys = sli_arena_take(compiler->arena, count, SLI_LIKENESSES * sizeof *index->keys);
    }
    if (!index || compiler->arena->failed)
        return sli_reject_for_memory(compiler);

    for (uint32_t i = 0; i < chart->row_count; i++)
        if (is_indexed(chart, &chart->rows[i]))
            index->traits[i] = traits_of(chart->rows[i].def);
    add_keys(index, chart, SLI_SAME_CONTENT);
    sli_sort(index->keys, index->key_count);
    hash_times(index);
    add_keys(index, chart, SLI_SAME_CONTENT_AND_TIME);
    add_keys(index, chart, SLI_SAME_TIME);
    add_keys(index, chart, SLI_SAME_ENDS);
    sli_sort(index->keys, index->key_count);
    return 1;
}
