#include "mapping.h"

#include "older.h"

#include <string.h>

static uint32_t find_state(const sling_chart *chart, sli_key key)
{
    const uint32_t state =
        key.name ? sli_names_find(&chart->state_names, key.name) : sli_state_index(chart, key.id);
    return state != SLI_ROOT || (!key.name && key.id == 0) ? state : SLI_NONE;
}

/* A machine can keep an event that its chart does not know, so any id is valid. */
static sling_event_id find_event(const sling_chart *chart, sli_key key)
{
    return key.name ? sling_find_event(chart, key.name) : key.id;
}

static const sli_variable *find_variable(const sling_chart *chart, sli_key key)
{
    return sli_find_variable(chart, key.name ? sling_find_variable(chart, key.name) : key.id);
}

static uint32_t find_field_name(const sling_chart *chart, sli_key key)
{
    return key.name ? sli_names_find(&chart->symbols.payload_names, key.name) : 0;
}

static sling_status check_rename(const sling_chart *chart, const sling_rename *rename)
{
    const sli_key key = {rename->new_name, rename->new_id};
    if (rename->kind > SLING_RENAME_FIELD)
        return SLING_ERROR_FLAGS;
    if (!(rename->old_name || rename->old_id) || !(key.name || key.id))
        return SLING_ERROR_ARGUMENT;
    if (rename->kind == SLING_RENAME_FIELD)
        return find_field_name(chart, key) ? SLING_OK : SLING_ERROR_UNKNOWN_VARIABLE;
    if (rename->kind == SLING_RENAME_VARIABLE)
        return find_variable(chart, key) ? SLING_OK : SLING_ERROR_UNKNOWN_VARIABLE;
    if (rename->kind == SLING_RENAME_EVENT)
        return find_event(chart, key) ? SLING_OK : SLING_ERROR_NO_EVENT;
    return find_state(chart, key) != SLI_NONE ? SLING_OK : SLING_ERROR_UNKNOWN_STATE;
}

/* The stack has room for a table of this many. Any more are looked through one by one. */
static size_t indexed_count(const sling_mapping *given)
{
    return given->rename_count < SLING_MAX_STATES ? given->rename_count : SLING_MAX_STATES;
}

size_t sli_rename_slot_count(const sling_mapping *given)
{
    return given && given->size == sizeof *given ? indexed_count(given) * 3 / 2 + 1 : 1;
}

static int is_rename_of(const sling_rename *rename, uint32_t kind, sli_key key)
{
    if (rename->kind != kind || !rename->old_name != !key.name)
        return 0;
    return key.name ? strcmp(rename->old_name, key.name) == 0 : rename->old_id == key.id;
}

/* The slot that has the key's rename, or the empty one where it belongs. */
static sli_rename_slot *find_rename_slot(const sli_mapping *mapping, uint32_t kind, sli_key key)
{
    const size_t count = sli_rename_slot_count(&mapping->given);
    size_t at = (size_t)(sli_mix(kind, key.name ? sli_name_hash(key.name) : key.id) % count);
    while (mapping->slots[at] &&
           !is_rename_of(&mapping->given.renames[mapping->slots[at] - 1], kind, key))
        at = (at + 1) % count;
    return &mapping->slots[at];
}

static sling_status index_renames(const sli_mapping *mapping)
{
    const sling_mapping *given = &mapping->given;
    memset(mapping->slots, 0, sli_rename_slot_count(given) * sizeof *mapping->slots);
    for (size_t i = 0; i < given->rename_count; i++) {
        const sling_rename *rename = &given->renames[i];
        const sling_status status = check_rename(mapping->chart, rename);
        if (status < 0)
            return status;
        sli_rename_slot *slot =
            find_rename_slot(mapping, rename->kind, (sli_key){rename->old_name, rename->old_id});
        if (!*slot && i < indexed_count(given))
            *slot = (uint16_t)(i + 1);
    }
    return SLING_OK;
}

sling_status sli_mapping_begin(sli_mapping *mapping, const sling_mapping *given,
                               const sling_chart *chart, const sli_preamble *source,
                               sli_rename_slot *slots)
{
    *mapping =
        (sli_mapping){.chart = chart,
                      .old_ticks_per_second = source->ticks_per_second,
                      .is_edited = source->version == SLI_SAVE_VERSION
                                       ? source->fingerprint != chart->fingerprint
                                       : !sli_has_older_fingerprint(chart, source->fingerprint)};
    if (!given)
        return SLING_OK;
    if (given->size != sizeof *given)
        return SLING_ERROR_ARGUMENT;
    if (given->flags & ~(uint32_t)(SLING_MAP_CALLBACKS | SLING_MAP_WHOLE))
        return SLING_ERROR_FLAGS;
    if (given->rename_count > 0 && (!given->renames || given->rename_size != sizeof(sling_rename)))
        return SLING_ERROR_ARGUMENT;
    mapping->given = *given;
    mapping->slots = slots;
    return index_renames(mapping);
}

static sli_key renamed(const sli_mapping *mapping, uint32_t kind, sli_key key)
{
    const sling_mapping *given = &mapping->given;
    if (given->rename_count == 0)
        return key;
    const size_t slot = *find_rename_slot(mapping, kind, key);
    for (size_t i = slot ? slot - 1 : indexed_count(given); i < given->rename_count; i++)
        if (is_rename_of(&given->renames[i], kind, key))
            return (sli_key){given->renames[i].new_name, given->renames[i].new_id};
    return key;
}

uint32_t sli_map_state(const sli_mapping *mapping, sli_key key)
{
    return find_state(mapping->chart, renamed(mapping, SLING_RENAME_STATE, key));
}

sling_event_id sli_map_event(const sli_mapping *mapping, sli_key key)
{
    return find_event(mapping->chart, renamed(mapping, SLING_RENAME_EVENT, key));
}

const sli_variable *sli_map_variable(const sli_mapping *mapping, sli_key key)
{
    const sli_variable *variable =
        find_variable(mapping->chart, renamed(mapping, SLING_RENAME_VARIABLE, key));
    return variable && sli_is_owned(variable) ? variable : NULL;
}

const sling_payload_def *sli_map_field(const sli_mapping *mapping, sling_event_id event,
                                       sli_key key)
{
    const uint32_t name =
        find_field_name(mapping->chart, renamed(mapping, SLING_RENAME_FIELD, key));
    return sli_find_payload(mapping->chart, event, name);
}

uint64_t sli_map_ticks(const sli_mapping *mapping, uint64_t ticks, uint64_t most)
{
    const uint64_t old_rate = mapping->old_ticks_per_second;
    const uint64_t new_rate = mapping->chart->description.options.ticks_per_second;
    if (old_rate == new_rate)
        return ticks;
    const uint64_t seconds = ticks / old_rate;
    if (seconds >= most / new_rate)
        return most;
    return seconds * new_rate + (ticks % old_rate * new_rate + old_rate / 2) / old_rate;
}
