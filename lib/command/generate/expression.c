/* Follows a program's instructions with a stack of terms. */
#include "../../expression/convert.h"
#include "c_text.h"
#include "term.h"

/* Compilers limit how deep brackets may nest. */
enum { MOST_INSTRUCTIONS = 80 };

const char *place_of_variable(translation *t, uint32_t index)
{
    const sli_variable *variable = &t->g->chart->symbols.variables[index];
    if (sli_is_owned(variable))
        return c_format(t->g, t->spelling->word, (unsigned)variable->word);
    return c_format(t->g, "%s->%s", t->spelling->character, t->g->members[index]);
}

static term load_variable(translation *t, const sli_instruction *at)
{
    const char *place = place_of_variable(t, at->count);
    return at->op == SLI_OP_FIELD ? typed_term(t, place, at->type)
                                  : (term){TERM_WORD, place, .binds = BINDS_FULLY};
}

/* A file gives each field one place, for all events. */
static term load_payload(translation *t, uint32_t name)
{
    const sling_chart *chart = t->g->chart;
    const sling_payload_def *field = sli_find_payload(chart, 0, name);
    if (!field || field->type != SLING_ANY)
        return give_up(t);
    return (term){TERM_WORD,
                  c_format(t->g, "sling_payload_word(%s, %s, %lu)", t->spelling->payload,
                           t->spelling->payload_size, (unsigned long)field->offset),
                  .binds = BINDS_FULLY};
}

static term is_active(translation *t, uint32_t state)
{
    const sli_node *node = &t->g->chart->nodes[state];
    const char *leaf =
        c_format(t->g, t->spelling->cell, (unsigned)(SLI_FIRST_SLOT_CELL + node->slot));
    const char *name = c_remark(t->g, node->def->name ? node->def->name : "unnamed");
    if (node->end == state + 1)
        return (term){TERM_BOOL, c_format(t->g, "%s == %u %s", leaf, (unsigned)state, name),
                      .binds = BINDS_COMPARISON};
    return (term){TERM_BOOL,
                  c_format(t->g, "%s >= %u && %s < %u %s", leaf, (unsigned)state, leaf,
                           (unsigned)node->end, name),
                  .binds = BINDS_AND};
}

static term milliseconds_since(translation *t, uint32_t word)
{
    const uint32_t rate = t->g->chart->description.options.ticks_per_second;
    const term ticks = {TERM_DOUBLE,
                        c_format(t->g, "(double)(int64_t)(%s - %s)", t->spelling->now,
                                 c_format(t->g, t->spelling->word, (unsigned)word)),
                        .binds = BINDS_PREFIX};
    if (rate == 1000)
        return ticks;
    const term product =
        apply_binary(t, SLI_OP_MULTIPLY, ticks, constant_term(t, sli_from_double(1000)));
    return apply_binary(t, SLI_OP_DIVIDE, product, constant_term(t, sli_from_double(rate)));
}

static term load_time(translation *t, const sli_instruction *at)
{
    const sli_node *node = &t->g->chart->nodes[at->operand];
    if (at->op == SLI_OP_TIME_IN)
        return apply_choice(t, is_active(t, at->operand), milliseconds_since(t, node->clock),
                            constant_term(t, 0));
    const term has_left = integer_term(
        c_format(t->g, t->spelling->cell, (unsigned)node->code->left_cell), BINDS_FULLY, 0, 1);
    return apply_choice(t, has_left, milliseconds_since(t, node->code->left_word),
                        constant_term(t, SLI_INFINITY));
}

static term load(translation *t, const sli_instruction *at)
{
    switch (at->op) {
    case SLI_OP_PUSH:
        return constant_term(t, at->value);
    case SLI_OP_OWNED:
    case SLI_OP_FIELD:
        return load_variable(t, at);
    case SLI_OP_PAYLOAD:
        return load_payload(t, at->operand);
    case SLI_OP_IN:
        return is_active(t, at->operand);
    case SLI_OP_TIME_IN:
    case SLI_OP_SINCE:
        return load_time(t, at);
    default:
        return give_up(t);
    }
}

static term call_game(translation *t, const sli_instruction *at, const term *arguments)
{
    const game_function *function = t->g->functions[at->operand];
    char signature[SLING_MAX_ARGUMENTS + 1] = "";
    const char *list = t->spelling->character;
    for (uint32_t i = 0; i < at->count; i++) {
        const term x = arguments[i];
        const int is_text = x.is_constant && sli_is_text(x.value);
        if (x.type == TERM_CALL || (x.is_constant && x.value == SLI_UNDEFINED))
            return give_up(t);
        signature[i] = is_text ? 't' : 'n';
        list = c_format(t->g, "%s, %s", list,
                        is_text ? c_string(t->g, sli_export_value(t->g->chart, x.value).text)
                                : as_double(t, x).text);
    }
    if (!function || !sli_names_get(&function->signatures, sli_span_of(signature)))
        return give_up(t);
    const term call = {TERM_CALL, c_format(t->g, "%s(%s)", function->identifier, list),
                       .binds = BINDS_FULLY};
    return sli_function_defs(&t->g->chart->description)[at->operand].guard ? as_truth(t, call)
                                                                           : call;
}

/* The right side of `&&` or `||`, which is false if the left has freed the machine. */
static term right_side(translation *t, const sli_program *program, uint32_t first, uint32_t end)
{
    if (!t->may_be_gone)
        return translate(t, program, first, end);
    const term is_alive = {TERM_BOOL, t->spelling->is_alive, .binds = BINDS_PREFIX};
    t->may_be_gone = 0;
    const term right = translate(t, program, first, end);
    t->may_be_gone = 1;
    return apply_binary(t, SLI_OP_AND, is_alive, right);
}

/* For the jump at `*place`, which it moves to the last instruction of the construct. */
static term branch(translation *t, const sli_program *program, uint32_t *place, term test)
{
    const sli_instruction *jump = &program->instructions[*place];
    const uint32_t first = *place + 1;
    const uint32_t target = first + jump->operand;
    if (jump->op != SLI_OP_JUMP_UNLESS) {
        *place = target - 1;
        return apply_binary(t, (sli_opcode)jump->op, test, right_side(t, program, first, target));
    }
    const uint32_t end = target + program->instructions[target - 1].operand;
    const term chosen = translate(t, program, first, target - 1);
    *place = end - 1;
    return apply_choice(t, test, chosen, translate(t, program, target, end));
}

term translate(translation *t, const sli_program *program, uint32_t first, uint32_t end)
{
    if (end - first > MOST_INSTRUCTIONS)
        return give_up(t);
    term *top = take(t->g, end - first, sizeof *top);
    for (uint32_t place = first; place < end && !t->has_failed; place++) {
        const sli_instruction *at = &program->instructions[place];
        const sli_opcode op = (sli_opcode)at->op;
        if (t->may_be_gone && (op == SLI_OP_FIELD || op == SLI_OP_CALL))
            return give_up(t);
        if (op < SLI_OP_NOT) {
            *++top = load(t, at);
        } else if (op < SLI_OP_LESS) {
            *top = apply_unary(t, op, *top);
        } else if (op < SLI_OP_JUMP) {
            top--;
            *top = apply_binary(t, op, top[0], top[1]);
        } else if (op >= SLI_OP_JUMP_UNLESS && op <= SLI_OP_OR) {
            *top = branch(t, program, &place, *top);
        } else if (op == SLI_OP_CALL) {
            top += 1 - at->count;
            *top = call_game(t, at, top);
            t->may_be_gone = t->spelling->is_alive != NULL;
        } else {
            return give_up(t);
        }
    }
    return t->has_failed ? give_up(t) : *top;
}
