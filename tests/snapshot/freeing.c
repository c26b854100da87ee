/* Callbacks of a move that free either side, with its chart. The allocator spoils what is freed. */
#include "saved.h"

enum { OLD, NEW };
enum { MACHINES, AGENTS, CROWDS, KINDS_OF_MOVE };
enum { CALLBACKS = 4 }; /* two old exits and two new enters */

static const char *const orders[] = {"o", "n", "on", "no"};

static struct {
    sling_chart *chart;
    sling_crowd *crowd;
    sling_machine *machine;
    sling_stand_in stand_in;
    int calls;
} sides[2];

static const char *order;
static int freeing_call;

static void free_side(int side)
{
    if (sides[side].crowd)
        sling_crowd_free(sides[side].crowd);
    else
        sling_machine_free(sides[side].machine);
    sling_chart_free(sides[side].chart);
    sides[side].chart = NULL;
    sides[side].crowd = NULL;
    sides[side].machine = NULL;
}

static void count_and_free(const sling_call *call)
{
    const int side = call->state == A || call->state == B ? OLD : NEW;
    ck_assert_ptr_nonnull(sides[side].chart);
    sides[side].calls++;
    if (sides[OLD].calls + sides[NEW].calls == freeing_call)
        for (const char *letter = order; *letter; letter++)
            free_side(*letter == 'o' ? OLD : NEW);
}

static void make_side(int side, int kind)
{
    const sling_state_def states[][2] = {
        {{.id = A, .name = "A", .exit = count_and_free},
         {.id = B, .name = "B", .parent = A, .exit = count_and_free}},
        {{.id = AIR, .name = "Air", .enter = count_and_free},
         {.id = FALL, .name = "Fall", .parent = AIR, .enter = count_and_free}}};
    sling_builder *b = sling_builder_new(&fixture.options);
    sling_add_states(b, SLING_ROWS(states[side]));
    sides[side].chart = sling_build(b);
    sling_builder_free(b);
    sides[side].calls = 0;
    if (kind == MACHINES) {
        sides[side].machine = sling_machine_new(sides[side].chart, NULL);
    } else {
        sides[side].crowd = sling_crowd_new(sides[side].chart, 2, NULL, 0);
        sides[side].machine = sling_crowd_machine(sides[side].crowd, 0, &sides[side].stand_in);
    }
}

static sling_status move_by(int kind)
{
    const sling_mapping mapping = {.size = sizeof mapping, .flags = SLING_MAP_CALLBACKS};
    return kind == CROWDS ? sling_crowd_move(sides[NEW].crowd, sides[OLD].crowd, &mapping)
                          : sling_move(sides[NEW].machine, sides[OLD].machine, &mapping);
}

LOOP_TEST(any_callback_of_a_move_may_free_either_side_and_its_chart, 4 * CALLBACKS * KINDS_OF_MOVE)
{
    const int kind = _i % KINDS_OF_MOVE;
    freeing_call = 1 + _i / KINDS_OF_MOVE % CALLBACKS;
    order = orders[_i / KINDS_OF_MOVE / CALLBACKS];
    make_side(OLD, kind);
    make_side(NEW, kind);
    sling_start(sides[OLD].machine);
    const sling_status status = move_by(kind);

    const int in_exit = freeing_call <= 2;
    const int old_is_gone = strchr(order, 'o') != NULL;
    const int new_is_gone = strchr(order, 'n') != NULL;
    ck_assert_int_eq(!sides[OLD].chart, old_is_gone);
    ck_assert_int_eq(!sides[NEW].chart, new_is_gone);
    const int is_cut = new_is_gone || (old_is_gone && in_exit);
    ck_assert_int_eq(status,
                     is_cut || (old_is_gone && kind == CROWDS) ? SLING_GONE : SLING_PARTIAL);
    ck_assert_int_eq(sides[OLD].calls, old_is_gone && in_exit ? freeing_call : 2);
    ck_assert_int_eq(sides[NEW].calls, !is_cut ? 2 : in_exit ? 0 : freeing_call - 2);
    if (!old_is_gone)
        ck_assert_int_eq(sling_is_in(sides[OLD].machine, B), is_cut && in_exit);
    if (!new_is_gone)
        ck_assert_int_eq(sling_is_in(sides[NEW].machine, FALL), !is_cut);
    free_side(OLD);
    free_side(NEW);
}

static sling_machine *moving;

static sling_status spoil_the_stand_in(sling_machine *m)
{
    (void)m;
    memset(moving, 0xDD, sizeof(sling_stand_in));
    return SLING_OK;
}

CROWD_TEST(an_old_exit_may_reuse_the_stand_in_that_the_move_was_given)
{
    const sling_mapping mapping = {.size = sizeof mapping, .flags = SLING_MAP_CALLBACKS};
    hero_chart();
    start();
    go_to(WALK);
    remove_state(WALK);
    moving = edit_chart();
    when("-Walk", CALL(spoil_the_stand_in));
    expect(sling_move(hero, moving, &mapping), "-Walk (OK) +Idle PARTIAL");
    ck_assert_uint_eq(sling_crowd_agents_in(old_crowd, 0, NULL, 0), 0);
    free_old_chart();
}
