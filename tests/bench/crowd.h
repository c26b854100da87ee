/* Playing a crowd_script. A contender is called once a frame, and owns the loops over agents. */
#ifndef BENCH_CROWD_H
#define BENCH_CROWD_H

#include "workload.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct world {
    agent *agents;
    uint32_t count;
    void *own;          /* the contender's block, if it has one */
    sling_chart *chart; /* if it has one */
    sling_crowd *crowd; /* if it has one */
} world;

typedef struct crowd_driver {
    void (*open)(world *w); /* starts every agent */
    void (*deliver)(const world *w, const sling_message *messages, size_t count);
    void (*update)(const world *w);
    void (*close)(world *w); /* optional; the world's own members are freed afterwards */
} crowd_driver;

/* Sends each agent its first events, which spread the agents over the states. */
void crowd_scatter(const world *w, const crowd_driver *driver, const uint8_t *events);

/* A contender's `run`, for a crowd_script and a crowd_driver. */
lap play_crowd(const void *input, const void *variant);

typedef struct crowd_size {
    uint32_t agents;
    uint32_t frames;
    uint64_t checksum; /* 0: whatever the first contender gets */
} crowd_size;

/* Races over a new script, in nanoseconds per agent and frame. */
standings race_crowds(bench *b, const char *name, crowd_size size, const contender *contenders,
                      size_t count);

/* Parts of a driver for a sling_crowd. The world takes over the chart. */
void crowd_open(world *w, sling_chart *chart);
void crowd_deliver(const world *w, const sling_message *messages, size_t count);
void crowd_update(const world *w);

#ifdef __cplusplus
}
#endif
#endif
