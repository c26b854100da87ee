/** @file
 * Stateling: hierarchical state machines for games. This header has all that a game needs.
 *
 * A **builder** takes rows of states and transitions, and compiles a **chart**, which never
 * changes. A **machine** is one character's place in a chart. A **crowd** is many characters, its
 * **agents**, on one chart. The manual's glossary has the other words.
 *
 * This is true of every function, unless it says otherwise:
 * - A null pointer or an unknown id changes nothing. It gives an error, or 0 or NULL from a query.
 * - "Refused" means that the call is not carried out, and returns an error.
 * - "Inside a callback" means inside a callback of the machine that is passed, directly or by way
 *   of another machine. Queries work there. Guards and the trace hook may only query.
 * - A function that fills a list writes at most `capacity` items, and returns the whole length.
 *   Pass NULL and 0 to ask for the length. */
#ifndef STATELING_H
#define STATELING_H

#include "stateling/builder.h"
#include "stateling/chart.h"
#include "stateling/crowd.h"
#include "stateling/fields.h"
#include "stateling/inspect.h"
#include "stateling/machine.h"
#include "stateling/recorder.h"
#include "stateling/recording.h"
#include "stateling/snapshot.h"
#include "stateling/timing.h"
#include "stateling/trace.h"
#include "stateling/types.h"
#include "stateling/variables.h"

#endif
