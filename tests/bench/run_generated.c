/* Generated code against the engine, which has loaded the same file. As in W3, one character in
 * twenty gets an input in each frame: a card from a deck that stands for its player and its
 * physics.
 */
#include "file_games.h"

#include "generated/enemy.h"
#include "generated/hero.h"
#include "generated/warrior.h"

#include <stateling/snapshot.h>
#include <stdlib.h>

enum { CARDS = 32, ORDER_LIFETIME = 30 };

typedef sling_status (*send_fn)(sling_machine *m, sling_event_id event);
typedef sling_status (*step_fn)(sling_machine *m, uint32_t ticks, float dt);

typedef struct file_game {
    const char *name, *path;
    sling_chart *(*build)(const sling_options *options);
    sling_chart *(*load)(const char *path, const sling_options *options,
                         const struct sling_scxml_options *how);
    step_fn step;
    send_fn send;
    size_t user_size;
    uint32_t frame_ticks;
    int has_second_phase;
    void (*spawn)(void *user);
    sling_status (*play_card)(sling_machine *m, void *user, uint32_t card, send_fn send);
} file_game;

static void spawn_enemy(void *user)
{
    ((enemy *)user)->distance = 20;
}

/* Only the latest noise and the latest order count. */
static sling_status play_enemy_card(sling_machine *m, void *user, uint32_t card, send_fn send)
{
    static const sling_event_id events[] = {ENEMY_EVENT_NOISE, ENEMY_EVENT_NOISE, ENEMY_EVENT_NOISE,
                                            ENEMY_EVENT_ORDER, ENEMY_EVENT_ORDER, ENEMY_EVENT_ORDER,
                                            ENEMY_EVENT_HIT,   ENEMY_EVENT_HIT,   ENEMY_EVENT_HIT,
                                            ENEMY_EVENT_POISON};
    static const float distances[] = {1, 10, 10, 20, 20, 20};
    card /= 2;
    if (card >= COUNT(events)) {
        ((enemy *)user)->distance = distances[card - COUNT(events)];
        return SLING_OK;
    }
    const sling_event_id event = events[card];
    if (event == ENEMY_EVENT_NOISE || event == ENEMY_EVENT_ORDER)
        sling_cancel(m, event, 0);
    return event == ENEMY_EVENT_ORDER ? sling_send_buffered(m, event, ORDER_LIFETIME, NULL, 0)
                                      : send(m, event);
}

static void spawn_hero(void *user)
{
    ((Hero *)user)->stamina = 100;
}

static sling_status play_hero_card(sling_machine *m, void *user, uint32_t card, send_fn send)
{
    static const sling_event_id events[] = {
        HERO_EVENT_JUMP,     HERO_EVENT_JUMP,     HERO_EVENT_DASH,     HERO_EVENT_DASH,
        HERO_EVENT_ATTACK,   HERO_EVENT_ATTACK,   HERO_EVENT_ATTACK,   HERO_EVENT_LEDGE,
        HERO_EVENT_LAND,     HERO_EVENT_LAND,     HERO_EVENT_LAND,     HERO_EVENT_LAND,
        HERO_EVENT_LAND,     HERO_EVENT_ANIM_END, HERO_EVENT_ANIM_END, HERO_EVENT_ANIM_END,
        HERO_EVENT_ANIM_END, HERO_EVENT_GRAB,     HERO_EVENT_LETGO,    HERO_EVENT_AIM,
        HERO_EVENT_UNAIM,    HERO_EVENT_FIRE,     HERO_EVENT_FIRE,     HERO_EVENT_RELOAD};
    Hero *h = user;
    if (card < COUNT(events))
        return send(m, events[card]);
    if (card == CARDS - 1) {
        const hero_payload hit = {.damage = sling_pack_number(20)};
        sling_set_number(m, HERO_VAR_HEALTH, 100); /* it has no way back from Dead */
        return sling_send_with(m, HERO_EVENT_HIT, &hit, sizeof hit);
    }
    h->speed = card % 3 ? 4 : 0;
    h->walk = card % 4 == 1;
    h->vy = -1;
    h->drop = card % 2 ? 1 : 5;
    return SLING_OK;
}

static void spawn_warrior(void *user)
{
    *(Warrior *)user = (Warrior){.hp = 100, .stamina = 100, .grounded = true};
}

static sling_status play_warrior_card(sling_machine *m, void *user, uint32_t card, send_fn send)
{
    static const sling_event_id events[] = {
        WARRIOR_EVENT_ATTACK,   WARRIOR_EVENT_ATTACK,    WARRIOR_EVENT_ATTACK,
        WARRIOR_EVENT_ATTACK,   WARRIOR_EVENT_ATTACK,    WARRIOR_EVENT_HEAVY,
        WARRIOR_EVENT_EQUIP,    WARRIOR_EVENT_EQUIP,     WARRIOR_EVENT_HOLSTER,
        WARRIOR_EVENT_BLOCK_ON, WARRIOR_EVENT_BLOCK_OFF, WARRIOR_EVENT_BLOCK_OFF,
        WARRIOR_EVENT_JUMP,     WARRIOR_EVENT_JUMP,      WARRIOR_EVENT_DODGE,
        WARRIOR_EVENT_USE,      WARRIOR_EVENT_ANIM_END,  WARRIOR_EVENT_ANIM_END,
        WARRIOR_EVENT_ANIM_END, WARRIOR_EVENT_ANIM_END,  WARRIOR_EVENT_RESPAWN};
    Warrior *w = user;
    if (card < COUNT(events))
        return send(m, events[card]);
    if (card == CARDS - 1) {
        const warrior_payload hit = {.damage = sling_pack_number(15),
                                     .stun_ms = sling_pack_number(300)};
        return sling_send_with(m, WARRIOR_EVENT_HIT, &hit, sizeof hit);
    }
    w->speed = (float)(card % 3 * 2);
    w->weapon = (uint8_t)(card % 3);
    w->sprint = card % 2 == 0;
    w->crouch = card == CARDS - 2;
    w->in_water = card == CARDS - 3;
    w->grounded = true;
    w->vy = 0;
    w->stamina = 100;
    return SLING_OK;
}

#define GAME(prefix, file)                                                                      \
    "generated " #prefix, BENCH_SOURCES "/" file, prefix##_build, prefix##_load, prefix##_step, \
        prefix##_send

static const file_game games[] = {
    {GAME(enemy, "tests/bench/enemy.scxml"), sizeof(enemy), 1, 1, spawn_enemy, play_enemy_card},
    {GAME(hero, "doc/examples/hero.scxml"), sizeof(Hero), 16, 0, spawn_hero, play_hero_card},
    {GAME(warrior, "doc/examples/warrior/warrior.scxml"), sizeof(Warrior), 16, 0, spawn_warrior,
     play_warrior_card},
};

typedef struct file_input {
    const file_game *game;
    uint32_t agents, timed_frames;
    int is_crowd;
    sling_message *cards; /* as their events */
} file_input;

typedef struct file_cast {
    char *users;
    machine_array machines;
    sling_crowd *crowd; /* in place of those */
    step_fn step;
    send_fn send;
} file_cast;

static sling_status step_engine(sling_machine *m, uint32_t ticks, float dt)
{
    sling_advance(m, ticks);
    return sling_update(m, 0, dt);
}

static sling_machine *machine_of(const file_cast *cast, uint32_t index, sling_stand_in *stand_in)
{
    return cast->crowd ? sling_crowd_machine(cast->crowd, index, stand_in)
                       : machine_at(cast->machines, index);
}

static NEVER_INLINE void play_frame(const file_input *input, const file_cast *cast, uint32_t frame)
{
    const file_game *game = input->game;
    const size_t count = input->agents / AGENTS_PER_EVENT;
    for (size_t i = frame * count; i < (frame + 1) * count; i++) {
        const sling_message card = input->cards[i];
        sling_stand_in stand_in;
        bench_check(game->play_card(machine_of(cast, card.agent, &stand_in),
                                    cast->users + card.agent * game->user_size, card.event,
                                    cast->crowd ? sling_send : cast->send));
    }
    if (cast->crowd) {
        bench_check(sling_crowd_advance(cast->crowd, game->frame_ticks));
        for (int phase = 0; phase <= game->has_second_phase; phase++)
            bench_check(sling_crowd_update(cast->crowd, (uint32_t)phase, DT));
    }
    for (uint32_t i = 0; i < cast->machines.count; i++)
        cast->step(machine_at(cast->machines, i), game->frame_ticks, DT);
    for (uint32_t i = 0; game->has_second_phase && i < cast->machines.count; i++)
        sling_update(machine_at(cast->machines, i), 1, DT);
}

/* `variant` is NULL for the engine. The checksum covers the characters and their machines. */
static lap play_file(const void *given, const void *variant)
{
    const file_input *input = given;
    const file_game *game = input->game;
    sling_chart *chart = variant ? game->build(NULL) : game->load(game->path, NULL, NULL);
    bench_require(chart != NULL, game->path);
    file_cast cast = {.users = bench_allocate(input->agents, game->user_size),
                      .step = variant ? game->step : step_engine,
                      .send = variant ? game->send : sling_send};
    for (uint32_t i = 0; i < input->agents; i++)
        game->spawn(cast.users + i * game->user_size);
    if (input->is_crowd)
        cast.crowd = bench_start_crowd(chart, input->agents, cast.users, game->user_size);
    else
        cast.machines = bench_start_machines(chart, input->agents, cast.users, game->user_size);

    double start = 0;
    for (uint32_t frame = 0; frame < WARM_UP_FRAMES + input->timed_frames; frame++) {
        if (frame == WARM_UP_FRAMES)
            start = bench_now();
        play_frame(input, &cast, frame);
    }
    lap result = finish_lap_over(start, cast.users, input->agents * game->user_size);
    for (uint32_t i = 0; i < input->agents; i++) {
        sling_stand_in stand_in;
        result.checksum = result.checksum * 31 + sling_checksum(machine_of(&cast, i, &stand_in));
    }

    sling_crowd_free(cast.crowd);
    free(cast.machines.block);
    free(cast.users);
    sling_chart_free(chart);
    return result;
}

static void race_file(bench *b, file_input input)
{
    const contender contenders[] = {
        {input.is_crowd ? "engine, crowd" : "engine, machines", play_file, NULL, 1},
        {input.is_crowd ? "generated, crowd" : "generated, machines", play_file, input.game, 0}};
    if (!bench_wants(b, input.game->name, input.agents))
        return;
    const size_t count =
        (size_t)(WARM_UP_FRAMES + input.timed_frames) * (input.agents / AGENTS_PER_EVENT);
    input.cards = bench_allocate(count, sizeof *input.cards);
    uint32_t state = SEED;
    for (size_t i = 0; i < count; i++) {
        const uint32_t first = (uint32_t)(i * AGENTS_PER_EVENT % input.agents);
        input.cards[i].agent = first + draw(&state) % AGENTS_PER_EVENT;
        input.cards[i].event = draw(&state) / (UINT32_MAX / CARDS + 1);
    }
    const race r = {input.game->name,
                    "ns per agent and frame",
                    (double)input.agents * input.timed_frames,
                    input.agents,
                    0,
                    &input};
    const standings result = bench_race(b, &r, contenders, COUNT(contenders));
    bench_time_bound(b, "generated / engine", result.ratio[1], 0.5);
    free(input.cards);
}

static void run_generated(bench *b)
{
    for (const file_game *game = games; game < games + COUNT(games); game++) {
        race_file(b, (file_input){game, b->quick ? 100 : 1000, 500, 0, NULL});
        race_file(b, (file_input){game, b->quick ? 200 : 10000, 50, 1, NULL});
    }
}

BENCH_GROUP("generated", run_generated, "generated code against the engine, on three chart files")
