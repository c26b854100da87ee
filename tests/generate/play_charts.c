/* Usage: play_charts SEED
 * Plays each random game twice, with a loaded chart and with a generated one, and compares logs. */
#include "../support/random.h"
#include "players.h"

#include <stateling/generated.h>
#include <stateling/recorder.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { GAMES = 12, TURNS = 150, ACTORS = 4, MOST_IDS = 256, LOG_BYTES = 1 << 24 };

typedef struct cast {
    sling_crowd *crowd;
    sling_machine *machines[ACTORS];
} cast;

static struct {
    const player *player;
    sling_chart *charts[2]; /* the one under test, and a loaded one to move to */
    int is_generated, is_crowd, is_away, has_backup;
    int do_conditions_free;
    size_t stride;
    unsigned meddling; /* percent of host calls that call the library */
    unsigned calls_left;
    test_random dice;
    cast cast, backup;
    uint64_t characters[ACTORS][CHARACTER_BYTES / 8];
    uint32_t weather; /* all actors change it, and all conditions read it */
    sling_recorder *recorder;
    char *log;
    size_t logged;
} game;

static unsigned long host_call_count;

static void require(int truth, const char *what)
{
    if (truth)
        return;
    printf("FAIL: %s, %s, as %s: %s\n", game.player->file,
           game.is_generated ? "generated" : "loaded", game.is_crowd ? "a crowd" : "machines",
           what);
    exit(1);
}

__attribute__((format(printf, 1, 2))) static void note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    game.logged +=
        (size_t)vsnprintf(game.log + game.logged, LOG_BYTES - game.logged, format, arguments);
    va_end(arguments);
    require(game.logged < LOG_BYTES, "the log is full");
}

#define NOTE(call) (note("%s\n", #call), note("  gives %lld\n", (long long)(call)))

static uint32_t below(size_t bound)
{
    return random_below(&game.dice, (uint32_t)bound);
}

static unsigned long long hash_of(const void *bytes, size_t size)
{
    unsigned long long hash = size;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001B3U;
    return hash;
}

static const sling_chart *chart(void)
{
    return game.charts[game.is_away];
}

static uint32_t any_of(size_t (*list)(const sling_chart *, uint32_t *, size_t))
{
    uint32_t ids[MOST_IDS];
    const size_t count = list(chart(), ids, MOST_IDS);
    return count ? ids[below(count < MOST_IDS ? count : MOST_IDS)] : 1;
}

static sling_event_id any_event(void)
{
    return below(20) ? any_of(sling_chart_events) : 1000 + below(16);
}

/* NULL once it is freed. */
static sling_machine *machine_of(uint32_t actor, sling_stand_in *room)
{
    return game.is_crowd ? sling_crowd_machine(game.cast.crowd, actor, room)
                         : game.cast.machines[actor];
}

static uint32_t actor_of(const void *character)
{
    return (uint32_t)(((const char *)character - (const char *)game.characters) / CHARACTER_BYTES);
}

/* As a game does, without telling the library. */
static void write_field(uint32_t actor)
{
    sling_variable_def def;
    char *character = (char *)game.characters + actor * game.stride;
    const sling_variable_id variable = any_of(sling_chart_variables);
    const float number = (float)below(4);
    if (sling_chart_variable(chart(), variable, &def, sizeof def) != SLING_OK ||
        !(def.flags & SLING_FIELD) || def.type == SLING_DOUBLE)
        return;
    if (def.type == SLING_FLOAT)
        memcpy(character + def.offset, &number, sizeof number);
    else
        character[def.offset] = (char)(def.type == SLING_BOOL ? number > 2 : (int)number);
}

static void note_queries(const sling_machine *m)
{
    const sling_state_id state = any_of(sling_chart_states);
    note("in %u after %u; %u: %d for %llu; next %llu\n", sling_current(m), sling_previous(m), state,
         sling_is_in(m, state), (unsigned long long)sling_time_in(m, state),
         (unsigned long long)sling_next_deadline(m));
}

static void send_with_power(sling_machine *m, sling_event_id event)
{
    const sling_value power = {below(4), NULL, SLING_DOUBLE};
    uint64_t payload[4] = {0};
    sling_payload_set(chart(), event, "power", &power, payload, sizeof payload);
    NOTE(sling_send_with(m, event, payload, sizeof payload));
}

/* Calls that are as good inside a callback as outside. */
static void call_library(uint32_t actor)
{
    sling_stand_in room;
    sling_machine *m = machine_of(actor, &room);
    const sling_event_id event = any_event();
    const sling_state_id state = any_of(sling_chart_states);
    const uint32_t what = below(40);
    note("actor %u, event %u, state %u: ", actor, event, state);
    if (what < 14)
        NOTE((game.is_generated ? game.player->send : sling_send)(m, event));
    else if (what < 17)
        NOTE(sling_send(m, event));
    else if (what < 21)
        send_with_power(m, event);
    else if (what < 23)
        NOTE(sling_raise(m, event));
    else if (what < 25)
        NOTE(sling_change(m, state, 0));
    else if (what < 28)
        NOTE(sling_ready(m, state));
    else if (what < 29)
        NOTE(sling_send_buffered(m, event, 15, NULL, 0));
    else if (what < 30)
        NOTE(sling_send_delayed(m, event, 10, 0, NULL, 0));
    else if (what < 31)
        NOTE(sling_cancel(m, 0, 0));
    else if (what < 33)
        NOTE(sling_set_number(m, any_of(sling_chart_variables), state % 4));
    else if (what < 34 && below(3) == 0)
        NOTE(sling_stop(m));
    else
        note_queries(m);
}

static void free_actor(uint32_t actor)
{
    sling_stand_in room;
    sling_machine *m = machine_of(actor, &room);
    game.cast.machines[actor] = NULL;
    if (game.is_crowd && below(2)) {
        note("the crowd is freed\n");
        sling_crowd_free(game.cast.crowd);
        game.cast.crowd = NULL;
    } else {
        NOTE(sling_machine_free(m));
    }
}

static void require_alive(const void *character)
{
    require(game.cast.crowd || game.cast.machines[actor_of(character)],
            "a function was called after its machine or crowd was freed");
}

static void free_from_condition(uint32_t actor)
{
    sling_crowd_free(game.cast.crowd);
    game.cast.crowd = NULL;
    if (sling_machine_free(game.cast.machines[actor]) == SLING_OK)
        game.cast.machines[actor] = NULL;
}

int host_asks(const void *character, const char *name, double number, const char *text)
{
    sling_stand_in room;
    uint64_t answer = game.weather + actor_of(character) + hash_of(name, strlen(name)) +
                      hash_of(text, strlen(text)) + (number > 2) + (number > 5);
    if (game.meddling && number == 3)
        answer += sling_current(machine_of(actor_of(character), &room));
    require_alive(character);
    if (game.do_conditions_free && below(8) == 0)
        free_from_condition(actor_of(character));
    return answer % 4 == 0;
}

int host_acts(const void *character, const char *name, double number, const char *text)
{
    const uint32_t actor = actor_of(character);
    require_alive(character);
    host_call_count++;
    note("%s(%u, %.17g, %s) %llx\n", name, actor, number == number ? number : -1, text,
         hash_of(character, CHARACTER_BYTES));
    game.weather += below(4) == 0;
    if (below(4) == 0)
        write_field(below(ACTORS));
    if (game.calls_left > 0 && below(100) < game.meddling) {
        const uint32_t whom = below(3) ? actor : below(ACTORS);
        game.calls_left--;
        if (below(25) == 0)
            free_actor(whom);
        else
            call_library(whom);
    }
    return (int)below(4);
}

static void on_settled(const sling_call *call)
{
    note("%u: %u to %u, ", call->state, call->source, call->target);
    host_acts(call->user, "settled", call->dt, "");
}

static void fill_cast(cast *c, const sling_chart *on)
{
    if (game.is_crowd && !c->crowd)
        c->crowd = sling_crowd_new(on, ACTORS, game.characters, game.stride);
    for (uint32_t actor = 0; !game.is_crowd && actor < ACTORS; actor++)
        if (!c->machines[actor])
            c->machines[actor] = sling_machine_new(on, game.characters[actor]);
}

static void free_cast(cast *c)
{
    sling_crowd_free(c->crowd);
    for (uint32_t actor = 0; actor < ACTORS; actor++)
        sling_machine_free(c->machines[actor]);
    *c = (cast){0};
}

static uint64_t checksum_of(const cast *c)
{
    uint64_t sum = sling_crowd_checksum(c->crowd);
    for (uint32_t actor = 0; actor < ACTORS; actor++)
        sum = sum * 31 + sling_checksum(c->machines[actor]);
    return sum;
}

/* Logs the bytes of each save, and loads them into `to` unless that is NULL. */
static void save_cast(const cast *to)
{
    static char bytes[1 << 16];
    for (uint32_t actor = 0; actor < (game.is_crowd ? 1 : ACTORS); actor++) {
        size_t size = 0;
        sling_status status =
            game.is_crowd ? sling_crowd_save(game.cast.crowd, bytes, sizeof bytes, &size)
                          : sling_save(game.cast.machines[actor], bytes, sizeof bytes, &size);
        note("saved %llx\n", hash_of(bytes, size));
        if (to && status == SLING_OK)
            status = game.is_crowd ? sling_crowd_load(to->crowd, bytes, size)
                                   : sling_load(to->machines[actor], bytes, size);
        require(status == SLING_OK, "a save or a load failed");
    }
}

static void change_charts(void)
{
    const uint64_t checksum = checksum_of(&game.cast);
    cast next = {0};
    fill_cast(&next, game.charts[!game.is_away]);
    if (below(2))
        save_cast(&next);
    else if (game.is_crowd)
        NOTE(sling_crowd_move(next.crowd, game.cast.crowd, NULL));
    else
        for (uint32_t actor = 0; actor < ACTORS; actor++)
            NOTE(sling_move(next.machines[actor], game.cast.machines[actor], NULL));
    require(checksum_of(&next) == checksum, "a checksum changed on the way to the other chart");
    free_cast(&game.cast);
    game.cast = next;
    game.is_away = !game.is_away;
    game.has_backup = 0;
}

static void copy_cast(const cast *to, const cast *from)
{
    if (game.is_crowd)
        NOTE(sling_crowd_copy(to->crowd, from->crowd));
    for (uint32_t actor = 0; !game.is_crowd && actor < ACTORS; actor++)
        memcpy(to->machines[actor], from->machines[actor], sling_machine_size(chart()));
}

static void stop_recording(void)
{
    sling_crowd_detach_tracer(game.cast.crowd);
    for (uint32_t actor = 0; actor < ACTORS; actor++)
        sling_detach_tracer(game.cast.machines[actor]);
}

static void back_up_or_roll_back(void)
{
    stop_recording();
    note("%s\n", game.has_backup ? "rolls back" : "backs up");
    if (game.has_backup) {
        copy_cast(&game.cast, &game.backup);
    } else {
        free_cast(&game.backup);
        fill_cast(&game.backup, chart());
        copy_cast(&game.backup, &game.cast);
    }
    game.has_backup = !game.has_backup;
}

static sling_status step_in_library(sling_machine *m, uint32_t ticks, float dt)
{
    const sling_status advanced = sling_advance(m, ticks);
    if (advanced == SLING_GONE || !sling_current(m))
        return advanced;
    const sling_status updated = sling_update(m, 0, dt);
    return updated != SLING_GONE && (advanced < 0 || updated >= 0) ? advanced : updated;
}

static void run_frame(void)
{
    const uint32_t ticks = below(12) ? below(8) : below(400);
    const float dt = (float)ticks / 1000;
    const uint32_t how = below(8);
    note("frame of %u\n", ticks);
    if (game.is_crowd) {
        NOTE(sling_crowd_advance(game.cast.crowd, ticks));
        NOTE(sling_crowd_update(game.cast.crowd, how == 0, dt));
    }
    for (uint32_t actor = 0; !game.is_crowd && actor < ACTORS; actor++) {
        sling_machine *m = game.cast.machines[actor];
        if (how < 2)
            NOTE(sling_update(m, how, dt));
        else if (how < 3)
            NOTE(sling_tick(m, dt));
        else
            NOTE((game.is_generated ? game.player->step : step_in_library)(m, ticks, dt));
    }
}

static void take_turn(void)
{
    sling_stand_in room;
    const uint32_t actor = below(ACTORS);
    const uint32_t what = below(100);
    fill_cast(&game.cast, chart());
    sling_machine *m = machine_of(actor, &room);
    game.calls_left = 12;
    game.weather += below(3) == 0;
    write_field(actor);
    if (what < 90 && (!sling_current(m) || sling_finished(m))) {
        if (sling_current(m))
            NOTE(sling_stop(m));
        NOTE(sling_start(machine_of(actor, &room)));
    } else if (what < 40) {
        run_frame();
    } else if (what < 48 && game.is_crowd) {
        NOTE(sling_crowd_send_all(game.cast.crowd, any_event(), NULL, 0));
    } else if (what < 88) {
        call_library(actor);
    } else if (what < 90) {
        NOTE(sling_recorder_attach(game.recorder, m, NULL));
    } else if (what < 94) {
        back_up_or_roll_back();
    } else if (what < 99 && !game.is_away) {
        save_cast(NULL);
    } else {
        change_charts();
    }
    note("checksum %llx, characters %llx\n", (unsigned long long)checksum_of(&game.cast),
         hash_of(game.characters, sizeof game.characters));
}

/* The bits of `number` choose the kind of game. */
static void play(const player *p, unsigned long seed, unsigned number, int is_generated, char *log)
{
    static uint64_t ring[1 << 15];
    static const unsigned meddling[] = {0, 10, 40};
    const sling_options options = {
        .size = sizeof options, .chain_limit = 12, .on_settled = number & 2 ? on_settled : NULL};
    memset(&game, 0, sizeof game);
    game.player = p;
    game.log = log;
    game.dice.state = (seed * GAMES + number) * 0x9E3779B97F4A7C15U;
    game.is_generated = is_generated;
    game.is_crowd = (number & 1) != 0;
    game.stride = number == 1 ? 0 : CHARACTER_BYTES;
    game.meddling = meddling[number / 4];
    game.recorder = sling_recorder_init(ring, sizeof ring, 0);
    game.charts[0] = is_generated ? p->build(&options) : p->load(p->file, &options, NULL);
    game.charts[1] = p->load(p->file, &options, NULL);
    require(game.charts[0] && game.charts[1], "no chart was built");
    const sling_attachment *attached = (const void *)game.charts[0];
    require(is_generated ? attached->code && attached->quick : !attached->code,
            "only the generated chart must have code attached");
    for (unsigned turn = 0; turn < TURNS; turn++)
        take_turn();
    /* These turns need only be safe. They may differ, as conditions may be asked more often. */
    const size_t compared = game.logged;
    game.do_conditions_free = 1;
    for (unsigned turn = 0; turn < TURNS / 3; turn++)
        take_turn();
    log[compared] = '\0';
    free_cast(&game.cast);
    free_cast(&game.backup);
    sling_chart_free(game.charts[0]);
    sling_chart_free(game.charts[1]);
}

static int logs_agree(const char *loaded, const char *generated)
{
    size_t same = 0;
    if (strcmp(loaded, generated) == 0)
        return 1;
    while (loaded[same] == generated[same])
        same++;
    const int shown = same < 700 ? (int)same : 700;
    printf("%.*s\n--- loaded:\n%.200s\n--- generated:\n%.200s\n", shown, loaded + same - shown,
           loaded + same, generated + same);
    return 0;
}

int main(int argc, char **argv)
{
    static char logs[2][LOG_BYTES];
    const unsigned long seed = argc > 1 ? strtoul(argv[1], NULL, 10) : 1;
    unsigned failed = 0;
    unsigned count = 0;
    for (; players[count]; count++) {
        for (unsigned number = 0; number < GAMES; number++) {
            play(players[count], seed + count, number, 0, logs[0]);
            play(players[count], seed + count, number, 1, logs[1]);
            if (!logs_agree(logs[0], logs[1])) {
                printf("FAIL: %s, seed %lu, game %u\n", players[count]->file, seed, number);
                failed++;
                break;
            }
        }
    }
    printf("generated code: %u charts, %lu host calls, %u differ\n", count, host_call_count,
           failed);
    return failed > 0 || host_call_count == 0;
}
