/* A state's own variable, which gets its first value at each entry. */
#include "variables.h"

static void start_counting_steps(void)
{
    hero_chart();
    state(WALK)->enter_script = "say(steps)";
    ROW(WALK, PING, 0, .script = "steps++; total++");
    VARIABLE("total", .state = WALK);
    VARIABLE("steps", .initial = "total * 10", .state = WALK, .flags = SLING_RESET_ON_ENTRY);
    FUNCTION("say", say);
    start();
    expect(sling_send(hero, MOVE), "-Idle 0 +Walk");
    sling_send(hero, PING);
    sling_send(hero, PING);
}

RULE(it_is_reset_before_each_enter_and_keeps_its_value_in_between)
{
    start_counting_steps();
    go_to(IDLE);
    expect_value("steps", "2");
    expect(sling_send(hero, MOVE), "-Idle 20 +Walk");
    sling_send(hero, PING);
    expect(sling_change(hero, WALK, SLING_REENTER), "-Walk 30 +Walk");
}

RULE(a_parent_keeps_its_own_while_the_children_change)
{
    hero_chart();
    VARIABLE("jumps", .value = 2, .state = GROUNDED, .flags = SLING_RESET_ON_ENTRY);
    start();
    sling_set_number(hero, id_of("jumps"), 0);
    go_to(WALK);
    expect_value("jumps", "0");
    go_to(FALL);
    go_to(IDLE);
    expect_value("jumps", "2");
}

RULE(a_load_is_no_entry_even_with_callbacks)
{
    const sling_mapping mapping = {.size = sizeof mapping, .flags = SLING_MAP_CALLBACKS};
    char save[256];
    size_t size;
    start_counting_steps();
    sling_save(hero, save, sizeof save, &size);
    build();
    expect(sling_load(hero, save, size), "");
    expect_value("steps", "2");
    build();
    sling_load_mapped(hero, save, size, &mapping);
    expect_value("steps", "2");
}

LOOP_TEST(it_needs_a_state_and_cannot_be_a_field_or_a_constant, 3)
{
    hero_states();
    VARIABLE("steps", .state = _i ? WALK : 0, .flags = SLING_RESET_ON_ENTRY | (uint32_t)_i);
    ck_assert_ptr_null(sling_build(builder()));
    ck_assert_ptr_nonnull(strstr(sling_builder_error(builder()), _i ? "clash" : "set `state`"));
}
