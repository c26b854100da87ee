/* A chart's states and rows in words, for the editor. */
#ifndef GODOT_OUTLINE_H
#define GODOT_OUTLINE_H

#include "definition.h"

/* An Array with a Dictionary for the root and then for each state, parents first. Each has `text`,
 * `parent`, `kind` and `rows`. A row has `text`. Those from a file have `file` and `line` too. */
gd_value outline_of(const definition *source);

#endif
