/* The shapes of expression that support/random_expressions.c writes. */
#include "model/internal.h"

#include <stdlib.h>
#include <string.h>

static uint32_t number_after(const char *source, char sign)
{
    return (uint32_t)strtoul(strchr(source, sign) + 1, NULL, 10);
}

uint64_t moment_of(const model *m, const char *when)
{
    const char *name = when ? strchr(when, '\'') : NULL;
    for (int state = ROOT + 1; name && state < m->node_count; state++) {
        const char *own = m->nodes[state].def.name;
        if (!own || strncmp(own, name + 1, strlen(own)) != 0 || name[1 + strlen(own)] != '\'')
            continue;
        const int is_since = when[0] == 's';
        if (has(is_since ? m->left : m->active, state))
            return (is_since ? m->left_at[state] : m->stays[state].entered_at) +
                   number_after(when, '>') + 1;
    }
    return SLING_NEVER;
}

bool condition_holds(const model *m, const char *when)
{
    if (when && when[0] != 'n')
        return moment_of(m, when) == SLING_NEVER ? when[0] == 's' : moment_of(m, when) <= m->now;
    return !when || m->n < number_after(when, '<');
}

void run_script(model *m, const char *script)
{
    if (script)
        m->n = (m->n + number_after(script, '+')) % 4;
}

static uint64_t time_of(const stay *s, uint32_t fixed, const char *source)
{
    if (!source)
        return fixed;
    return s->has_times ? strtoul(source, NULL, 10) + (uint64_t)s->n * number_after(source, '*')
                        : FAR_AWAY;
}

uint64_t after_of(const model *m, const sling_transition_def *row)
{
    return time_of(&m->stays[find_state(m, row->from)], row->after, row->after_expr);
}

uint64_t until_of(const model *m, const sling_transition_def *row)
{
    return time_of(&m->stays[find_state(m, row->from)], row->until, row->until_expr);
}

uint64_t hold_of(const model *m, int state)
{
    return time_of(&m->stays[state], m->nodes[state].def.hold, m->nodes[state].def.hold_expr);
}
