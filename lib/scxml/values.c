#include "values.h"
#include "data.h"
#include "grammar.h"
#include "messages.h"

#include <inttypes.h>
#include <stdlib.h>

sli_span sli_scxml_written_time(const element *owner, attribute_kind kind)
{
    const sli_span value = sli_span_of(attribute_of(owner, kind));
    const sli_span text = kind == ATTRIBUTE_DELAYEXPR ? sli_scxml_unquoted(value) : value;
    return text.start ? sli_trimmed(text) : text;
}

const char *sli_scxml_computed_time(const element *owner, attribute_kind kind)
{
    const char *value = attribute_of(owner, kind);
    if (!value || kind == ATTRIBUTE_DELAYEXPR)
        return value && !sli_scxml_written_time(owner, kind).start ? code_of(owner, kind) : NULL;
    /* What begins with a number is meant as a time, unless an operator comes next. */
    const size_t sign = *value == '-';
    const size_t digits = strspn(value + sign, "0123456789.");
    const char next = *sli_skip_spaces(value + sign + digits);
    return !digits || (next && strchr("+-*/%", next)) ? code_of(owner, kind) : NULL;
}

sli_time sli_scxml_duration(loader *l, const element *owner, attribute_kind kind)
{
    const char *value = attribute_of(owner, kind);
    sli_time found = {0};
    if (!value)
        return found;
    const char *name = sli_scxml_attribute_name(kind);
    const sli_span text = sli_scxml_written_time(owner, kind);
    const uint32_t rate = l->chart_options.ticks_per_second;
    const sli_time_fault fault = sli_read_time(text, rate, &found);
    if (fault == SLI_TIME_IS_MALFORMED)
        sli_scxml_error(l, owner->at,
                        "%s %s is not a time; write one such as \"250ms\" or \"1.5s\"", name,
                        QUOTE_SPAN(text));
    else if (fault == SLI_TIME_HAS_NO_UNIT)
        sli_scxml_warn(l, owner->at, "%s %s has no unit, and is read as milliseconds; add ms or s",
                       name, QUOTE_SPAN(text));
    else if (fault == SLI_TIME_IS_TOO_LONG)
        sli_scxml_error(l, owner->at,
                        "%s %s is too long; at this tick rate the most is %" PRIu32 "s", name,
                        QUOTE_SPAN(text), UINT32_MAX / rate);
    return found;
}

float sli_scxml_seconds(loader *l, const element *owner, attribute_kind kind)
{
    const sli_time time = sli_scxml_duration(l, owner, kind);
    const uint64_t billionths = (time.ticks * UINT64_C(1000000000)) - time.early;
    return (float)((double)billionths / (1e9 * l->chart_options.ticks_per_second));
}

uint32_t sli_scxml_ticks(loader *l, const element *owner, attribute_kind kind, const char **source)
{
    *source = sli_scxml_computed_time(owner, kind);
    return *source ? 0 : sli_scxml_duration(l, owner, kind).ticks;
}

const char *sli_scxml_required(loader *l, const element *owner, attribute_kind kind)
{
    const char *value = attribute_of(owner, kind);
    if (!value)
        sli_scxml_error(l, owner->at, "<%s> needs the attribute %s",
                        sli_scxml_element_name(owner->kind), sli_scxml_attribute_name(kind));
    return value;
}

void sli_scxml_refuse_both(loader *l, const element *owner, attribute_kind one,
                           attribute_kind other)
{
    if (attribute_of(owner, one) && attribute_of(owner, other))
        sli_scxml_error(l, owner->at, "<%s> has both %s and %s; remove one",
                        sli_scxml_element_name(owner->kind), sli_scxml_attribute_name(one),
                        sli_scxml_attribute_name(other));
}

int sli_scxml_choice(loader *l, const element *owner, attribute_kind kind, const char *first,
                     const char *second)
{
    const char *value = attribute_of(owner, kind);
    if (!value)
        return 0;
    if (strcmp(value, first) == 0)
        return 1;
    if (strcmp(value, second) == 0)
        return 2;
    sli_scxml_error(l, owner->at, "%s on <%s> cannot be %s; it is \"%s\" or \"%s\"",
                    sli_scxml_attribute_name(kind), sli_scxml_element_name(owner->kind),
                    QUOTE(value), first, second);
    return 0;
}

uint32_t sli_scxml_flag(loader *l, const element *owner, attribute_kind kind, uint32_t flag)
{
    return sli_scxml_choice(l, owner, kind, "true", "false") == 1 ? flag : 0;
}

uint32_t sli_scxml_count(loader *l, const element *owner, attribute_kind kind, uint32_t most)
{
    const char *value = attribute_of(owner, kind);
    if (!value)
        return 0;
    const unsigned long number = value[strspn(value, "0123456789")] ? 0 : strtoul(value, NULL, 10);
    if (number >= 1 && number <= most)
        return (uint32_t)number;
    sli_scxml_error(l, owner->at, "%s cannot be %s; it is a whole number from 1 to %" PRIu32,
                    sli_scxml_attribute_name(kind), QUOTE(value), most);
    return 0;
}

void sli_scxml_report_duplicate(loader *l, const char *what, const char *id, const element *first,
                                const element *second)
{
    sli_scxml_error(l, second->at, "the %s at %s has the id %s too; %s", what,
                    PLACE(l, first->at, second->at), QUOTE(id),
                    first->scope == second->scope ? "rename one" : "give each part its own prefix");
}

int sli_scxml_check_name(loader *l, const element *owner, const char *what, sli_span name)
{
    if (name.length > LONGEST_NAME) {
        sli_scxml_error(l, owner->at, "the %s %s is too long; the most is %d bytes", what,
                        QUOTE_SPAN(name), LONGEST_NAME);
        return 0;
    }
    for (size_t i = 0; i < name.length; i++) {
        if (sli_is_space(name.start[i])) {
            sli_scxml_error(l, owner->at, "the %s %s must be one word; join its parts with _ or -",
                            what, QUOTE_SPAN(name));
            return 0;
        }
    }
    return 1;
}
