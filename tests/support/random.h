/* A seeded generator that gives the same numbers on every platform. */
#ifndef TESTS_RANDOM_H
#define TESTS_RANDOM_H

#include <stdint.h>

typedef struct test_random {
    uint64_t state; /* any seed will do */
} test_random;

static inline uint32_t random_next(test_random *random)
{
    /* A linear congruential step; only its upper half is random enough to use. */
    random->state = random->state * 6364136223846793005U + 1442695040888963407U;
    const uint32_t upper = (uint32_t)(random->state >> 32);
    return upper ^ (upper >> 15);
}

static inline uint32_t random_below(test_random *random, uint32_t bound)
{
    return (uint32_t)(((uint64_t)random_next(random) * bound) >> 32);
}

static inline int random_chance(test_random *random, uint32_t percent)
{
    return random_below(random, 100) < percent;
}

#endif
