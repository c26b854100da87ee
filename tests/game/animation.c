/* The tags of the hero's states choose its sprites. */
#include "../../doc/examples/platformer/sprites.h"
#include "../../doc/examples/platformer/step.h"
#include "replay.h"

static void expect_sprite(const struct sprite *sprite, const char *tag)
{
    const char *clip = sling_active_tag(game->world.hero, tag);
    ck_assert_msg(!clip == !sprite, "no clip \"%s\"", clip);
}

TEST(every_tag_of_the_hero_names_a_clip)
{
    struct hero *hero = &game->world.scene.hero;
    const hero_payload payload = {.speed = sling_pack_number(1), .x = sling_pack_number(1)};
    for (sling_state_id state = HERO_STATE_HERO; state <= HERO_STATE_WON; state++) {
        hero->stick = state == HERO_STATE_RUN ? 1 : (float)(state == HERO_STATE_WALK) / 2;
        sling_change_with(game->world.hero, state, 0, &payload, sizeof payload);
        ck_assert(sling_is_in(game->world.hero, state));
        sling_update(game->world.hero, ANIMATION, 0);
        expect_sprite(hero->head, "head");
        expect_sprite(hero->legs, "legs");
        expect_sprite(hero->sword, "sword");
    }
}

TEST(a_deeper_tag_wins_over_its_parents)
{
    const struct hero *hero = &game->world.scene.hero;
    const struct input *jump = RECORDING(KEY(SPACE, 96, 600));
    replay(jump, 200);
    ck_assert_ptr_eq(hero->legs, &legs_tucked_art);
    replay(jump, 600);
    ck_assert_ptr_eq(hero->legs, &legs_dangling_art);
}
