/* What names mean inside a copy of a part. */
#include "parts.h"

/* It lasts until the next call. */
static sli_span with_prefix(loader *l, const scope *in, sli_span name)
{
    l->prefixed.count = 0;
    if (!*in->prefix ||
        !sli_list_append(&l->scratch, &l->prefixed, in->prefix, strlen(in->prefix), 1) ||
        !sli_list_append(&l->scratch, &l->prefixed, name.start, name.length, 1))
        return name;
    return (sli_span){l->prefixed.items, l->prefixed.count};
}

const char *sli_scxml_full_name(loader *l, const scope *in, const char *name)
{
    if (!name || !*in->prefix)
        return name;
    const char *kept = sli_arena_join(&l->scratch, in->prefix, sli_span_of(name));
    return kept ? kept : name;
}

void *sli_scxml_look_up(loader *l, const scope *in, const sli_names *table, sli_span name)
{
    void *found = NULL;
    for (; in && !found; in = in->outer)
        found = sli_names_get(table, with_prefix(l, in, name));
    return found;
}

sli_span sli_scxml_suggest(loader *l, const scope *in, sli_names *table, sli_span name)
{
    for (; in; in = in->outer) {
        const sli_span nearest = sli_suggest(&l->scratch, table, with_prefix(l, in, name));
        if (nearest.length && sli_starts_with(nearest, in->prefix))
            return sli_span_after(nearest, strlen(in->prefix));
    }
    return (sli_span){"", 0};
}

/* A copy of `pattern`, with `text` in place of its first `*`; NULL without memory. */
static char *fill_in_pattern(loader *l, const char *pattern, const char *text)
{
    const size_t before = strcspn(pattern, "*");
    sli_list filled = {0};
    sli_list_append(&l->scratch, &filled, pattern, before + 1, 1);
    if (pattern[before] && filled.count) {
        filled.count--;
        sli_list_append(&l->scratch, &filled, text, strlen(text), 1);
        sli_list_append(&l->scratch, &filled, pattern + before + 1, strlen(pattern + before), 1);
    }
    return out_of_memory(l) ? NULL : filled.items;
}

const char *sli_scxml_tag_value(loader *l, const scope *in, const attribute *tag)
{
    const char *value = tag->value;
    for (; in->part && value; in = in->outer) {
        const attribute *change = in->part->free_attributes;
        while (change && strcmp(change->name, tag->name) != 0)
            change = change->next;
        if (change && sli_scxml_expand(l, in->part->at, strlen(change->value) + strlen(value)))
            value = fill_in_pattern(l, change->value, value);
    }
    return value;
}
