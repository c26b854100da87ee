/* Names, rows and records in words. Each text is the caller's to free. */
#ifndef DEBUG_WORDS_H
#define DEBUG_WORDS_H

#include "../chart_file.h"

/* `#7` where there is no name. */
char *new_state_name(const sling_chart *chart, sling_state_id state);
char *new_event_name(const sling_chart *chart, sling_event_id event);

/* `jump until 100 ms [has_stamina] (force)` */
char *new_row_label(const sling_chart *chart, const sling_transition_def *row);
/* Empty for a row that does nothing. */
char *new_action_label(const sling_transition_def *row);
/* Empty for a state that does not hold its exit. */
char *new_hold_label(const sling_chart *chart, const sling_state_def *state);

/* Whether the Godot extension has added this variable or payload field for its own use. Other names
 * with a `$` are the user's, such as `$Sprite.frame`. */
int is_private_name(const char *name);

char *new_value_text(const sling_machine *m, sling_variable_id variable);

/* In the words of `stateling run` where it has some, which needs a `file` whose states all have
 * names. Otherwise, and with NULL, in the library's. */
char *new_record_text(const chart_file *file, const sling_record *record);

/* Why a row without an event was taken: `speed > 2 is true: speed is 3`. NULL if it has no
 * condition or guard. */
char *new_reason_text(const sling_trace *transition);

#endif
