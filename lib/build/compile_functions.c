/* Checks the host's functions, and indexes them by name. */
#include "compile.h"

static const char *fault_of_function(const sling_function_def *def)
{
    const sli_span name = sli_span_of(def->name);
    const int callbacks = (def->function != NULL) + (def->guard != NULL) + (def->action != NULL);
    if (def->flags & ~(uint32_t)(SLING_JOINS_TEXTS | SLING_BARE_CALL | SLING_OPTIONAL))
        return "its flags are unknown; remove them";
    if (callbacks == 0 && !(def->flags & SLING_OPTIONAL))
        return "it has nothing to call; set `function`";
    if (callbacks > 1)
        return "`function`, `guard` and `action` clash; keep one";
    if (sli_is_language_word(name) && !sli_is_refused_word(name) &&
        !sli_starts_with(name, "_event.data.")) /* a payload's method is the host's to call */
        return "the language uses this name; choose another";
    return NULL;
}

/* Two files in one builder each bring a row for a callback that both use. */
static int is_same_function(const sling_function_def *a, const sling_function_def *b)
{
    return a->function == b->function && a->guard == b->guard && a->action == b->action &&
           a->flags == b->flags && (a->data == b->data || (a->flags & SLING_OPTIONAL));
}

int sli_compile_functions(sli_compiler *compiler)
{
    sli_symbols *symbols = &compiler->chart->symbols;
    const sli_description *description = &compiler->chart->description;
    const sling_function_def *defs = sli_function_defs(description);
    const uint32_t count = description->tables[SLI_FUNCTIONS].count;
    if (count > 0 && (!sli_names_make(&symbols->function_names, compiler->arena, count) ||
                      !sli_names_make(&symbols->guard_names, compiler->arena, count)))
        return sli_reject_for_memory(compiler);
    for (uint32_t i = 0; i < count; i++) {
        sli_names *names = defs[i].guard ? &symbols->guard_names : &symbols->function_names;
        const uint32_t earlier = sli_names_add(names, defs[i].name, i + 1);
        const char *fault = earlier && !is_same_function(&defs[earlier - 1], &defs[i])
                                ? "two have this name; rename one"
                                : fault_of_function(&defs[i]);
        if (fault)
            return sli_reject(compiler, "function %s: %s", sli_label_of(defs[i].name, 0).text,
                              fault);
    }
    return 1;
}
