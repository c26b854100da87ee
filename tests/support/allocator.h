/* An allocator that counts, and fails on request. For one thread at a time. */
#ifndef TESTS_ALLOCATOR_H
#define TESTS_ALLOCATOR_H

#include <stateling.h>

/* Start it zeroed. */
typedef struct test_allocator {
    size_t fail_at;     /* the value of `calls` that is refused; 0: none */
    size_t calls;       /* allocations asked for, refused ones included */
    size_t failures;    /* allocations refused */
    size_t live_blocks; /* given and not yet taken back */
    size_t live_bytes;
    size_t peak_bytes; /* the most that `live_bytes` has been */
} test_allocator;

/* Default options that use `allocator`. Its blocks are aligned to 8 bytes and promise no more, and
 * are filled with junk when given and when taken back. */
sling_options allocator_options(test_allocator *allocator);

/* Refuses the `nth` allocation from now, counting from 1, and only that one. */
void allocator_fail(test_allocator *allocator, size_t nth);

#endif
