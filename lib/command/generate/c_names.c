#include "c_names.h"

#include "../../base/utf8.h"
#include "c_text.h"

enum { LONGEST_WORDS = 60 };

static const char keywords[] =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t "
    "char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr "
    "constinit continue decltype default delete do double dynamic_cast else enum explicit export "
    "extern false float for friend goto if inline int long mutable namespace new noexcept not "
    "not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires "
    "restrict return short signed sizeof static static_assert static_cast struct switch template "
    "this thread_local throw true try typedef typeid typename typeof typeof_unqual union unsigned "
    "using virtual void volatile wchar_t while xor xor_eq NULL NAN INFINITY errno linux unix";

/* A game cannot give its own functions these names. */
static const char library_functions[] =
    "abort abs atan atan2 ceil cos exit exp fabs floor fmax fmin fmod free log main malloc memcpy "
    "memset nan pow printf puts rand remainder remove rename round sin sqrt strlen system tan "
    "trunc";

int is_identifier_character(char c)
{
    return sli_is_digit(c) || c == '_' || (sli_lower_case(c) >= 'a' && sli_lower_case(c) <= 'z');
}

const char *as_identifier(generator *g, sli_span name)
{
    const size_t size = name.length * sizeof "u00" + sizeof "n_";
    sli_text text = sli_text_begin(take(g, size, 1), size);
    const int is_keyword = sli_is_among(name, keywords);
    if (name.length == 0 || sli_is_digit(*name.start))
        sli_text_char(&text, 'n');
    while (name.length > 0) {
        uint32_t code = 0;
        const size_t length = sli_utf8_decode(name, &code);
        if (length > 1)
            sli_text_format(&text, "u%04x", (unsigned)code);
        else
            sli_text_char(&text, (char)(is_identifier_character(*name.start) ? *name.start : '_'));
        name = sli_span_after(name, length > 0 ? length : 1);
    }
    sli_text_string(&text, is_keyword ? "_" : "");
    return text.buffer;
}

const char *claim_in(generator *g, sli_names *taken, const char *wanted)
{
    unsigned *last_number = sli_names_get(taken, sli_span_of(wanted));
    const char *name = wanted;
    while (last_number && sli_names_get(taken, sli_span_of(name)))
        name = c_format(g, "%s_%u", wanted, ++*last_number);
    unsigned *first_number = take(g, 1, sizeof *first_number);
    *first_number = 1;
    put_name(g, taken, name, first_number);
    return name;
}

static const char *claim_name(generator *g, const char *wanted)
{
    return claim_in(g, &g->identifiers, wanted);
}

static int is_capital(char c)
{
    return c >= 'A' && c <= 'Z';
}

/* `wall_slide` for "WallSlide". C++ keeps names with two `_` in a row for itself. */
static char *in_snake_case(generator *g, const char *words)
{
    const char *plain = as_identifier(g, sli_utf8_cut(sli_span_of(words), LONGEST_WORDS));
    char *result = take(g, 2 * strlen(plain), 1);
    size_t length = 0;
    for (const char *c = plain; *c; c++) {
        const int begins_word =
            c > plain && (c[-1] == '_' || (is_capital(*c) && !is_capital(c[-1])));
        if (*c == '_')
            continue;
        if (begins_word && length > 0)
            result[length++] = '_';
        result[length++] = (char)sli_lower_case(*c);
    }
    return result;
}

const char *file_name(generator *g, const char *words)
{
    return claim_name(g, c_format(g, "%s_%s", g->prefix, in_snake_case(g, words)));
}

const char *macro_name(generator *g, const char *word)
{
    char *words = (char *)c_format(g, "%s_%s", g->prefix, word);
    for (char *c = words; *c; c++)
        *c = (char)(*c >= 'a' && *c <= 'z' ? *c - 'a' + 'A' : *c);
    return words;
}

const char *constant_name(generator *g, const char *kind, const char *name)
{
    return claim_name(g, macro_name(g, in_snake_case(g, c_format(g, "%s %s", kind, name))));
}

const char *local_name(generator *g, sli_span word)
{
    const char *name = sli_names_get(&g->locals, word);
    if (name)
        return name;
    const char *key = c_format(g, "%.*s", (int)word.length, word.start);
    name = claim_name(g, sli_span_is(word, "_") ? as_identifier(g, sli_span_of(g->prefix)) : key);
    put_name(g, &g->locals, key, (void *)name);
    return name;
}

/* Its dots stay, for the members of members. */
static const char *member_for(generator *g, const char *name)
{
    const size_t length = strcspn(name, ".");
    const char *first = as_identifier(g, (sli_span){name, length});
    return name[length] ? c_format(g, "%s.%s", first, member_for(g, name + length + 1)) : first;
}

void name_prefix(generator *g)
{
    const char *plain = as_identifier(g, sli_span_of(g->stem));
    size_t length = strlen(plain += strspn(plain, "_"));
    while (length > 0 && plain[length - 1] == '_')
        length--;
    g->prefix = c_format(g, "%s%.*s", length == 0 || sli_is_digit(*plain) ? "chart" : "",
                         (int)length, plain);
    if (sli_is_among(sli_span_of(g->prefix), "sling sli"))
        g->prefix = c_format(g, "%s_chart", g->prefix);
}

/* The names that the manual promises come first, and then those that need no change. */
static void name_functions(generator *g)
{
    const sli_name_entry *entries = g->game_functions.entries.items;
    const char *fixed = "build step send load payload attach add_rows";
    for (sli_span word; (word = sli_next_word(&fixed)).length > 0;)
        claim_name(g, c_format(g, "%s_%.*s", g->prefix, (int)word.length, word.start));
    claim_name(g, g->user_type);
    for (int is_changed = 0; is_changed <= 1; is_changed++) {
        for (size_t i = 0; i < g->game_functions.entries.count; i++) {
            game_function *function = entries[i].value.pointer;
            const char *wanted =
                c_format(g, "%s%s", as_identifier(g, entries[i].name),
                         sli_is_among(entries[i].name, library_functions) ? "_" : "");
            if ((strcmp(wanted, function->name) != 0) == is_changed)
                function->identifier = claim_name(g, wanted);
        }
    }
}

void name_chart(generator *g)
{
    name_functions(g);
    const sling_chart *chart = g->chart;
    const sli_symbols *symbols = &chart->symbols;
    g->states = (const char **)take(g, chart->node_count, sizeof *g->states);
    g->events = (const char **)take(g, chart->event_count, sizeof *g->events);
    g->variables = (const char **)take(g, symbols->variable_count + 1, sizeof *g->variables);
    g->members = (const char **)take(g, symbols->variable_count + 1, sizeof *g->members);
    for (uint32_t i = 1; i < chart->node_count; i++) {
        const char *name = chart->nodes[i].def->name;
        g->states[i] = constant_name(g, "state", name ? name : "unnamed");
    }
    for (uint32_t i = 1; i < chart->event_count; i++) {
        const char *name = chart->events[i].name;
        g->events[i] = constant_name(g, "event", name ? name : "unnamed");
    }
    for (uint32_t i = 1; i <= symbols->variable_count; i++) {
        const sling_variable_def *def = &symbols->variables[i].def;
        g->variables[i] = constant_name(g, "var", def->name);
        g->members[i] = def->flags & SLING_FIELD ? member_for(g, def->name) : NULL;
    }
}
