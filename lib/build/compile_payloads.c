/* Checks the fields of payloads, and indexes them by event and name. */
#include "compile.h"

static int reject_field(sli_compiler *compiler, const sling_payload_def *def, const char *fault)
{
    const sli_label event = sli_label_of(sling_event_name(compiler->chart, def->event), def->event);
    return sli_reject(compiler, "payload field %s of %s: %s",
                      sli_label_of(def->name ? def->name : "_event.data", 0).text,
                      def->event ? event.text : "all events", fault);
}

/* It also makes room for the field in the payloads that are queued or kept. */
static int check_field(sli_compiler *compiler, const sling_payload_def *def)
{
    sling_options *options = &compiler->chart->description.options;
    if (def->type > SLING_UINT32)
        return reject_field(compiler, def, "its type is unknown; use SLING_FLOAT or the like");
    if (def->offset > SLING_MAX_PAYLOAD_SIZE - sli_type_size(def->type))
        return reject_field(compiler, def, "a payload has 4096 bytes at most; lower its offset");
    options->payload_size =
        sli_max(options->payload_size, (uint32_t)(def->offset + sli_type_size(def->type)));
    if (sli_option_past_limit(options))
        return reject_field(compiler, def,
                            "a queue of such payloads is over the limit of 1048576 bytes; lower "
                            "its offset, or queue_length");
    return 1;
}

static uint32_t number_of_name(sli_names *names, const char *name)
{
    const uint32_t next = (uint32_t)names->entries.count + 1;
    const uint32_t earlier = sli_names_add(names, name ? name : "", next);
    return earlier ? earlier : next;
}

int sli_compile_payloads(sli_compiler *compiler)
{
    sling_chart *chart = compiler->chart;
    const sling_payload_def *defs = sli_payload_defs(&chart->description);
    const uint32_t count = chart->description.tables[SLI_PAYLOADS].count;
    compiler->row = NULL;
    if (count == 0)
        return 1;
    uint64_t *keys = sli_arena_allocate(compiler->arena, count, sizeof *keys);
    if (!keys || !sli_names_make(&chart->symbols.payload_names, compiler->arena, count))
        return sli_reject_for_memory(compiler);
    for (uint32_t i = 0; i < count; i++) {
        if (!check_field(compiler, &defs[i]))
            return 0;
        const uint64_t event = sli_event_index(chart, defs[i].event);
        const uint32_t name = number_of_name(&chart->symbols.payload_names, defs[i].name);
        keys[i] = (event << SLI_PAYLOAD_KEY_BITS | name) << SLI_PAYLOAD_KEY_BITS | i;
    }
    sli_sort(keys, count);
    chart->symbols.payload_keys = keys;
    for (uint32_t i = 1; i < count; i++)
        if (keys[i] >> SLI_PAYLOAD_KEY_BITS == keys[i - 1] >> SLI_PAYLOAD_KEY_BITS)
            return reject_field(compiler, &defs[keys[i] & ((1U << SLI_PAYLOAD_KEY_BITS) - 1)],
                                "it has two rows; remove one");
    return 1;
}
