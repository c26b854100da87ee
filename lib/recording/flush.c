/* Writing the ring out as a recording. */
#include "recorder.h"

#include <string.h>

/* Keyframes take at most about a ninth of a recording. */
enum { LEAST_BYTES_BETWEEN_KEYFRAMES = 65536, KEYFRAME_SPACING = 8 };

enum { WRITE_SIZE = 4096 };

typedef struct flush_writer {
    sling_recorder *recorder;
    sli_encoder out;
    uint64_t next_keyframe; /* by `out.total` */
} flush_writer;

static void put_item(flush_writer *w, uint8_t tag, sli_put_fn put, const void *subject)
{
    uint8_t bytes[64];
    sli_encoder body = {.buffer = bytes, .capacity = sizeof bytes};
    put(&body, subject);
    const int is_short = body.total == body.used;
    const uint16_t checksum = sli_item_checksum(tag, is_short ? sli_hash_bytes(bytes, body.used)
                                                              : sli_hash_output(put, subject));
    sli_put_byte(&w->out, tag);
    sli_put_number(&w->out, body.total + SLI_CHECKSUM_SIZE);
    if (is_short)
        sli_put_bytes(&w->out, bytes, body.used);
    else
        put(&w->out, subject);
    sli_put_byte(&w->out, (uint8_t)checksum);
    sli_put_byte(&w->out, (uint8_t)(checksum >> 8));
}

static void put_description(sli_encoder *out, const void *subject)
{
    const sli_recorded_chart *chart = subject;
    sli_put_bytes(out, chart->description, chart->description_size);
}

static void put_one_number(sli_encoder *out, const void *number)
{
    sli_put_number(out, *(const uint64_t *)number);
}

static void write_time(flush_writer *w, uint64_t time)
{
    if (time > w->recorder->written_time) {
        put_item(w, SLI_TIME_ITEM, put_one_number, &time);
        w->recorder->written_time = time;
    }
}

static void put_name(sli_encoder *out, const void *subject)
{
    const sli_character *character = subject;
    sli_put_number(out, (uint32_t)(character->agent + 1));
    sli_put_number(out, strlen(character->label));
    sli_put_bytes(out, character->label, strlen(character->label));
}

/* Writes its chart and its name, unless this recording has them. */
static void write_chart_and_name(flush_writer *w, sli_character *character)
{
    sling_recorder *r = w->recorder;
    sli_recorded_chart *chart = character->chart;
    if (chart->numbering.recording != r->recording) {
        chart->numbering = (sli_numbering){r->recording, r->chart_count++};
        put_item(w, SLI_CHART_ITEM, put_description, chart);
    }
    if (character->numbering.recording != r->recording) {
        character->numbering = (sli_numbering){r->recording, r->character_count++};
        put_item(w, SLI_NAME_ITEM, put_name, character);
    }
}

static void put_whole_state(sli_encoder *out, const sli_character *character)
{
    const sli_fact *facts = sli_old_facts(character);
    sli_put_number(out, character->chart->numbering.number);
    sli_put_number(out, character->old_ticks);
    for (const sli_fact *fact = facts; fact < facts + character->chart->fact_count; fact++) {
        if (fact->kind == SLI_NO_FACT)
            continue;
        sli_put_number(out, fact->kind);
        sli_put_number(out, fact->id);
        sli_put_number(out, sli_coded_value(*fact, character->old_ticks));
    }
    sli_put_number(out, SLI_NO_FACT);
}

static void put_keyframe(sli_encoder *out, const void *subject)
{
    const sling_recorder *r = subject;
    for (const sli_character *each = r->old_characters; each; each = each->next) {
        sli_put_number(out, each->numbering.number);
        sli_put_number(out, r->written_time - each->old_time);
        put_whole_state(out, each);
    }
}

static void write_keyframe(flush_writer *w)
{
    sling_recorder *r = w->recorder;
    sli_character *last = r->old_characters;
    while (last && last->next)
        last = last->next;
    for (sli_character *each = last; each; each = each->previous) /* in the order of attaching */
        write_chart_and_name(w, each);
    write_time(w, r->old_time);
    const uint64_t start = w->out.total;
    put_item(w, SLI_KEYFRAME_ITEM, put_keyframe, r);
    w->next_keyframe =
        w->out.total + LEAST_BYTES_BETWEEN_KEYFRAMES + KEYFRAME_SPACING * (w->out.total - start);
}

typedef struct flushed_record {
    const sli_ring_entry *entry;
    const uint8_t *payload;
    uint64_t ticks_since; /* its character's last record */
} flushed_record;

static void put_flushed_record(sli_encoder *out, const void *subject)
{
    const flushed_record *self = subject;
    const sli_ring_entry *entry = self->entry;
    const uint32_t fields[SLI_FIELD_COUNT] = {
        [SLI_STATE_FIELD] = entry->state,
        [SLI_SOURCE_FIELD] = entry->source,
        [SLI_TARGET_FIELD] = entry->target,
        [SLI_EVENT_FIELD] = entry->event,
        [SLI_ROW_FIELD] = entry->row + 1,
        [SLI_RESULT_FIELD] = entry->result,
        [SLI_PAYLOAD_SIZE_FIELD] = entry->payload_size,
        [SLI_VARIABLE_FIELD] = entry->kind == SLING_TRACE_ASSIGN ? entry->fact_id : 0};
    sli_put_number(out, entry->character->numbering.number);
    sli_put_number(out, entry->kind);
    if (sli_has_whole_state(entry->kind)) {
        put_whole_state(out, entry->character);
        return;
    }
    uint32_t mask = 0;
    for (uint32_t i = 0; i < SLI_FIELD_COUNT; i++)
        mask |= (uint32_t)(fields[i] != 0) << i;
    sli_put_number(out, self->ticks_since);
    sli_put_number(out, mask);
    for (; mask; mask &= mask - 1)
        sli_put_number(out, fields[sli_lowest_bit(mask)]);
    sli_put_bytes(out, self->payload, entry->payload_size);
    const sli_fact fact = {entry->fact_kind, entry->fact_id, entry->value};
    if (fact.kind != SLI_NO_FACT)
        sli_put_number(out, sli_coded_value(fact, entry->ticks));
}

/* Pops the next record and the facts before it, and writes the record. */
static void write_record(flush_writer *w)
{
    sling_recorder *r = w->recorder;
    const sli_ring_entry *entry = &sli_ring_at(r, 0)->entry;
    const uint64_t last_ticks = entry->character->old_ticks;
    for (; !sli_is_record(entry); entry = &sli_ring_at(r, 0)->entry)
        sli_ring_pop(r);
    const flushed_record next = {entry, sli_ring_at(r, 1)->payload, entry->ticks - last_ticks};
    sli_ring_pop(r);
    write_chart_and_name(w, entry->character);
    write_time(w, entry->time);
    put_item(w, SLI_RECORD_ITEM, put_flushed_record, &next);
}

static void begin_recording(flush_writer *w)
{
    sling_recorder *r = w->recorder;
    r->has_begun = 1;
    r->recording++;
    r->chart_count = r->character_count = 0;
    r->written_time = 0;
    sli_put_bytes(&w->out, SLI_RECORDING_MAGIC, SLI_RECORDING_MAGIC_SIZE);
    sli_put_byte(&w->out, SLI_RECORDING_VERSION);
}

/* Returns how many records went into bytes that `write` refused. */
static uint64_t write_records(flush_writer *w)
{
    sling_recorder *r = w->recorder;
    uint64_t unsent = 0;
    while (r->count > 0 && !w->out.has_failed) {
        const uint64_t sent = w->out.total - w->out.used;
        write_record(w);
        const int has_sent = w->out.total - w->out.used != sent && !w->out.has_failed;
        unsent = has_sent ? 1 : unsent + 1;
        if (w->out.total >= w->next_keyframe)
            write_keyframe(w);
    }
    write_time(w, r->time);
    if (w->out.total >= w->next_keyframe)
        write_keyframe(w);
    sli_drain(&w->out);
    return w->out.has_failed ? unsent : 0;
}

sling_status sling_recorder_flush(sling_recorder *recorder, sling_write_fn write, void *context)
{
    if (!recorder || !write)
        return SLING_ERROR_ARGUMENT;
    SLI_STACK_WORDS(buffer, WRITE_SIZE / 8);
    flush_writer w = {.recorder = recorder,
                      .out = {(uint8_t *)buffer, WRITE_SIZE, .write = write, .context = context},
                      .next_keyframe = recorder->bytes_to_keyframe};
    const int begins = !recorder->has_begun;
    if (begins)
        begin_recording(&w);
    if (begins || recorder->lost_unwritten > 0)
        write_keyframe(&w);
    if (recorder->lost_unwritten > 0)
        put_item(&w, SLI_LOST_ITEM, put_one_number, &recorder->lost_unwritten);
    const uint64_t refused = write_records(&w);

    recorder->lost += refused;
    recorder->lost_unwritten = w.out.has_failed ? recorder->lost_unwritten + refused : 0;
    recorder->bytes_to_keyframe = w.next_keyframe - w.out.total;
    recorder->has_begun = !w.out.has_failed;
    if (w.out.has_failed)
        return SLING_ERROR_FILE;
    const sling_status status = recorder->has_lost_character ? SLING_ERROR_BUFFER : SLING_OK;
    recorder->has_lost_character = 0;
    return status;
}

void sling_recorder_restart(sling_recorder *recorder)
{
    if (!recorder)
        return;
    recorder->has_begun = 0;
    if (recorder->written_time > recorder->old_time)
        recorder->old_time = recorder->written_time;
}
