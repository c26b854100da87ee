/* Saves and second charts, for the tests of both. All that is made here ends with its test. */
#ifndef TESTS_SAVED_H
#define TESTS_SAVED_H

#include "support/fixture.h"

enum { HEADER_SIZE = 28 };

typedef struct saved {
    size_t size;
    uint8_t bytes[8192];
} saved;

saved save_of(const sling_machine *m);
saved save_of_crowd(const sling_crowd *crowd);
/* A file that a release wrote, such as "format-1/machine.save". */
saved read_fixture(const char *name);
/* Sets the length and both hashes to suit the bytes, as the manual describes them. */
void seal(saved *save);
/* A machine's save in this format, with this body. */
saved forged(uint8_t format, const void *body, size_t size);

/* So that the next builder() starts again from the fixture's rows. */
void forget_builder(void);
/* Builds the fixture's rows again, after a test has changed them, and makes a stopped hero on the
 * new chart. Returns the hero of the old one, which lasts until free_old_chart(). */
sling_machine *edit_chart(void);
extern sling_crowd *old_crowd;
void free_old_chart(void);
/* Removes a state from the fixture's rows, with the transitions that name it. */
void remove_state(sling_state_id id);

/* A mapping that writes each drop in the player's call log, as in "lost-state:Walk". */
sling_mapping reporting(uint32_t flags);

enum { BY_MOVE, BY_SAVE, MEANS };

/* Each test runs by both means, for a machine and for an agent. */
#define EDIT_TEST(name) LOOP_TEST_IN(name, MACHINE_MODES | MODE_AGENT, MEANS)
#define carry(mapping) carry_by(_i, mapping)
#define expect_carry(mapping, call_log) ck_assert_str_eq(take_log(player, carry(mapping)), call_log)
/* Takes the hero to edit_chart(), and checks that this does not allocate or fail by halves. */
sling_status carry_by(int means, sling_mapping mapping);

#endif
