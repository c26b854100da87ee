/* An agent takes a row only if its guard is still true when its turn comes. */
#include "support/test.h"

#include <stateling.h>

enum { WAIT = 1, ATTACK, ENEMIES = 100 };

typedef struct enemy {
    int32_t hp;
    int32_t draw;
} enemy;

static enemy enemies[ENEMIES];
static int tokens;

static int32_t has_token(const sling_call *call)
{
    (void)call;
    return tokens > 0;
}

static void take_token_and_shoot_next(const sling_call *call)
{
    tokens--;
    enemies[(sling_agent(call->machine) + 1) % ENEMIES].hp = 0;
}

static sling_chart *chart_with(sling_transition_def row)
{
    static const sling_state_def states[] = {{.id = WAIT},
                                             {.id = ATTACK, .enter = take_token_and_shoot_next}};
    static const sling_variable_def fields[] = {
        {.name = "hp", .type = SLING_INT32, .flags = SLING_FIELD, .offset = offsetof(enemy, hp)},
        {.name = "draw",
         .type = SLING_INT32,
         .flags = SLING_FIELD,
         .offset = offsetof(enemy, draw)}};
    sling_builder *builder = sling_builder_new(NULL);
    row.from = WAIT;
    row.to = ATTACK;
    sling_add_states(builder, SLING_ROWS(states));
    sling_add_variables(builder, SLING_ROWS(fields));
    sling_add_transitions(builder, &row, 1, sizeof row);
    sling_chart *chart = sling_build(builder);
    sling_builder_free(builder);
    return chart;
}

/* How many attack in the first frame in which the row can be true. */
static size_t count_attackers(sling_transition_def row)
{
    sling_chart *chart = chart_with(row);
    sling_crowd *crowd = sling_crowd_new(chart, ENEMIES, enemies, sizeof enemies[0]);
    tokens = 0;
    for (uint32_t i = 0; i < ENEMIES; i++) {
        enemies[i] = (enemy){.hp = 1};
        sling_crowd_start(crowd, i);
    }
    tokens = 1;
    for (uint32_t i = 0; i < ENEMIES; i++)
        enemies[i].draw = 1;
    ck_assert_int_eq(sling_crowd_update(crowd, 0, 0), SLING_OK);
    const size_t count = sling_crowd_agents_in(crowd, ATTACK, NULL, 0);
    sling_crowd_free(crowd);
    sling_chart_free(chart);
    return count;
}

TEST(one_attack_token_lets_one_enemy_attack)
{
    ck_assert_uint_eq(count_attackers((sling_transition_def){.guard = has_token}), 1);
}

LOOP_TEST(an_enemy_that_its_neighbour_has_just_shot_does_not_draw, 3)
{
    static const char *const conditions[] = {"hp > 0 && draw", "draw && hp > 0", "hp * draw > 0"};
    ck_assert_uint_eq(count_attackers((sling_transition_def){.when = conditions[_i]}), ENEMIES / 2);
}

TEST(a_condition_that_draws_a_random_number_draws_as_often_as_on_a_machine)
{
    sling_chart *chart = chart_with((sling_transition_def){.when = "draw && Math.random() < 0.4"});
    sling_crowd *crowd = sling_crowd_new(chart, ENEMIES, enemies, sizeof enemies[0]);
    sling_machine *twin = sling_machine_new(chart, enemies);
    for (uint32_t i = 0; i < ENEMIES; i++) {
        enemies[i].draw = 0;
        sling_crowd_start(crowd, i);
        enemies[i].draw = 1;
    }
    sling_crowd_seed(crowd, 7);
    sling_crowd_update(crowd, 0, 0);
    for (uint32_t i = 0; i < ENEMIES; i++) {
        enemies[0].draw = 0;
        sling_start(twin);
        enemies[0].draw = 1;
        sling_seed(twin, 7 + i);
        sling_update(twin, 0, 0);
        ck_assert_uint_eq(leaf_of_agent(crowd, i), sling_current(twin));
        sling_stop(twin);
    }
    sling_machine_free(twin);
    sling_crowd_free(crowd);
    sling_chart_free(chart);
}
