/* W2's script on a wide chart: 200 leaves under one parent, each with update code of its own.
 * Every event but NOISE leads from every leaf to some leaf, so the agents spread over them all. */
#include "callbacks.h"
#include "crowd.h"

/* Leaves are numbered 100 to 299, so that the preprocessor can spell them. */
enum { PARENT = 1, FIRST_LEAF = 100, LEAVES = 200, HANDLED_EVENTS = NOISE - 1 };

/* clang-format off */
#define TEN(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7) X(n##8) X(n##9)
#define HUNDRED(X, n) TEN(X, n##0) TEN(X, n##1) TEN(X, n##2) TEN(X, n##3) TEN(X, n##4) \
                      TEN(X, n##5) TEN(X, n##6) TEN(X, n##7) TEN(X, n##8) TEN(X, n##9)
#define EACH_LEAF(X) HUNDRED(X, 1) HUNDRED(X, 2)
/* clang-format on */

static inline uint32_t next_leaf(uint32_t leaf, uint32_t event)
{
    return FIRST_LEAF + (leaf * 37 + event * 23) % LEAVES;
}

/* `leaf` is always a constant, so each leaf gets one of these lines, with a number of its own. */
static ALWAYS_INLINE void update_leaf(agent *a, uint32_t leaf)
{
    if (leaf % 4 == 0)
        approach_speed(a, (float)leaf);
    else if (leaf % 4 == 1)
        a->vy -= (float)leaf * DT;
    else if (leaf % 4 == 2)
        a->rest += (float)leaf * DT;
    else
        mix(a, leaf);
}

static void open_by_hand(world *w)
{
    w->own = bench_allocate(w->count, 1); /* each agent's leaf, less FIRST_LEAF */
    for (uint32_t i = 0; i < w->count; i++)
        mix(&w->agents[i], FIRST_LEAF);
}

static void deliver_by_hand(const world *w, const sling_message *messages, size_t count)
{
    agent *agents = w->agents;
    uint8_t *leaves = w->own;
    for (size_t i = 0; i < count; i++) {
        const sling_message message = messages[i];
        if (message.event == NOISE)
            continue;
        const uint32_t leaf =
            next_leaf(FIRST_LEAF + (uint32_t)leaves[message.agent], message.event);
        leaves[message.agent] = (uint8_t)(leaf - FIRST_LEAF);
        mix(&agents[message.agent], leaf);
    }
}

#define LEAF_CASE(leaf)       \
    case (leaf)-FIRST_LEAF:   \
        update_leaf(a, leaf); \
        break;

static void update_by_hand(const world *w)
{
    agent *agents = w->agents;
    const uint8_t *leaves = w->own;
    for (uint32_t i = 0, count = w->count; i < count; i++) {
        agent *a = &agents[i];
        update_alive(a);
        switch (leaves[i]) {
            EACH_LEAF(LEAF_CASE)
        default:
            break;
        }
    }
}

#define DEFINE_LEAF(leaf)                      \
    static inline void update_##leaf(agent *a) \
    {                                          \
        update_leaf(a, leaf);                  \
    }                                          \
    DEFINE_ACTION(update_##leaf)               \
    DEFINE_BATCH(update_##leaf)

EACH_LEAF(DEFINE_LEAF)
DEFINE_ACTION(update_alive)
DEFINE_BATCH(update_alive)

static void on_enter_leaf(const sling_call *call)
{
    mix(call->user, call->state);
}

#define LEAF_ROW(leaf)             \
    {.id = (leaf),                 \
     .parent = PARENT,             \
     .enter = on_enter_leaf,       \
     .update = {on_update_##leaf}, \
     .batch = {batch_update_##leaf}},

static sling_chart *wide_chart(int batched)
{
    static const sling_state_def states[] = {
        {.id = PARENT, .update = {on_update_alive}, .batch = {batch_update_alive}},
        EACH_LEAF(LEAF_ROW)};

    sling_builder *builder = sling_builder_new(NULL);
    for (size_t i = 0; i < COUNT(states); i++) {
        sling_state_def state = states[i];
        if (!batched)
            state.batch[0] = NULL;
        sling_add_states(builder, &state, 1, sizeof state);
    }
    for (uint32_t leaf = FIRST_LEAF; leaf < FIRST_LEAF + LEAVES; leaf++) {
        for (uint32_t event = 1; event <= HANDLED_EVENTS; event++) {
            const sling_transition_def row = {
                .from = leaf, .on = event, .to = next_leaf(leaf, event)};
            sling_add_transitions(builder, &row, 1, sizeof row);
        }
    }
    return bench_build(builder);
}

static void open_batched(world *w)
{
    crowd_open(w, wide_chart(1));
}
static void open_per_agent(world *w)
{
    crowd_open(w, wide_chart(0));
}

static void run_leaves(bench *b)
{
    static const crowd_driver by_hand = {open_by_hand, deliver_by_hand, update_by_hand, NULL};
    static const crowd_driver batched = {open_batched, crowd_deliver, crowd_update, NULL};
    static const crowd_driver per_agent = {open_per_agent, crowd_deliver, crowd_update, NULL};
    static const contender contenders[] = {
        {"switch", play_crowd, &by_hand, 1},
        {"Stateling, batch callbacks", play_crowd, &batched, 0},
        {"Stateling, per-agent callbacks", play_crowd, &per_agent, 0},
    };
    const crowd_size size = b->quick ? (crowd_size){2000, 10, 0} : (crowd_size){100000, 100, 0};
    race_crowds(b, "200 leaves", size, contenders, COUNT(contenders));
}

BENCH_GROUP("leaves", run_leaves, "a crowd on a chart of 200 leaves")
