/* The few things that C99 lacks and every compiler spells differently. */
#ifndef SLI_PORTABLE_H
#define SLI_PORTABLE_H

#include <stddef.h>
#include <stdint.h>

/* sli_shared is a counter or flag that several threads touch. */
#if defined(__GNUC__) || defined(__clang__)

#define SLI_INLINE static inline __attribute__((always_inline))
#define SLI_NOINLINE __attribute__((noinline))
#define SLI_UNROLL _Pragma("GCC unroll 8")
#define SLI_USUALLY(condition) __builtin_expect(!!(condition), 1)
#define SLI_RARELY(condition) __builtin_expect(!!(condition), 0)
/* Without the empty statement, GCC deletes a function that does nothing but prefetch. */
#define SLI_PREFETCH(address)        \
    do {                             \
        __builtin_prefetch(address); \
        __asm__ volatile("");        \
    } while (0)
#if defined(__MINGW32__) && \
    !defined(__clang__) /* where plain `printf` means Microsoft's, without %zu */
#define SLI_PRINTF(format_at) __attribute__((format(gnu_printf, format_at, (format_at) + 1)))
#else
#define SLI_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#endif
#define SLI_MAY_ALIAS __attribute__((may_alias))
#define SLI_ALLOCA(bytes) __builtin_alloca(bytes)
#define SLI_SHARED_ADD(shared, amount) __atomic_add_fetch(shared, amount, __ATOMIC_ACQ_REL)
#define SLI_SHARED_READ(shared) __atomic_load_n(shared, __ATOMIC_RELAXED)
#define SLI_SHARED_WRITE(shared, value) __atomic_store_n(shared, value, __ATOMIC_RELAXED)

/* Needs a bit that is set. */
static inline uint32_t sli_lowest_bit(uint64_t bits)
{
    return (uint32_t)__builtin_ctzll(bits);
}

#elif defined(_MSC_VER)

#include <intrin.h>
#include <malloc.h>
#define SLI_INLINE static __forceinline
#define SLI_NOINLINE __declspec(noinline)
#define SLI_UNROLL
#define SLI_USUALLY(condition) (condition)
#define SLI_RARELY(condition) (condition)
#define SLI_PREFETCH(address) ((void)(address))
#define SLI_PRINTF(format_at)
#define SLI_MAY_ALIAS
#define SLI_ALLOCA(bytes) _alloca(bytes)
#define SLI_SHARED_ADD(shared, amount) (_InterlockedExchangeAdd(shared, amount) + (amount))
#define SLI_SHARED_READ(shared) (*(const volatile long *)(shared))
#define SLI_SHARED_WRITE(shared, value) _InterlockedExchange(shared, value)

static inline uint32_t sli_lowest_bit(uint64_t bits)
{
    unsigned long bit = 0;
    if (_BitScanForward(&bit, (unsigned long)bits))
        return bit;
    _BitScanForward(&bit, (unsigned long)(bits >> 32));
    return bit + 32;
}

#else
#error "Add this compiler's stack allocation and atomic counter here."
#endif

/* Keeps a function from being merged with others that have the same code. */
#if defined(__GNUC__) && !defined(__clang__)
#define SLI_DISTINCT __attribute__((no_icf))
#else
#define SLI_DISTINCT
#endif

/* Test builds check the engine's invariants. Other builds never abort. */
#ifdef SLING_ASSERTIONS
#include <assert.h>
#define SLI_ASSERT(condition) assert(condition)
#else
#define SLI_ASSERT(condition) ((void)sizeof(condition))
#endif

/* Declares `uint64_t *name`, which lasts until the function returns. Queues are sized by the chart,
 * and nothing may allocate once a machine exists. */
#define SLI_STACK_WORDS(name, count)                     \
    const size_t name##_count = (count);                 \
    uint64_t *const name = SLI_ALLOCA(name##_count * 8); \
    sli_touch_pages(name, name##_count)

/* Writes to each page from the top down, so that a stack that is too small ends at its guard page
 * and not in the memory beyond. Few compilers do so by default. The top comes first, as the
 * function's own frame may be untouched. It must be inlined, as a call would write beyond the
 * words. */
SLI_INLINE void sli_touch_pages(volatile uint64_t *words, size_t count)
{
    enum { STEP = 4096 / 8 };
    if (count == 0)
        return;
    words[--count] = 0;
    while (SLI_RARELY(count > 2 * (size_t)STEP))
        words[count -= STEP] = 0;
    words[count / 2] = 0;
    words[0] = 0;
}

typedef long sli_shared;

static inline size_t sli_words_for(size_t bytes)
{
    return (bytes + 7) / 8;
}

static inline uint32_t sli_min(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static inline uint32_t sli_max(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static inline uint64_t sli_earlier(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

#endif
