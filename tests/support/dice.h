/* Choices that come from a fuzzer's bytes while they last, and from a seed otherwise. */
#ifndef TESTS_DICE_H
#define TESTS_DICE_H

#include "support/random.h"

#include <stddef.h>

typedef struct test_dice {
    test_random random;
    const uint8_t *bytes;
    size_t bytes_left;
} test_dice;

/* Spreads every bit of two numbers over the result: for digests, and to part nearby seeds. */
static inline uint64_t mix(uint64_t digest, uint64_t value)
{
    digest = (digest ^ value ^ 0x9E3779B97F4A7C15U) * 0xD6E8FEB86659FD93U;
    digest = (digest ^ (digest >> 32)) * 0xD6E8FEB86659FD93U;
    return digest ^ (digest >> 32);
}

static inline test_dice dice_seeded(uint64_t seed)
{
    const test_dice dice = {{mix(0, seed)}, NULL, 0};
    return dice;
}

/* A number below `bound`. */
static inline uint32_t roll(test_dice *dice, uint32_t bound)
{
    if (dice->bytes_left == 0 || bound == 0)
        return random_below(&dice->random, bound);
    uint32_t value = 0;
    for (uint32_t span = bound - 1; span > 0 && dice->bytes_left > 0; span >>= 8) {
        value = value << 8 | *dice->bytes++;
        dice->bytes_left--;
    }
    return value % bound;
}

static inline int chance(test_dice *dice, uint32_t percent)
{
    return roll(dice, 100) >= 100 - percent;
}

#endif
