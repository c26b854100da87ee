/* Measures the stack that calls take, and fails past the bounds in doc/compatibility.md. With the
 * argument `guard`, it gives each call too little instead, which must stop it at the guard page. */
#define _GNU_SOURCE

#include "../cross/charts.h"

#include <pthread.h>
#include <signal.h>
#include <stateling/scxml.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

enum { KIB = 1024, PAINT = 0xA5, AGENTS = 1000 };

typedef struct fixture {
    void (*add_rows)(sling_builder *b);
    sling_options options;
    uint32_t agents, rounds;
    sling_chart *chart;
    sling_machine *machine, *other_machine;
    sling_crowd *crowd, *other_crowd;
    record record;
    character characters[AGENTS];
    unsigned char save[1024 * KIB];
} fixture;

typedef void *(*activity)(void *fixture);

static void require(int holds, const char *otherwise)
{
    if (!holds) {
        fprintf(stderr, "stack: %s\n", otherwise);
        exit(EXIT_FAILURE);
    }
}

static void change_tower(const sling_call *call)
{
    sling_change(call->machine, 2, 0);
}

/* Two towers of the greatest depth, and a row from the top of each to the other. */
static void add_towers(sling_builder *b)
{
    for (uint32_t id = 1; id <= 2 * SLING_MAX_DEPTH; id++) {
        const sling_state_def state = {
            .id = id, .parent = id > 2 ? id - 2 : 0, .enter = id == 1 ? change_tower : NULL};
        sling_add_states(b, &state, 1, sizeof state);
    }
    static const sling_transition_def transitions[] = {{.from = 1, .on = MOVE, .to = 2},
                                                       {.from = 2, .on = HALT, .to = 1},
                                                       {.from = 2, .after = 10, .to = 1}};
    sling_add_transitions(b, SLING_ROWS(transitions));
}

static void do_no_work(const sling_batch *batch)
{
    (void)batch;
}

static int32_t refuse(const sling_call *call)
{
    (void)call;
    return 0;
}

/* Many leaves, each with a batch callback and a polled row. */
static void add_leaves(sling_builder *b)
{
    for (uint32_t id = 1; id <= 1000; id++) {
        const sling_state_def state = {.id = id, .batch = {do_no_work}};
        const sling_transition_def rows[] = {{.from = id, .on = MOVE, .to = 1 + id % 1000},
                                             {.from = id, .guard = refuse, .to = 1}};
        sling_add_states(b, &state, 1, sizeof state);
        sling_add_transitions(b, SLING_ROWS(rows));
    }
}

/* So many that each reservation which grows with them is longer than a page. */
static void add_regions(sling_builder *b)
{
    const sling_state_def root = {.id = 1, .kind = SLING_PARALLEL, .batch = {do_no_work}};
    sling_add_states(b, &root, 1, sizeof root);
    for (uint32_t id = 2; id <= 4500; id++) {
        const sling_state_def region = {.id = id, .parent = 1};
        sling_add_states(b, &region, 1, sizeof region);
    }
}

static sling_crowd *barrels;
static sling_status (*hit)(sling_crowd *, uint32_t, sling_event_id, const void *, size_t);

static void hit_the_next(const sling_call *call)
{
    const uint32_t next = sling_agent(call->machine) + 1;
    if (next < sling_crowd_capacity(barrels))
        hit(barrels, next, HIT, NULL, 0);
}

static void prepare_barrels(const sling_options *options, uint32_t count)
{
    static const sling_state_def states[] = {{.id = 1}, {.id = 2, .enter = hit_the_next}};
    static const sling_transition_def rows[] = {{.from = 1, .on = HIT, .to = 2}};
    sling_builder *b = sling_builder_new(options);
    sling_add_states(b, SLING_ROWS(states));
    sling_add_transitions(b, SLING_ROWS(rows));
    barrels = sling_crowd_new(sling_build(b), count, NULL, 0);
    sling_builder_free(b);
    for (uint32_t agent = 0; agent < count; agent++)
        sling_crowd_start(barrels, agent);
}

static void *explode(void *s)
{
    require(sling_crowd_send(barrels, 0, HIT) == SLING_OK &&
                sling_crowd_agents_in(barrels, 1, NULL, 0) == 0,
            "the chain breaks");
    return s;
}

static char deepest_file[16 * KIB];

static void append(const char *text, int times)
{
    while (times-- > 0)
        strncat(deepest_file, text, sizeof deepest_file - strlen(deepest_file) - 1);
}

/* States, elements and brackets, each nested about as far as is allowed. */
static void write_deepest_file(void)
{
    enum { STATES = SLING_MAX_DEPTH - 1, IFS = SLING_SCXML_MAX_NESTING - STATES - 5 };
    append("<scxml xmlns='http://www.w3.org/2005/07/scxml' version='1.0'>", 1);
    append("<state>", STATES);
    append("<state id='a'><onentry>", 1);
    append("<if cond=\"In('a')\">", IFS);
    append("<if cond=\"", 1);
    append("(", SLING_SCXML_MAX_NESTING - 1);
    append("In('a')", 1);
    append(")", SLING_SCXML_MAX_NESTING - 1);
    append("\"><raise event='e'/>", 1);
    append("</if>", IFS + 1);
    append("</onentry>", 1);
    append("</state>", STATES + 1);
    append("</scxml>", 1);
}

static void ignore_message(const sling_scxml_message *message, void *context)
{
    (void)message;
    (void)context;
}

static sling_status load(const char *text)
{
    const sling_scxml_options options = {.size = sizeof options, .report = ignore_message};
    sling_builder *b = sling_builder_new(NULL);
    const sling_status status = sling_scxml_load_buffer(b, text, strlen(text), "a.scxml", &options);
    sling_builder_free(b);
    return status;
}

static void *load_flat_files(void *s)
{
    require(load("<scxml><state id='a'><transition event='e' target='a'/></state></scxml>") == 0 &&
                load("<scxml><state id='a'><transition target='b'/></state></scxml>") < 0,
            "the loader's verdict is wrong");
    return s;
}

static void *load_deepest_file(void *s)
{
    require(load(deepest_file) == SLING_OK, "cannot load the deepest file");
    return s;
}

/* Other operators keep a value for each level, and so meet another limit sooner. */
static void *build_deepest_condition(void *s)
{
    static const char level[] = "1 || 1 && Math.abs(";
    static char source[sizeof level * SLING_MAX_EXPRESSION_DEPTH + 2];
    const size_t length = sizeof level - 1;
    char *end = source;
    for (int i = 0; i < SLING_MAX_EXPRESSION_DEPTH; i++, end += length)
        memcpy(end, level, length);
    *end = '1';
    memset(end + 1, ')', SLING_MAX_EXPRESSION_DEPTH);

    sling_builder *b = sling_builder_new(NULL);
    sling_add_states(b, &(sling_state_def){.id = 1}, 1, sizeof(sling_state_def));
    sling_add_transitions(b, &(sling_transition_def){.from = 1, .on = 1, .when = source}, 1,
                          sizeof(sling_transition_def));
    sling_chart *chart = sling_build(b);
    require(chart != NULL, sling_builder_error(b));
    sling_chart_free(chart);
    sling_builder_free(b);
    return s;
}

static void *do_nothing(void *s)
{
    return s;
}

static void *build(void *context)
{
    fixture *s = context;
    sling_builder *b = sling_builder_new(&s->options);
    s->add_rows(b);
    s->chart = sling_build(b);
    require(s->chart != NULL, sling_builder_error(b));
    sling_builder_free(b);
    s->machine = sling_machine_new(s->chart, s->characters);
    s->other_machine = sling_machine_new(s->chart, s->characters);
    s->crowd = sling_crowd_new(s->chart, s->agents, s->characters, sizeof(character));
    s->other_crowd = sling_crowd_new(s->chart, s->agents, s->characters, sizeof(character));
    require(s->machine && s->other_machine && s->crowd && s->other_crowd, "out of memory");
    return s;
}

static void *drive_machine(void *context)
{
    fixture *s = context;
    for (s->record.step = 0; s->record.step < s->rounds; s->record.step++) {
        sling_start(s->machine);
        sling_send(s->machine, 1 + s->record.step % LAST_EVENT);
        sling_tick(s->machine, 0.04F);
    }
    return s;
}

static void *update_crowd(void *context)
{
    fixture *s = context;
    for (s->record.step = 0; s->record.step < s->rounds; s->record.step++) {
        for (uint32_t agent = 0; agent < s->agents; agent++) {
            sling_crowd_start(s->crowd, agent);
            sling_crowd_send(s->crowd, agent, 1 + (agent + s->record.step) % LAST_EVENT);
        }
        sling_crowd_tick(s->crowd, 0.04F);
    }
    return s;
}

static void *update_range(void *context)
{
    fixture *s = context;
    require(sling_crowd_update_range(s->crowd, 0, s->agents, 0, 0.04F) >= 0, "cannot update");
    return s;
}

static void *inspect(void *context)
{
    fixture *s = context;
    size_t count = 0;
    sling_start(s->machine);
    for (sling_event_id event = 1; event <= LAST_EVENT; event++)
        require(sling_preview(s->machine, event, NULL, 0, NULL, 0, &count) >= 0, "no preview");
    sling_handled_events(s->machine, NULL, 0);
    sling_checksum(s->machine);
    return s;
}

static void ignore_finding(const sling_finding *finding, void *context)
{
    (void)finding;
    (void)context;
}

static void *check_and_draw(void *context)
{
    fixture *s = context;
    size_t length = 0;
    require(sling_check(s->chart, NULL, 0, ignore_finding, NULL) >= 0, "cannot check");
    sling_draw(s->chart, s->machine, SLING_DOT, NULL, 0, &length);
    sling_draw(s->chart, s->machine, SLING_MERMAID, NULL, 0, &length);
    require(length > 0, "cannot draw");
    return s;
}

/* No chart here has its state, so a move from it enters states, and runs what they ask for. */
static sling_machine *stranger;

static void prepare_stranger(void)
{
    const sling_state_def state = {.id = UINT32_MAX};
    sling_builder *b = sling_builder_new(NULL);
    sling_add_states(b, &state, 1, sizeof state);
    stranger = sling_machine_new(sling_build(b), NULL);
    sling_builder_free(b);
}

static void *move(void *context)
{
    fixture *s = context;
    const sling_mapping mapping = {.size = sizeof mapping, .flags = SLING_MAP_CALLBACKS};
    sling_start(stranger);
    require(sling_move(s->other_machine, s->machine, &mapping) >= 0 &&
                sling_move(s->machine, stranger, &mapping) >= 0 &&
                sling_crowd_move(s->other_crowd, s->crowd, &mapping) >= 0,
            "cannot move");
    return s;
}

static void *save_and_load(void *context)
{
    fixture *s = context;
    size_t size = 0;
    require(sling_save(s->machine, s->save, sizeof s->save, &size) == SLING_OK &&
                sling_load(s->machine, s->save, size) == SLING_OK &&
                sling_crowd_save(s->crowd, s->save, sizeof s->save, &size) == SLING_OK &&
                sling_crowd_load(s->crowd, s->save, size) == SLING_OK,
            "cannot save and load");
    return s;
}

/* Runs it on a painted stack, and sees how much of the paint is gone. */
static size_t stack_touched_by(activity run, fixture *s)
{
    static uint64_t stack[128 * KIB];
    pthread_attr_t attributes;
    pthread_t thread;
    const unsigned char *bytes = memset(stack, PAINT, sizeof stack);
    require(pthread_attr_init(&attributes) == 0 &&
                pthread_attr_setstack(&attributes, stack, sizeof stack) == 0 &&
                pthread_create(&thread, &attributes, run, s) == 0 &&
                pthread_join(thread, NULL) == 0,
            "cannot run a thread");
    pthread_attr_destroy(&attributes);
    size_t untouched = 0;
    while (bytes[untouched] == PAINT)
        untouched++;
    return sizeof stack - untouched;
}

static const struct {
    const char *name;
    activity run;
    size_t bound_in_kib;
} calls[] = {{"build", build, 24},
             {"machine", drive_machine, 24},
             {"preview", inspect, 24},
             {"crowd update", update_crowd, 24},
             {"range update", update_range, 112},
             {"save and load", save_and_load, 16},
             {"check and draw", check_and_draw, 24},
             {"move", move, 24}};

enum { CALL_COUNT = sizeof calls / sizeof calls[0] };

static fixture subject;

static size_t stack_used_by(activity run)
{
    return stack_touched_by(run, &subject) - stack_touched_by(do_nothing, &subject);
}

static int fits(const char *chart, const char *call, size_t used, size_t bound)
{
    printf("%s: %-8s %-14s %6zu bytes\n", used <= bound ? "ok" : "FAIL", chart, call, used);
    return used <= bound;
}

static int stays_within_bounds(const char *name, void (*add_rows)(sling_builder *b))
{
    int all_fit = 1;
    subject.add_rows = add_rows;
    for (size_t i = 0; i < CALL_COUNT; i++)
        all_fit &=
            fits(name, calls[i].name, stack_used_by(calls[i].run), calls[i].bound_in_kib * KIB);
    printf("    %-8s sling_stack_size() is %zu\n", name, sling_stack_size(subject.chart));
    return all_fit;
}

static size_t stack_of_chain(uint32_t length)
{
    prepare_barrels(NULL, length);
    return stack_used_by(explode);
}

static int measure(void)
{
    subject.agents = AGENTS;
    subject.rounds = 50;
    int all_fit = stays_within_bounds("nested", add_sentry);
    all_fit &= stays_within_bounds("regions", add_hero);
    all_fit &= stays_within_bounds("deepest", add_towers);
    all_fit &= stays_within_bounds("leaves", add_leaves);
    all_fit &= fits("flat", "SCXML loader", stack_used_by(load_flat_files), (size_t)16 * KIB);
    all_fit &= fits("deepest", "SCXML loader", stack_used_by(load_deepest_file), (size_t)192 * KIB);
    all_fit &=
        fits("deepest", "expression", stack_used_by(build_deepest_condition), (size_t)384 * KIB);
    hit = sling_crowd_send_with;
    all_fit &= fits("chain", "100,000 sends", stack_of_chain(100000), (size_t)64 * KIB);
    hit = sling_crowd_post;
    return all_fit & fits("chain", "100,000 posts", stack_of_chain(100000), (size_t)16 * KIB);
}

/* A fibre's memory, from the bottom: what is not its own, the guard page, and its stack. */
enum { BEYOND = 512 * KIB, MOST_STACK = 1024 * KIB, STOPPED_AT_GUARD = 3 };
static unsigned char *beyond, *guard, *fibre_stack;
static activity fibre_activity;

static void on_fault(int number, siginfo_t *fault, void *context)
{
    (void)number;
    (void)context;
    const unsigned char *address = fault->si_addr;
    _exit(address >= guard && address < fibre_stack ? STOPPED_AT_GUARD : EXIT_FAILURE);
}

static void fibre_main(void)
{
    fibre_activity(&subject);
    _exit(EXIT_SUCCESS);
}

static void become_fibre(size_t size)
{
    static char signal_stack[64 * KIB];
    static ucontext_t fibre;
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
    sigaction(SIGSEGV,
              &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK},
              NULL);
    getcontext(&fibre);
    fibre.uc_stack = (stack_t){.ss_sp = fibre_stack, .ss_size = size};
    makecontext(&fibre, fibre_main, 0);
    setcontext(&fibre);
    _exit(EXIT_FAILURE);
}

static int finishes_on_fibre(activity run, size_t size)
{
    int status = 0;
    fibre_activity = run;
    const pid_t child = fork();
    if (child == 0)
        become_fibre(size);
    require(child > 0 && waitpid(child, &status, 0) == child, "cannot run a process");
    require(beyond[0] == PAINT && memcmp(beyond, beyond + 1, BEYOND - 1) == 0,
            "a call wrote beyond the guard page");
    require(WIFEXITED(status) && WEXITSTATUS(status) != EXIT_FAILURE, "a call failed on a fibre");
    return WEXITSTATUS(status) == EXIT_SUCCESS;
}

/* The stack grows until it is enough, so that each reservation in turn meets the guard. */
static void stops_at_guard(const char *name, activity run)
{
    size_t size = 256;
    printf("%s\n", name);
    fflush(stdout);
    require(!finishes_on_fibre(run, size), "the smallest stack is enough, so nothing is tested");
    while (!finishes_on_fibre(run, size += (size_t)2 * KIB + size / 256 * 16))
        require(size < MOST_STACK / 2, "no stack is enough");
}

static int test_guard(void)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    beyond = mmap(NULL, BEYOND + page + MOST_STACK, PROT_READ | PROT_WRITE,
                  MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    require(beyond != MAP_FAILED, "out of memory");
    guard = (unsigned char *)memset(beyond, PAINT, BEYOND) + BEYOND;
    fibre_stack = guard + page;
    require(mprotect(guard, page, PROT_NONE) == 0, "cannot make a guard page");

    subject.agents = subject.rounds = 2;
    subject.add_rows = add_hero;
    build(&subject);
    require(finishes_on_fibre(update_crowd, (size_t)64 * KIB), "a crowd update needs over 64 KiB");

    subject.options.queue_length = 256;
    subject.add_rows = add_regions;
    update_crowd(drive_machine(build(&subject)));
    for (size_t i = 1; i < CALL_COUNT; i++)
        stops_at_guard(calls[i].name, calls[i].run);
    stops_at_guard("flat files", load_flat_files);
    stops_at_guard("deepest file", load_deepest_file);
    subject.options = (sling_options){
        .size = sizeof subject.options, .queue_length = 8, .payload_size = SLING_MAX_PAYLOAD_SIZE};
    prepare_barrels(&subject.options, 4);
    hit = sling_crowd_send_with;
    stops_at_guard("nested sends", explode);
    hit = sling_crowd_post;
    stops_at_guard("posts", explode);
    return 1;
}

int main(int argc, char **argv)
{
    subject.options.size = sizeof subject.options;
    for (uint32_t i = 0; i < AGENTS; i++)
        subject.characters[i] = (character){&subject.record, i};
    write_deepest_file();
    prepare_stranger();
    const int passed = argc > 1 && strcmp(argv[1], "guard") == 0 ? test_guard() : measure();
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
