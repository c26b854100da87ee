/* The loops with which a crowd polls and updates a group of agents that are in one state. */
#include "c_names.h"
#include "plans.h"

/* Each round of the loop runs `statement`, and stops where `stops` is true. */
static void print_agent_loop(generator *g, c_text *out, uint32_t state, const char *statement,
                             const char *stops)
{
    const sli_layout *layout = &g->chart->layout;
    const machine_spelling of_agent = {
        c_format(g, "(void *)($users + *$agents * $stride)"),
        c_format(g, "$group->cells + (size_t)*$agents * %u", (unsigned)layout->cell_count),
        c_format(g, "$group->words + (size_t)*$agents * %u", (unsigned)layout->word_count),
        c_format(g, "$group->now")};
    c_text round = {0};
    if (uses_run(g, stops))
        c_line(g, &round, "*$visited = *$agents;");
    if (statement)
        c_line(g, &round, "%s", statement);
    else if (uses_run(g, stops))
        c_line(g, &round, "$run->call.user = $_;");
    c_line(g, &round, "if (SLING_RARELY(%s))\n    break;", stops);
    c_line(g, out, "case %u: %s", (unsigned)state, state_remark(g, state));
    c_line(g, out, "for (; $agents != $end; $agents++) {");
    declare_locals(g, out, &round, of_agent);
    c_nest(g, out, &round);
    c_line(g, out, "}\nreturn $agents;");
}

static void print_group_function(generator *g, c_text *out, const char *head, const c_text *cases)
{
    static const char *const types[] = {"sling_run *const ", "uint32_t *const ", "char *const ",
                                        "const size_t "};
    static const char *const members[] = {"run", "visited", "users", "stride"};
    c_text body = {0};
    for (size_t i = 0; i < sizeof members / sizeof *members; i++) {
        const char *local = local_name(g, sli_span_of(members[i]));
        if (c_mentions(cases, local))
            c_line(g, &body, "%s%s = $group->%s;", types[i], local, members[i]);
    }
    c_line(g, &body, "switch ($state) {");
    body.depth--;
    c_nest(g, &body, cases);
    body.depth++;
    c_line(g, &body, "default:\nreturn NULL;\n}");
    c_blank(g, out);
    print_function(g, out, head, strstr(head, "float") ? "group agents end dt" : "group agents end",
                   &body);
}

/* NULL if the engine must ask any of them. */
static const char *any_poll_of(plan_printer *p, uint32_t leaf)
{
    const char *any = NULL;
    for (const sli_poll *poll = p->g->chart->plans.polls[leaf]; poll->candidate; poll++) {
        const char *test = poll->question.guard ? test_of_row(p, poll->candidate->row) : NULL;
        if (!test)
            return NULL;
        /* A call may have freed what the next test reads. */
        test = uses_run(p->g, test) ? c_format(p->g, "(%s) || $run->pending", test)
                                    : c_format(p->g, "(%s)", test);
        any = any ? c_format(p->g, "%s || %s", any, test) : test;
    }
    return any;
}

void print_poll_agents(plan_printer *p, c_text *out, const char *name)
{
    generator *g = p->g;
    c_text cases = {.depth = 1};
    for (uint32_t i = 0; i < g->chart->leaf_count; i++) {
        const char *any = any_poll_of(p, g->chart->leaves[i]);
        if (any)
            print_agent_loop(g, &cases, g->chart->leaves[i], NULL, any);
    }
    print_group_function(
        g, out,
        c_format(g,
                 "static const uint32_t *%s(const sling_group *$group, uint32_t $state, "
                 "const uint32_t *$agents, const uint32_t *$end)",
                 name),
        &cases);
}

void print_update_agents(plan_printer *p, c_text *out, const char *name)
{
    generator *g = p->g;
    c_text cases = {.depth = 1};
    for (uint32_t state = 1; state < g->chart->node_count; state++) {
        const game_function *update = g->updates[(size_t)state * SLING_MAX_PHASES];
        if (update)
            print_agent_loop(g, &cases, state, c_format(g, "%s($_, $dt);", update->identifier),
                             c_format(g, "$run->pending"));
    }
    print_group_function(
        g, out,
        c_format(g,
                 "static const uint32_t *%s(const sling_group *$group, uint32_t $state, "
                 "const uint32_t *$agents, const uint32_t *$end, float $dt)",
                 name),
        &cases);
}
