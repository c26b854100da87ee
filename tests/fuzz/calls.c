/* Any calls on any of a few machines and crowds, from outside and from each other's callbacks, on a
 * random chart whose rows the input may have changed, and on a similar chart to move to. */
#include "fuzz/fuzz.h"
#include "support/random_user.h"

#include <string.h>

enum {
    MACHINES = 3, /* the last of these and of the crowds is on the other chart */
    CROWDS = 3,
    AGENTS = SLING_CROWD_GRAIN + 2,
    LIST = 8,
    CALLS_IN_CALLBACKS = 24,
    FEWEST_CALLS = 30, /* the seed makes up for a short input */
    MAX_SAVE = 1 << 14
};

/* A machine, crowd or chart that has been freed is NULL until the outermost call has returned. */
static struct {
    test_choices choices;
    random_chart *rows;
    sling_chart *chart;
    random_chart *other_rows;
    sling_chart *other_chart;
    transcript lines;
    sling_machine *machines[MACHINES];
    random_user solo_users[MACHINES];
    sling_crowd *crowds[CROWDS];
    random_user agents[CROWDS][AGENTS];
    uint32_t calls_left;
    uint32_t moves;   /* and loads, that are under way */
    uint32_t readers; /* guards and trace hooks that are under way */
} world;

static uint32_t below(uint32_t bound)
{
    return choose_below(&world.choices, bound);
}

static sling_state_id any_state(void)
{
    const uint32_t index = below(world.rows->state_count + 1);
    return index ? world.rows->states[index - 1].id : 0;
}

static sling_event_id any_event(void)
{
    const uint32_t index = below(world.rows->event_count + 1);
    return index ? world.rows->events[index - 1].id : 0;
}

/* Few agents are used, so that calls meet: some of each range, and one past the end. */
static const uint32_t used_agents[] = {0, 1, 2, AGENTS - 2, AGENTS - 1, AGENTS};

static uint32_t any_agent(void)
{
    return used_agents[below(sizeof used_agents / sizeof used_agents[0])];
}

static sling_machine *any_machine(sling_stand_in *stand_in)
{
    const uint32_t index = below(MACHINES + CROWDS);
    if (index < MACHINES)
        return world.machines[index];
    return sling_crowd_machine(world.crowds[index - MACHINES], any_agent(), stand_in);
}

static void make_request(sling_machine *m, int inside)
{
    view seen;
    library_driver.observe(m, 0, &seen);
    const request r = random_request(&world.choices, world.rows, &seen, EVERY_REQUEST, inside);
    int index = MACHINES - 1;
    while (index >= 0 && world.machines[index] != m)
        index--;
    if (library_driver.perform(m, &r) == SLING_OK && r.kind == DO_FREE && index >= 0) {
        world.machines[index] = NULL;
        world.solo_users[index].freed = 1;
    }
}

static const sling_mapping *any_mapping(void)
{
    static const sling_mapping mappings[] = {
        {.size = sizeof(sling_mapping), .flags = SLING_MAP_CALLBACKS},
        {.size = sizeof(sling_mapping), .flags = SLING_MAP_WHOLE}};
    const uint32_t index = below(3);
    return index < 2 ? &mappings[index] : NULL;
}

static void carry_machine(sling_machine *to, sling_machine *from)
{
    char bytes[MAX_SAVE];
    size_t size = 0;
    const uint32_t way = below(3);
    world.moves++;
    if (way == 0)
        sling_machine_copy(to, from);
    else if (way == 1)
        sling_move(to, from, any_mapping());
    else if (sling_save(from, bytes, sizeof bytes, &size) == SLING_OK)
        require(sling_load_mapped(to, bytes, size, any_mapping()) != SLING_ERROR_SAVE_DAMAGED,
                "a machine's own save is damaged");
    world.moves--;
}

static void carry_crowd(sling_crowd *to, sling_crowd *from)
{
    char bytes[MAX_SAVE];
    size_t size = 0;
    const uint32_t way = below(3);
    world.moves++;
    if (way == 0)
        sling_crowd_copy(to, from);
    else if (way == 1)
        sling_crowd_move(to, from, any_mapping());
    else if (sling_crowd_save(from, bytes, sizeof bytes, &size) == SLING_OK)
        require(sling_crowd_load_mapped(to, bytes, size, any_mapping()) != SLING_ERROR_SAVE_DAMAGED,
                "a crowd's own save is damaged");
    world.moves--;
}

static void call_machine(sling_machine *m, int inside)
{
    uint32_t ids[LIST];
    sling_stand_in stand_in;
    size_t count = 0;
    switch (below(16)) {
    case 15: {
        const sling_event_id event = any_event();
        sling_preview(m, event, NULL, 0, ids, below(LIST), &count);
        break;
    }
    case 14:
        sling_handled_events(m, ids, below(LIST));
        break;
    case 13:
    case 11:
        carry_machine(m, any_machine(&stand_in));
        break;
    case 12:
        sling_set_user(m, sling_user(m));
        break;
    default:
        make_request(m, inside);
    }
}

static void send_messages(sling_crowd *crowd)
{
    sling_message messages[LIST];
    const uint32_t count = below(LIST);
    for (uint32_t i = 0; i < count; i++) {
        messages[i].agent = any_agent();
        messages[i].event = any_event();
    }
    sling_crowd_send_many(crowd, messages, count, sizeof messages[0]);
}

static void free_crowd(uint32_t index)
{
    sling_crowd *crowd = world.crowds[index];
    world.crowds[index] = NULL;
    for (uint32_t i = 0; i < AGENTS; i++)
        world.agents[index][i].freed = 1;
    sling_crowd_free(crowd);
}

/* Frees all that is on one chart, and then the chart. Only a guard or the trace hook may not, so
 * it goes by that rule and not by what the library answers. */
static void free_a_chart(int is_other)
{
    sling_chart **chart = is_other ? &world.other_chart : &world.chart;
    for (uint32_t i = 0; i < CROWDS; i++)
        if ((i == CROWDS - 1) == is_other)
            free_crowd(i);
    for (uint32_t i = 0; i < MACHINES; i++) {
        if ((i == MACHINES - 1) != is_other || !world.machines[i])
            continue;
        if (sling_machine_free(world.machines[i]) == SLING_OK || world.readers == 0) {
            world.machines[i] = NULL;
            world.solo_users[i].freed = 1;
        }
    }
    if (world.readers == 0) {
        sling_chart_free(*chart);
        *chart = NULL;
    }
}

static void call_crowd(uint32_t index)
{
    static const uint64_t payload[10] = {1};
    static const uint32_t bounds[] = {0, SLING_CROWD_GRAIN, AGENTS, 1};
    sling_crowd *crowd = world.crowds[index];
    const uint32_t number = below(16);
    uint32_t ids[LIST];
    switch (below(13)) {
    case 0:
        sling_crowd_start(crowd, any_agent());
        break;
    case 1:
    case 2:
        sling_crowd_update(crowd, number % 4 ? 0 : RANDOM_LAST_PHASE, 0);
        break;
    case 3:
        sling_crowd_update_range(crowd, bounds[number % 4], bounds[number / 4], 0, 0);
        break;
    case 4:
        sling_crowd_advance(crowd, number * world.rows->time_unit);
        break;
    case 5:
        sling_crowd_tick(crowd, (float)number / 1024);
        break;
    case 6:
        sling_crowd_send_all(crowd, any_event(), payload, (size_t)number * 5);
        break;
    case 7:
        send_messages(crowd);
        break;
    case 8:
        carry_crowd(crowd, world.crowds[number % CROWDS]);
        break;
    case 9:
        sling_crowd_agents_in(crowd, any_state(), ids, number % LIST);
        sling_crowd_next_deadline(crowd);
        break;
    case 10:
        sling_crowd_set_users(crowd, world.agents[index], sizeof(random_user));
        break;
    case 11: {
        const uint32_t agent = any_agent();
        sling_crowd_post(crowd, agent, any_event(), payload, (size_t)number * 5);
        break;
    }
    default:
        if (number == 15)
            free_crowd(index);
    }
}

static void call_anything(int inside)
{
    sling_stand_in stand_in;
    if (below(3) == 2) {
        call_crowd(below(CROWDS));
        return;
    }
    sling_machine *m = any_machine(&stand_in);
    if (m)
        call_machine(m, inside);
}

static void call_back_in(random_user *self, sling_machine *m)
{
    require(!self->freed, "a callback ran after its machine or crowd was freed");
    const uint32_t is_reader = sling_start(m) == SLING_ERROR_READ_ONLY;
    world.readers += is_reader;
    world.lines.count = 0;
    while (world.calls_left && chance(&world.choices, 40)) {
        world.calls_left--;
        if (chance(&world.choices, world.moves ? 20 : 1))
            free_a_chart((int)below(2));
        else if (!self->freed && below(2))
            call_machine(m, 1);
        else
            call_anything(1);
    }
    world.readers -= is_reader;
}

static void format_record(const sling_trace *record, void *context)
{
    char text[48];
    (void)context;
    const size_t length = sling_trace_format(record, text, sizeof text);
    require(strlen(text) == (length < sizeof text ? length : sizeof text - 1),
            "a trace line has the wrong length");
    if (chance(&world.choices, 10))
        call_back_in(record->user, (sling_machine *)record->machine);
}

static random_user new_user(uint32_t seed, int is_other)
{
    random_user self =
        random_user_new(seed, is_other ? world.other_rows : world.rows, &world.lines);
    self.request_percent = 0;
    self.after_callback = call_back_in;
    return self;
}

static void replace_the_freed(void)
{
    if (!world.chart)
        world.chart = random_chart_build(world.rows);
    if (!world.other_chart)
        world.other_chart = random_chart_build(world.other_rows);
    for (uint32_t i = 0; i < MACHINES; i++) {
        if (!world.machines[i]) {
            const int is_other = i == MACHINES - 1;
            world.solo_users[i] = new_user(i, is_other);
            world.machines[i] =
                sling_machine_new(is_other ? world.other_chart : world.chart, &world.solo_users[i]);
        }
    }
    for (uint32_t i = 0; i < CROWDS; i++) {
        const int is_other = i == CROWDS - 1;
        if (world.crowds[i])
            continue;
        for (uint32_t agent = 0; agent < AGENTS; agent++)
            world.agents[i][agent] = new_user(agent, is_other);
        world.crowds[i] = sling_crowd_new(is_other ? world.other_chart : world.chart, AGENTS,
                                          world.agents[i], sizeof(random_user));
    }
}

static void require_all_valid(void)
{
    for (uint32_t i = 0; i < MACHINES; i++)
        require_valid(world.machines[i]);
    for (uint32_t i = 0; i < CROWDS; i++) {
        uint64_t deadline = SLING_NEVER;
        size_t started = 0;
        for (const uint32_t *agent = used_agents; *agent < AGENTS; agent++) {
            sling_stand_in stand_in;
            const sling_machine *m = sling_crowd_machine(world.crowds[i], *agent, &stand_in);
            require_valid(m);
            started += sling_is_in(m, 0) != 0;
            if (sling_next_deadline(m) < deadline)
                deadline = sling_next_deadline(m);
        }
        require(sling_crowd_agents_in(world.crowds[i], 0, NULL, 0) == started,
                "a crowd miscounts its agents");
        require(sling_crowd_next_deadline(world.crowds[i]) == deadline, "a crowd lost a deadline");
    }
}

/* Whatever the builder lets through must run as safely as what the generator makes. */
static void bend_a_row(random_chart *rows)
{
    const uint32_t place = below(rows->state_count);
    const uint32_t number = below(rows->row_count);
    sling_state_def *state = &rows->states[place];
    sling_transition_def *row = &rows->rows[number];
    uint32_t *const ids[] = {&state->parent, &state->initial,  &rows->state_targets[place][1],
                             &row->from,     &row->to,         &rows->row_targets[number][1],
                             rows->initial,  rows->initial + 1};
    const uint32_t field = below(13);
    if (field < 8)
        *ids[field] = any_state();
    else if (field == 8)
        state->kind = below(6);
    else if (field == 9)
        row->flags = below(256);
    else if (field == 10)
        row->on = any_event();
    else if (field == 11)
        rows->events[place % rows->event_count].family = any_event();
    else
        state->hold = below(8) * rows->time_unit;
    state->also_initial = rows->state_targets[place] + 1;
    row->also_to = rows->row_targets[number] + 1;
}

static void play(void)
{
    replace_the_freed();
    for (uint32_t i = 0; i < MACHINES; i++)
        sling_start(world.machines[i]);
    for (uint32_t i = 0; i < CROWDS; i++)
        for (const uint32_t *agent = used_agents; *agent < AGENTS; agent++)
            sling_crowd_start(world.crowds[i], *agent);
    for (uint32_t call = 0; call < FEWEST_CALLS || world.choices.bytes_left; call++) {
        world.calls_left = CALLS_IN_CALLBACKS;
        call_anything(0);
        replace_the_freed();
        if (below(16) == 15)
            require_all_valid();
    }
    require_all_valid();
    for (uint32_t i = 0; i < MACHINES; i++)
        sling_machine_free(world.machines[i]);
    for (uint32_t i = 0; i < CROWDS; i++)
        sling_crowd_free(world.crowds[i]);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    memset(&world, 0, sizeof world);
    world.choices = choices_from(bytes, size);
    const uint32_t seed = below(1 << 16);
    const uint32_t features = below(WITH_ALL + 1);
    world.choices.random = choices_seeded(seed).random;
    world.rows = random_chart_new(seed, features, 1 + below(20));
    world.rows->options.trace = below(4) == 3 ? format_record : NULL;
    world.rows->options.batch_queue_bytes = below(4) == 3 ? 128 : 0;
    /* One seed grows much the same tree at any size, and keeps the unit of time. */
    world.other_rows = random_chart_new(seed, features, 1 + below(20));
    world.other_chart = random_chart_build(world.other_rows);
    while (world.choices.bytes_left && below(4) == 3)
        bend_a_row(world.rows);

    sling_builder *b = random_chart_builder(world.rows);
    world.chart = sling_build(b);
    require(!world.chart != !sling_builder_error(b), "a build gave no chart and no error, or both");
    sling_builder_free(b);
    if (world.chart)
        play();
    sling_chart_free(world.chart);
    sling_chart_free(world.other_chart);
    transcript_free(&world.lines);
    free(world.other_rows);
    free(world.rows);
    return 0;
}
