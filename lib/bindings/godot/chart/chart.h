/* StatelingChart: the resource that holds a file's bytes, or the rows that a script has added. */
#ifndef GODOT_CHART_H
#define GODOT_CHART_H

#include "../gd/class.h"
#include "definition.h"

typedef struct chart {
    GDExtensionObjectPtr object;
    gd_value source; /* PackedByteArray */
    gd_value rows;   /* Array */
    gd_value file;   /* String: its path, also while Godot is still loading it */
    uint32_t store_length;
    int has_bad_row;

    uint64_t revision; /* it rises with each change */
    uint64_t compiled_revision;
    definition *compiled; /* the last version that had no errors */
    int is_valid;
    file_notes notes;

    int is_watched;
    double next_check; /* of its file, in Time.get_ticks_msec() */
} chart;

extern const gd_class CHART_CLASS;
extern const gd_class CHART_LOADER_CLASS;

/* Compiles the chart if it has changed. After an error, gives the version before it, or NULL. */
definition *chart_definition(chart *self);
void chart_load(chart *self, gd_value path, gd_value bytes);
/* In a debug build, loads the chart's file again whenever it or a part changes. It needs the main
 * loop. */
void chart_watch_file(chart *self);

#endif
