/* Saying what a chart uses and its host lacks. */
#ifndef GODOT_MISSING_H
#define GODOT_MISSING_H

#include "instance.h"

/* In the log, when a node starts. */
void report_missing(const instance *self);
/* In the editor, where it goes by what the host declares. It adds to a PackedStringArray. */
void list_missing(const definition *source, const gd_value *host, const gd_value *warnings);

#endif
