#include "objects.h"
#include "../chart/convert.h"
#include "../gd/engine.h"

typedef struct object {
    int64_t id;
    gd_value value;
    char *text; /* of a String */
    int is_used;
} object;

/* The sign of an id says whether it counts as true. */
static object *find(const object_table *table, const sling_value *value)
{
    const int64_t id = (int64_t)(value->number < 0 ? -value->number : value->number);
    size_t first = 0;
    for (size_t end = table->count; value->type == SLING_OBJECT && first < end;) {
        const size_t middle = first + ((end - first) / 2);
        if (table->items[middle].id == id)
            return &table->items[middle];
        if (table->items[middle].id < id)
            first = middle + 1;
        else
            end = middle;
    }
    return NULL;
}

static int is_freed(const object *item)
{
    return gd_type_of(&item->value) == GD_OBJECT && !gd_is_true(&item->value);
}

/* Two containers with equal elements are still two, and comparing them would be slow. */
static int is_container(const gd_value *value)
{
    return gd_type_of(value) >= GD_DICTIONARY;
}

static char *copy_text(const gd_value *value)
{
    sli_arena scratch = GD_ARENA;
    const char *text = gd_text(&scratch, value);
    const size_t size = strlen(text) + 1;
    char *copy = memcpy(gd_allocate(size, 1), text, size);
    sli_arena_release(&scratch);
    return copy;
}

/* Takes the value. */
static object *add(object_table *table, int64_t id, gd_value value)
{
    table->items = gd_reserve(table->items, &table->capacity, table->count + 1, sizeof(object));
    object *added = &table->items[table->count++];
    *added = (object){id, value, .text = gd_is_text(&value) ? copy_text(&value) : NULL};
    table->last_id = id;
    if (gd_type_of(&table->ids) == GD_NIL)
        table->ids = gd_new(GD_DICTIONARY);
    if (!is_container(&value))
        GD_DO(&table->ids, "set", gd_copy(&value), gd_int(id));
    return added;
}

static const object *find_or_add(object_table *table, const gd_value *value)
{
    sling_value known = {.type = SLING_OBJECT};
    if (table->count && !is_container(value))
        known.number = gd_take_number(GD_CALL(&table->ids, "get", gd_copy(value)));
    const object *found = find(table, &known);
    return found ? found : add(table, table->last_id + 1, gd_copy(value));
}

/* A larger int, such as an instance id, would lose its last digits in a double. */
static int is_exact_number(const gd_value *value)
{
    const int64_t most = INT64_C(1) << 53;
    return gd_type_of(value) == GD_FLOAT ||
           (gd_type_of(value) == GD_INT && value->as.integer >= -most && value->as.integer <= most);
}

sling_value value_for_chart(object_table *table, const gd_value *value)
{
    if (is_exact_number(value))
        return (sling_value){.type = SLING_DOUBLE, .number = gd_number(value)};
    if (gd_type_of(value) == GD_BOOL)
        return (sling_value){.type = SLING_BOOL, .number = value->as.truth};
    const int is_true = gd_is_true(value);
    if (!is_true && (gd_type_of(value) == GD_NIL || gd_type_of(value) == GD_OBJECT))
        return (sling_value){.type = SLING_UNDEFINED};
    const object *found = find_or_add(table, value);
    return (sling_value){(double)(is_true ? found->id : -found->id), found->text, SLING_OBJECT};
}

gd_value value_for_script(const object_table *table, const sling_value *value)
{
    const object *found = find(table, value);
    if (!found)
        return to_variant(value);
    return is_freed(found) ? GD_NULL : gd_copy(&found->value);
}

int stands_for(const object_table *table, const sling_value *held, const gd_value *value)
{
    const object *found = is_container(value) ? NULL : find(table, held);
    return found && held->text == found->text && gd_equal(&found->value, value) &&
           (held->number > 0) == gd_is_true(value);
}

/* Sweeping */

/* Returns 0 for a freed object, whose holder must become null. */
static int mark(object_table *table, const sling_value *value)
{
    object *found = find(table, value);
    if (!found)
        return 1;
    found->is_used = !is_freed(found);
    return found->is_used;
}

static const sling_value NOTHING = {.type = SLING_UNDEFINED};

/* The engine has no call that changes a waiting payload, and to send the event again would lose its
 * place and its time. So this writes into `m`, which is ours and is between steps. */
static void mark_in_payloads(object_table *table, const instance *running, sling_machine *m)
{
    const size_t count = sling_kept_payloads(m, NULL, NULL, 0);
    if (count == 0)
        return;
    const void **payloads = (const void **)gd_allocate(count, sizeof *payloads);
    uint32_t *sizes = gd_allocate(count, sizeof *sizes);
    sling_kept_payloads(m, payloads, sizes, count);
    const sling_chart *compiled = running->program->chart;
    const payload_field *fields = running->source->payload_fields.items;
    for (size_t i = 0; i < count; i++) {
        for (size_t field = 0; field < running->source->payload_fields.count; field++) {
            const char *name = fields[field].text;
            sling_value value;
            sling_payload_get(compiled, UNKNOWN_EVENT, name, &value, payloads[i], sizes[i]);
            if (!mark(table, &value))
                sling_payload_set(compiled, UNKNOWN_EVENT, name, &NOTHING, (void *)payloads[i],
                                  sizes[i]);
        }
    }
    gd_release(sizes);
    gd_release((void *)payloads);
}

static void mark_for_agent(object_table *table, const instance *running, uint32_t agent)
{
    const program *built = running->program;
    sling_stand_in stand_in;
    sling_machine *m = machine_of(running, agent, &stand_in);
    for (size_t i = 0; i < built->field_count; i++)
        if (built->fields[i].type == SLING_VALUE)
            mark(table, slot_of(running, agent, &built->fields[i]));
    for (size_t i = 0; i < built->owned_count; i++) {
        sling_value value;
        sling_get(m, built->owned[i], &value);
        if (!mark(table, &value))
            sling_set(m, built->owned[i], &NOTHING);
    }
    mark_in_payloads(table, running, m);
}

/* Dropping a Variant can run a script that adds more, so the table is in order before that. */
void sweep_objects(object_table *table, const instance *running)
{
    for (uint32_t agent = 0; running && agent < running->size; agent++)
        mark_for_agent(table, running, agent);
    const gd_value unused = gd_new(GD_ARRAY);
    size_t kept = 0;
    for (size_t i = 0; i < table->count; i++) {
        object each = table->items[i];
        if (each.is_used) {
            each.is_used = 0;
            table->items[kept++] = each;
            continue;
        }
        if (!is_container(&each.value))
            GD_DO(&table->ids, "erase", gd_copy(&each.value));
        GD_DO(&unused, "append", each.value);
        gd_release(each.text);
    }
    table->count = table->count_after_sweep = kept;
    gd_drop(unused);
}

/* A crowd's table can be long, so a call for one agent looks only at what that agent has. */
void forget_freed_objects(object_table *table, const instance *running, uint32_t agent)
{
    if (running->crowd && agent < running->size) {
        mark_for_agent(table, running, agent);
        return;
    }
    for (size_t i = 0; i < table->count; i++) {
        if (is_freed(&table->items[i])) {
            sweep_objects(table, running);
            return;
        }
    }
}

void clear_objects(object_table *table)
{
    sweep_objects(table, NULL);
    gd_release(table->items);
    gd_drop(table->ids);
    *table = (object_table){0};
}

/* Saving */

gd_value list_objects(const object_table *table)
{
    const gd_value listed = gd_new(GD_ARRAY);
    for (size_t i = 0; i < table->count; i++)
        GD_DO(&listed, "append",
              GD_ARRAY_OF(gd_int(table->items[i].id), gd_copy(&table->items[i].value)));
    return listed;
}

object_table restore_objects(const gd_value *listed)
{
    object_table table = {0};
    const size_t count = gd_type_of(listed) == GD_ARRAY ? gd_size(listed) : 0;
    for (size_t i = 0; i < count; i++) {
        const gd_value pair = gd_element(listed, i);
        add(&table, (int64_t)gd_take_number(gd_element(&pair, 0)), gd_saved(gd_element(&pair, 1)));
        gd_drop(pair);
    }
    return table;
}
