/* What printed programs share with the test that compares them with the evaluator. */
#ifndef TESTS_PROGRAMS_H
#define TESTS_PROGRAMS_H

#include <stateling.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { PROGRAM_COUNT = 400, MOST_CELLS = 32, MOST_WORDS = 32 };

/* All that a program can read or change. It is compared byte by byte. */
typedef struct world {
    double d;
    uint64_t words[MOST_WORDS], now, payload[2];
    uint64_t calls; /* a hash of those that scripts have made */
    float f, g;
    int32_t i;
    uint32_t u;
    uint16_t cells[MOST_CELLS];
    int16_t h;
    uint8_t b;
    bool on;
    uint32_t payload_size;
} world;

/* The game's functions. */
void act(world *w, double number, const char *text);
int poke(world *w);
float peek(world *w, double number);
bool ready(world *w);

/* Runs a part of the program that is being tested. */
int evaluate_part(world *w, uint32_t first, uint32_t end);

extern int (*const printed_conditions[PROGRAM_COUNT])(world *w);
extern void (*const printed_scripts[PROGRAM_COUNT])(world *w);

/* Its first PROGRAM_COUNT rows each have a random `when` and `script`. */
sling_chart *chart_of_programs(uint64_t seed);
uint32_t draw_below(uint32_t limit);

#ifdef __cplusplus
}
#endif
#endif
