/* The loops with which a crowd polls and updates a group of agents that are in one state. */
#include "c_names.h"
#include "plans.h"

/* Each round of the loop runs `statement`, and stops where `stops` is true. */
static void print_agent_loop(generator *g, c_text *cases, uint32_t state, const char *statement,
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
    c_line(g, cases, "case %u: %s", (unsigned)state, state_remark(g, state));
    c_line(g, cases, "for (; $agents != $end; $agents++) {");
    declare_locals(g, cases, &round, of_agent);
    c_nest(g, cases, &round);
    c_line(g, cases, "}\nreturn $agents;");
}

/* Returns its name; or "NULL" if there are no cases. */
static const char *define_group_function(generator *g, c_text *out, const char *words,
                                         const c_text *cases)
{
    static const char *const types[] = {"sling_run *const ", "uint32_t *const ", "char *const ",
                                        "const size_t "};
    static const char *const members[] = {"run", "visited", "users", "stride"};
    if (cases->bytes.count == 0)
        return "NULL";
    const char *name = file_name(g, words);
    c_text body = {0};
    for (size_t i = 0; i < sizeof members / sizeof *members; i++) {
        const char *local = local_name(g, sli_span_of(members[i]));
        if (c_mentions(cases, local))
            c_line(g, &body, "%s%s = $group->%s;", types[i], local, members[i]);
    }
    if (c_mentions(cases, c_format(g, "$dt")))
        c_line(g, &body, "const float $dt = $run->call.dt;");
    print_switch(g, &body, c_format(g, "$state"), cases, NULL);
    c_line(g, &body, "return NULL;");
    c_blank(g, out);
    print_function(g, out,
                   c_format(g,
                            "static const uint32_t *%s(const sling_group *$group, uint32_t $state, "
                            "const uint32_t *$agents, const uint32_t *$end)",
                            name),
                   "group", &body);
    return name;
}

/* Where the engine marks agents without asking, the code must not be more exact: the marks decide
 * which neighbour goes first. */
static int marks_as_engine(plan_printer *p, uint32_t leaf)
{
    const sli_plans *plans = &p->g->chart->plans;
    for (const sli_poll *poll = plans->polls[leaf]; poll->candidate; poll++)
        if (!poll->question.guard || !test_of_row(p, poll->candidate->row))
            return 0;
    return sli_has_polls(plans, leaf) && !plans->prefilters_cover_all;
}

const char *print_poll_agents(plan_printer *p, c_text *out)
{
    generator *g = p->g;
    c_text cases = {.depth = 1};
    for (uint32_t i = 0; i < g->chart->leaf_count; i++) {
        const uint32_t leaf = g->chart->leaves[i];
        if (marks_as_engine(p, leaf))
            print_agent_loop(g, &cases, leaf, NULL,
                             any_poll_of(p, leaf, c_format(g, "$run->pending")));
    }
    return define_group_function(g, out, "poll agents", &cases);
}

const char *print_update_agents(plan_printer *p, c_text *out, uint32_t phase)
{
    generator *g = p->g;
    c_text cases = {.depth = 1};
    for (uint32_t state = 1; state < g->chart->node_count; state++) {
        const game_function *update = update_of(g, state, phase);
        if (update)
            print_agent_loop(g, &cases, state, c_format(g, "%s($_, $dt);", update->identifier),
                             c_format(g, "$run->pending"));
    }
    return define_group_function(g, out, c_format(g, "update %u of agents", (unsigned)phase),
                                 &cases);
}
