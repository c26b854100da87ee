/* A float is compared with a literal as a float. */
#include "variables.h"

static const struct {
    const char *condition;
    int holds;
} comparisons[] = {
    {"speed > 0.1", 0},
    {"speed == 0.1", 1},
    {"0.1 >= speed", 1},
    {"speed > LIMIT", 0},
    {"speed === LIMIT * 2 / 2", 1},
    {"Math.abs(speed) > 0.1", 0},
    {"-0.1 > -speed", 0},
    {"-FLOAT == -0.1", 1},
    {"_event.data == 0.1 && 0.1 == _event.data", 1},
    {"speed > EXACT", 1},
    {"-speed < -EXACT", 1},
    {"speed + 0 > 0.1", 1},
    {"speed < 1e39", 1},
};

LOOP_TEST(a_float_that_holds_a_tenth_equals_a_tenth, COUNT(comparisons))
{
    const float tenth = 0.1F;
    hero_states();
    ROW(IDLE, HIT, WALK, .when = comparisons[_i].condition);
    VARIABLE("speed", .type = SLING_FLOAT, .value = 0.1);
    VARIABLE("LIMIT", .flags = SLING_CONSTANT, .value = 0.1);
    VARIABLE("FLOAT", .type = SLING_FLOAT, .flags = SLING_CONSTANT, .value = 0.1);
    VARIABLE("EXACT", .type = SLING_DOUBLE, .flags = SLING_CONSTANT, .value = 0.1);
    PAYLOAD(HIT, NULL, SLING_FLOAT);
    start();
    sling_send_with(hero, HIT, &tenth, sizeof tenth);
    ck_assert_int_eq(sling_is_in(hero, WALK), comparisons[_i].holds);
}

TEST(a_field_is_compared_in_the_type_that_its_event_gives_it)
{
    const float narrow = 0.1F;
    const double wide = 0.1;
    hero_states();
    ROW(IDLE, 0, 0, .flags = SLING_ANY_EVENT, .when = "_event.data.x == 0.1",
        .script = "say('equal')");
    FUNCTION("say", say);
    PAYLOAD(HIT, "x", SLING_FLOAT);
    PAYLOAD(PING, "x", SLING_DOUBLE);
    start();
    expect(sling_send_with(hero, HIT, &narrow, sizeof narrow), "equal");
    expect(sling_send_with(hero, PING, &wide, sizeof wide), "equal");
}
