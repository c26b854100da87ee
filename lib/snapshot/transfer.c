/* Loading and moving. Anything that can refuse does so in a trial, before a machine is touched. */
#include "../engine/script.h"
#include "../engine/settled.h"
#include "../machine/tracer.h"
#include "handover.h"
#include "machine_set.h"

typedef struct transfer {
    sli_machine_set to;
    sli_machine_set from; /* for a move */
    sli_reader reader;    /* for a load */
    sli_preamble source;
    uint32_t places; /* the machines in `to` */
    sli_mapping mapping;
    uint16_t *trial_cells;
    uint8_t *carried;
    uint64_t *scratch;
    int has_dropped;
} transfer;

static int is_move(const transfer *t)
{
    return t->from.machine || t->from.crowd;
}

static int has_flag(const transfer *t, uint32_t flag)
{
    return (t->mapping.given.flags & flag) != 0;
}

/* Without a view it is a trial. An agent with no place gets one too, to skip its records. */
static void restore_member(transfer *t, sli_restorer *r, uint32_t index, const sli_view *view,
                           int reports)
{
    const int is_placed = index < t->places;
    sling_stand_in handle;
    const sling_machine *to = sli_member(t->to, index, &handle);
    *r = (sli_restorer){
        .mapping = &t->mapping,
        .view = view ? *view : (sli_view){.chart = t->mapping.chart, .cells = t->trial_cells},
        .carried = t->carried,
        .drop = {.user = sling_user(to), .agent = is_placed ? sling_agent(to) : index},
        .reports = reports && is_placed};
    sli_restorer_begin(r);
    if (is_move(t))
        sli_describe_member(t->from, index, &r->consumer);
    else if (index < t->source.count)
        sli_read_records(&t->reader, &r->consumer);
    if (!is_placed) {
        r->has_dropped = 0;
        r->reports = reports;
        if (r->was_started)
            sli_restorer_drop(r, SLING_DROPPED_AGENT, (sli_key){NULL, 0});
    }
    t->has_dropped |= r->has_dropped;
}

/* It works on a copy, so that the real pass reads from the start. */
static sling_status try_all(transfer t, int reports)
{
    sli_restorer trial;
    for (uint32_t i = 0; i < t.source.count && !t.reader.in.is_damaged; i++)
        restore_member(&t, &trial, i, NULL, reports);
    if (t.reader.in.is_damaged || sli_bytes_left(t.reader.in) > 0)
        return SLING_ERROR_SAVE_DAMAGED;
    return t.has_dropped && has_flag(&t, SLING_MAP_WHOLE) ? SLING_ERROR_MISMATCH : SLING_OK;
}

static void erase(sli_machine_set set, uint32_t index)
{
    sling_stand_in handle;
    sling_machine *m = sli_member(set, index, &handle);
    sli_erase(m);
    sli_notify(sli_tracer_of(m), SLI_REPLACED, m, NULL);
}

/* A recorder follows its character to the new machine, whose run is open. */
static void notify_tracers(const transfer *t, uint32_t index, sli_run *run)
{
    sling_machine *to = run->call.machine;
    if (is_move(t)) {
        sling_stand_in handle;
        const sling_machine *from = sli_member(t->from, index, &handle);
        sli_notify(sli_tracer_of(from), SLI_MOVED, from, to);
        run->view.chart = sli_view_of(to).chart;
    }
    sli_notify(sli_tracer_of(to), SLI_REPLACED, to, NULL);
}

/* Returns 0 if an exit callback freed the old machine. */
static int run_old_exits(transfer *t, uint32_t index)
{
    if (!is_move(t) || !has_flag(t, SLING_MAP_CALLBACKS))
        return 1;
    sling_stand_in handle;
    sli_restorer trial;
    const sli_view from = sli_member_view(t->from, index);
    SLI_STATE_LIST(leaving, from.chart);
    restore_member(t, &trial, index, NULL, 0);
    sli_list_left_by_move(&leaving, &from, index < t->places ? &trial : NULL);
    return sli_run_exits(sli_member(t->from, index, &handle), leaving) != SLING_GONE;
}

static void restore_open(transfer *t, uint32_t index, sli_run *run, int reports)
{
    sli_restorer restorer;
    restore_member(t, &restorer, index, &run->view, reports);
    sli_set_time_scale(run->call.machine, restorer.time_scale);
    if (!has_flag(t, SLING_MAP_CALLBACKS))
        sli_finish_quietly(&run->view);
    notify_tracers(t, index, run);
}

static int catches_up(const transfer *t)
{
    return !is_move(t) && has_flag(t, SLING_MAP_CALLBACKS);
}

/* The first pass of a load with callbacks: the exits and enters that lead to the saved states. The
 * save already holds what they do to machines, so the second pass loads it again over that. */
static sling_status catch_up_member(transfer *t, uint32_t index)
{
    sling_stand_in handle;
    sling_machine *to = sli_member(t->to, index, &handle);
    const sli_view now = sli_view_of(to);
    const sli_reader start = t->reader;
    SLI_STATE_LIST(leaving, now.chart);
    SLI_STATE_LIST(arriving, now.chart);
    const uint32_t slot_count = now.chart->layout.slot_count;
    SLI_STACK_WORDS(copy, sli_words_for(slot_count * sizeof(sli_cell)));
    const sli_cell *old_leaves =
        memcpy(copy, now.cells + SLI_FIRST_SLOT_CELL, slot_count * sizeof(sli_cell));
    sli_restorer trial;
    restore_member(t, &trial, index, NULL, 0);
    sli_list_changes_by_load(&leaving, &arriving, &now, &trial);
    if (sli_run_exits(to, leaving) == SLING_GONE)
        return SLING_GONE;
    t->reader = start;
    sli_any_run self;
    sli_run *run = sli_open(&self, to, t->scratch);
    restore_open(t, index, run, 0);
    for (uint32_t slot = 0; slot < slot_count; slot++)
        if (sli_active_leaf(&run->view, slot) != old_leaves[slot])
            sli_note_move(run, slot, old_leaves[slot], 0);
    return sli_announce_and_close(&self, run, SLI_ENTERING, arriving);
}

static sling_status transfer_one(transfer *t, uint32_t index)
{
    sling_stand_in handle;
    sli_any_run self;
    /* It is open during the old exits, so that its run tells if one of them frees it. */
    sli_run *run = sli_open(&self, sli_member(t->to, index, &handle), t->scratch);
    run->stage = SLI_LOADING;
    if (!run_old_exits(t, index) || sli_is_gone(run))
        return sli_close(&self, SLING_GONE);
    run->stage = SLI_READING; /* for the report */
    restore_open(t, index, run, 1);
    if (is_move(t))
        erase(t->from, index);
    if (has_flag(t, SLING_MAP_CALLBACKS))
        sli_run_new_enters(run, t->carried, t->mapping.is_edited, is_move(t));
    return sli_close(&self, SLING_OK);
}

static int is_freed(const transfer *t)
{
    return t->to.crowd->is_freed || (t->from.crowd && t->from.crowd->is_freed);
}

static void drop_agent(transfer *t, uint32_t index)
{
    sli_restorer trial;
    restore_member(t, &trial, index, NULL, 1);
    if (is_move(t) && run_old_exits(t, index))
        erase(t->from, index);
}

/* An agent that a callback has freed in the first pass stays freed. One that has never run
 * needs no second pass. */
static int has_place(const transfer *t, uint32_t index)
{
    if (index >= t->places || !catches_up(t))
        return index < t->places;
    const sli_view view = sli_member_view(t->to, index);
    return sli_has_run(&view);
}

static sling_status transfer_agents(transfer *t)
{
    sling_status status = SLING_OK;
    sli_crowd_call to_call;
    sli_crowd_call from_call;
    const sli_reader start = t->reader;
    sli_begin_whole_call(t->to.crowd, &to_call);
    if (t->from.crowd)
        sli_begin_whole_call(t->from.crowd, &from_call);
    t->to.crowd->fraction = t->source.fraction;
    for (uint32_t i = 0; catches_up(t) && i < t->places && !is_freed(t); i++)
        catch_up_member(t, i);
    t->reader = start;
    /* A move's callbacks must find the agents whose turn is still to come stopped. */
    const int erases_all = is_move(t) && has_flag(t, SLING_MAP_CALLBACKS);
    for (uint32_t i = erases_all ? 0 : t->source.count; i < t->places && !is_freed(t); i++)
        erase(t->to, i);
    for (uint32_t i = 0; i < t->source.count && !is_freed(t); i++) {
        if (has_place(t, i))
            status = sli_first_error(status, transfer_one(t, i));
        else
            drop_agent(t, i);
    }
    if (t->from.crowd)
        status = sli_end_whole_call(t->from.crowd, status);
    return sli_end_whole_call(t->to.crowd, status);
}

static sling_status transfer_machine(transfer *t)
{
    const sli_reader start = t->reader;
    sli_set_fraction(t->to.machine, t->source.fraction);
    if (catches_up(t) && catch_up_member(t, 0) == SLING_GONE)
        return SLING_GONE;
    t->reader = start;
    return transfer_one(t, 0);
}

static sling_status run_transfer(transfer t, const sling_mapping *mapping)
{
    const sling_chart *chart = sli_machine_set_chart(t.to);
    SLI_STACK_WORDS(cells, sli_words_for(chart->layout.cell_count * sizeof(uint16_t)));
    SLI_STACK_WORDS(carried, sli_words_for(chart->layout.clock_count));
    SLI_STACK_WORDS(scratch, chart->layout.scratch_words);
    SLI_STACK_WORDS(slots, sli_words_for(sli_rename_slot_count(mapping) * sizeof(sli_rename_slot)));
    t.trial_cells = (uint16_t *)cells;
    t.carried = (uint8_t *)carried;
    t.scratch = scratch;
    t.places = sli_machine_set_preamble(t.to).count;

    sling_status status =
        sli_mapping_begin(&t.mapping, mapping, chart, &t.source, (sli_rename_slot *)slots);
    if (status == SLING_OK && (!is_move(&t) || has_flag(&t, SLING_MAP_WHOLE)))
        status = try_all(t, 0);
    /* The reports wait until the whole save is known to be valid. */
    if (status == SLING_ERROR_MISMATCH && t.mapping.given.report)
        try_all(t, 1);
    if (status == SLING_OK)
        status = t.to.crowd ? transfer_agents(&t) : transfer_machine(&t);
    return status == SLING_OK && t.has_dropped ? SLING_PARTIAL : status;
}

static sling_status load_set(sli_machine_set to, const void *buffer, size_t size,
                             const sling_mapping *mapping)
{
    transfer t = {.to = to};
    sling_status status = sli_check_machine_set(to);
    if (status == SLING_OK)
        status = sli_open_save(&t.reader, &t.source, buffer, size, sli_save_kind(to));
    return status < 0 ? status : run_transfer(t, mapping);
}

static int are_the_same(sli_machine_set a, sli_machine_set b)
{
    return sli_member_view(a, 0).cells == sli_member_view(b, 0).cells;
}

static sling_status move(sli_machine_set to, sli_machine_set from, const sling_mapping *mapping)
{
    const sling_status status =
        sli_first_error(sli_check_machine_set(to), sli_check_machine_set(from));
    if (status < 0 || are_the_same(to, from))
        return sli_first_error(status, SLING_ERROR_ARGUMENT);
    return run_transfer(
        (transfer){.to = to, .from = from, .source = sli_machine_set_preamble(from)}, mapping);
}

/* A callback may reuse or free the place where the caller keeps a stand-in. */
static sling_machine *copy_if_stand_in(sling_machine *m, sli_header *copy)
{
    if (!m || !sli_is_agent(m))
        return m;
    *copy = *sli_header_of(m);
    return (sling_machine *)copy;
}

static const sling_mapping whole_mapping = {.size = sizeof whole_mapping, .flags = SLING_MAP_WHOLE};

sling_status sling_load(sling_machine *m, const void *buffer, size_t size)
{
    return sling_load_mapped(m, buffer, size, &whole_mapping);
}

sling_status sling_crowd_load(sling_crowd *crowd, const void *buffer, size_t size)
{
    return sling_crowd_load_mapped(crowd, buffer, size, &whole_mapping);
}

sling_status sling_load_mapped(sling_machine *m, const void *buffer, size_t size,
                               const sling_mapping *mapping)
{
    sli_header copy;
    return load_set((sli_machine_set){.machine = copy_if_stand_in(m, &copy)}, buffer, size,
                    mapping);
}

sling_status sling_crowd_load_mapped(sling_crowd *crowd, const void *buffer, size_t size,
                                     const sling_mapping *mapping)
{
    return load_set((sli_machine_set){.crowd = crowd}, buffer, size, mapping);
}

sling_status sling_move(sling_machine *to, sling_machine *from, const sling_mapping *mapping)
{
    sli_header copies[2];
    return move((sli_machine_set){.machine = copy_if_stand_in(to, &copies[0])},
                (sli_machine_set){.machine = copy_if_stand_in(from, &copies[1])}, mapping);
}

sling_status sling_crowd_move(sling_crowd *to, sling_crowd *from, const sling_mapping *mapping)
{
    return move((sli_machine_set){.crowd = to}, (sli_machine_set){.crowd = from}, mapping);
}

int32_t sling_is_refusal(sling_status status)
{
    switch (status) {
    case SLING_ERROR_ARGUMENT:
    case SLING_ERROR_BUSY:
    case SLING_ERROR_FLAGS:
    case SLING_ERROR_UNKNOWN_STATE:
    case SLING_ERROR_NO_EVENT:
    case SLING_ERROR_UNKNOWN_VARIABLE:
    case SLING_ERROR_SAVE_CUT:
    case SLING_ERROR_SAVE_DAMAGED:
    case SLING_ERROR_SAVE_FOREIGN:
    case SLING_ERROR_SAVE_NEWER:
    case SLING_ERROR_MISMATCH:
        return 1;
    default:
        return 0;
    }
}
