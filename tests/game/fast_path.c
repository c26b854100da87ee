/* The platformer's charts run by their plans. */
#include "../../doc/examples/platformer/enemy.h"
#include "hero.h"
#include "support/plan_use.h"
#include "support/test.h"

TEST(every_row_of_the_hero_and_of_an_enemy_has_a_plan)
{
    expect_rows_without_plans(hero_build(NULL), "");
    expect_rows_without_plans(enemy_chart_new(), "");
}
