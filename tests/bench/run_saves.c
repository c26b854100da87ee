/* Checkpoints, saves and loads on W2's chart, beside a memcpy of as many bytes as the library
 * keeps. Afterwards every contender's twin must have the checksum of the original. */
#include "locomotion.h"

#include <stdlib.h>
#include <string.h>

typedef struct subject {
    sling_crowd *crowd, *twin_crowd; /* NULL for a single machine */
    sling_machine *machine, *twin;
    size_t size; /* of the machine or crowd */
    char *bytes; /* twice that */
    void *save;
    size_t save_size;
    uint32_t repeats;
} subject;

typedef struct operation {
    void (*run)(const subject *s);
    void (*then)(const subject *s); /* untimed, so that the twin shows whether `run` did its job */
} operation;

static NEVER_INLINE void copy_bytes(const subject *s)
{
    memcpy(s->bytes, s->bytes + s->size, s->size);
}

static void checkpoint(const subject *s)
{
    bench_check(s->crowd ? sling_crowd_copy(s->twin_crowd, s->crowd)
                         : sling_machine_copy(s->twin, s->machine));
}

static void save(const subject *s)
{
    bench_check(s->crowd ? sling_crowd_save(s->crowd, s->save, s->save_size, NULL)
                         : sling_save(s->machine, s->save, s->save_size, NULL));
}

static void load(const subject *s)
{
    bench_check(s->crowd ? sling_crowd_load(s->twin_crowd, s->save, s->save_size)
                         : sling_load(s->twin, s->save, s->save_size));
}

static uint64_t checksum_of(const sling_crowd *crowd, const sling_machine *m)
{
    return crowd ? sling_crowd_checksum(crowd) : sling_checksum(m);
}

static void checksum(const subject *s)
{
    bench_require(checksum_of(s->crowd, s->machine) != 0, "there is no checksum");
}

static lap repeat(const void *input, const void *variant)
{
    const subject *s = input;
    const operation *op = variant;
    sling_stand_in room;
    sling_stop(s->crowd ? sling_crowd_machine(s->twin_crowd, 0, &room) : s->twin);
    if (op->run == save)
        memset(s->save, 0, s->save_size);

    const double start = bench_now();
    for (uint32_t i = 0; i < s->repeats; i++)
        op->run(s);
    const double end = bench_now();
    if (op->then)
        op->then(s);
    return (lap){end - start, checksum_of(s->twin_crowd, s->twin)};
}

static void race_subject(bench *b, subject s, uint32_t agents)
{
    static const operation operations[] = {{copy_bytes, checkpoint},
                                           {checkpoint, NULL},
                                           {checksum, checkpoint},
                                           {save, load},
                                           {load, NULL}};
    static const contender contenders[] = {
        {"memcpy", repeat, &operations[0], 1},   {"checkpoint", repeat, &operations[1], 0},
        {"checksum", repeat, &operations[2], 0}, {"save", repeat, &operations[3], 0},
        {"load", repeat, &operations[4], 0},
    };
    if (s.crowd)
        sling_crowd_save(s.crowd, NULL, 0, &s.save_size);
    else
        sling_save(s.machine, NULL, 0, &s.save_size);
    s.save = bench_allocate(1, s.save_size);
    s.bytes = bench_allocate(2, s.size);
    save(&s);

    const race r = {"saves",
                    "ns per character",
                    (double)s.repeats * agents,
                    agents,
                    checksum_of(s.crowd, s.machine),
                    &s};
    bench_race(b, &r, contenders, COUNT(contenders));
    bench_size("bytes saved per character", (double)s.save_size / agents);
    free(s.save);
    free(s.bytes);
}

static void run_saves(bench *b)
{
    world w = {.count = b->quick ? 200 : 100000};
    w.agents = bench_allocate(w.count, sizeof(agent));
    batched_crowd.open(&w);
    crowd_script script = crowd_script_new(w.count, 1);
    crowd_scatter(&w, &batched_crowd, script.scatter);
    bench_check(sling_crowd_advance(w.crowd, 5000));

    subject one = {.machine = bench_start_machine(w.chart, w.agents),
                   .twin = sling_machine_new(w.chart, w.agents),
                   .size = sling_machine_size(w.chart),
                   .repeats = b->quick ? 1 : 100000};
    bench_check(sling_send(one.machine, MOVE));
    bench_check(sling_advance(one.machine, 5000));
    race_subject(b, one, 1);

    const subject all = {.crowd = w.crowd,
                         .twin_crowd = sling_crowd_new(w.chart, w.count, w.agents, sizeof(agent)),
                         .size = sling_crowd_size(w.crowd),
                         .repeats = b->quick ? 1 : 4};
    race_subject(b, all, w.count);

    sling_machine_free(one.machine);
    sling_machine_free(one.twin);
    sling_crowd_free(all.twin_crowd);
    sling_crowd_free(w.crowd);
    sling_chart_free(w.chart);
    crowd_script_free(&script);
    free(w.agents);
}

BENCH_GROUP("saves", run_saves, "checkpoints, checksums, saves and loads")
