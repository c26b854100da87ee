/* The macros that describe a struct's members. tests/release/headers.sh has what must not compile.
 */
#include "support/fixture.h"

#include <stdbool.h>

struct body {
    bool grounded;
    int8_t lean;
    uint8_t jumps;
    int16_t hp;
    uint16_t ammo;
    int32_t score;
    uint32_t mask;
    double time;
    struct {
        float x, y;
    } velocity;
};

TEST(a_field_takes_its_name_type_and_place_from_the_struct)
{
    static const sling_variable_def fields[] = {
        {SLING_FIELD_OF(struct body, grounded)},  {SLING_FIELD_OF(struct body, lean)},
        {SLING_FIELD_OF(struct body, jumps)},     {SLING_FIELD_OF(struct body, hp)},
        {SLING_FIELD_OF(struct body, ammo)},      {SLING_FIELD_OF(struct body, score)},
        {SLING_FIELD_OF(struct body, mask)},      {SLING_FIELD_OF(struct body, time)},
        {SLING_FIELD_OF(struct body, velocity.y)}};
    const double values[] = {1, -2, 200, -300, 60000, -70000, 4e9, 0.1, 1.5};
    struct body body = {true, -2, 200, -300, 60000, -70000, 4000000000U, 0.1, {7, 1.5F}};
    hero_states();
    sling_add_variables(builder(), SLING_ROWS(fields));
    build();
    sling_set_user(hero, &body);
    for (size_t i = 0; i < COUNT(fields); i++)
        ck_assert(sling_get_number(hero, sling_find_variable(fixture.chart, fields[i].name)) ==
                  values[i]);
    ck_assert_str_eq(fields[8].name, "velocity.y");
}

TEST(a_payload_field_does_too)
{
    static const sling_payload_def fields[] = {{.event = HIT, SLING_PAYLOAD_OF(struct body, hp)}};
    const struct body hit = {.hp = -5};
    hero_states();
    ROW(IDLE, HIT, WALK, .when = "_event.data.hp == -5");
    sling_add_payloads(builder(), SLING_ROWS(fields));
    start();
    ck_assert_int_eq(sling_send_with(hero, HIT, &hit, sizeof hit), SLING_OK);
}
