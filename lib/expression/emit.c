/* Writing instructions, and working out those that are constant. */
#include "parser.h"

enum { MOST_INPUTS = 16, LARGEST_STACK = 256 };

static sli_instruction *instruction_at(const sli_parser *p, uint32_t place)
{
    return (sli_instruction *)p->instructions.items + place;
}

static int is_emitting(const sli_parser *p)
{
    return p->chart && p->status == SLING_OK && !p->scratch->failed && !p->arena->failed;
}

int sli_change_of_height(sli_instruction instruction)
{
    const uint32_t op = instruction.op;
    if (op == SLI_OP_CALL || op == SLI_OP_SEND)
        return 1 - instruction.count;
    if (op < SLI_OP_NOT)
        return 1;
    return op < SLI_OP_LESS || op == SLI_OP_JUMP || op == SLI_OP_ASSIGN || op == SLI_OP_CONVERT
               ? 0
               : -1;
}

void sli_emit(sli_parser *p, sli_instruction instruction)
{
    const uint32_t op = instruction.op;
    if (!is_emitting(p) ||
        !sli_list_append(p->scratch, &p->instructions, &instruction, 1, sizeof instruction))
        return;
    const int has_effect = op == SLI_OP_RANDOM || op >= SLI_OP_ASSIGN;
    if (has_effect || op == SLI_OP_JOIN || (op > SLI_OP_PUSH && op < SLI_OP_NOT))
        p->constant_from = sli_next_place(p);
    p->program.joins |= op == SLI_OP_JOIN;
    p->height += (uint32_t)sli_change_of_height(instruction);
    p->program.stack_size = sli_max(p->program.stack_size, p->height);
    if (p->height > LARGEST_STACK)
        sli_parse_error(p, p->token.span, "it needs more than %d values at once; split it up",
                        LARGEST_STACK);
}

void sli_emit_op(sli_parser *p, sli_opcode op)
{
    sli_emit(p, (sli_instruction){.op = (uint8_t)op});
}

void sli_emit_value(sli_parser *p, sli_value value)
{
    sli_emit(p, (sli_instruction){.op = SLI_OP_PUSH, .value = value});
    p->is_text = sli_is_text(value);
}

void sli_emit_input(sli_parser *p, const char *start, sli_instruction load)
{
    const sli_input input = {sli_span_between(start, p->last_end), load};
    const sli_input *inputs = p->inputs.items;
    sli_emit(p, load);
    if (!is_emitting(p) || p->form != SLI_CONDITION || p->inputs.count == MOST_INPUTS)
        return;
    for (size_t i = 0; i < p->inputs.count; i++)
        if (sli_spans_equal(inputs[i].name, input.name))
            return;
    sli_list_append(p->scratch, &p->inputs, &input, 1, sizeof input);
}

static sli_opcode mirrored(sli_opcode op)
{
    if (op >= SLI_OP_EQUAL)
        return op;
    const int step = SLI_OP_GREATER - SLI_OP_LESS;
    return (sli_opcode)((int)op + (op < SLI_OP_GREATER ? step : -step));
}

static int has_float_row(const sli_parser *p, uint32_t name)
{
    const sli_description *description = &p->chart->description;
    const sling_payload_def *rows = sli_payload_defs(description);
    for (uint32_t i = 0; i < description->tables[SLI_PAYLOADS].count; i++)
        if (rows[i].type == SLING_FLOAT && sli_names_find(&p->chart->symbols.payload_names,
                                                          rows[i].name ? rows[i].name : "") == name)
            return 1;
    return 0;
}

/* If the operand from `first` to `end` is a float, with or without `-` and `Math.abs`, this makes a
 * literal or an untyped constant one too. Then a float that holds 0.1 equals 0.1. */
static void match_float(sli_parser *p, sli_instruction *literal, uint32_t first, uint32_t end)
{
    if (literal->op != SLI_OP_PUSH || literal->type != SLING_ANY || !sli_is_number(literal->value))
        return;
    for (uint32_t i = first + 1; i < end; i++)
        if (instruction_at(p, i)->op != SLI_OP_NEGATE && instruction_at(p, i)->op != SLI_OP_ABS)
            return;
    const sli_instruction *load = instruction_at(p, first);
    if (load->type == SLING_FLOAT) {
        literal->value = sli_as_float_literal(literal->value);
    } else if (load->op == SLI_OP_PAYLOAD && has_float_row(p, load->operand)) {
        literal->op = SLI_OP_PUSH_FOR;
        literal->operand = load->operand;
    }
}

void sli_emit_binary(sli_parser *p, sli_opcode op, uint32_t start, uint32_t second)
{
    const uint32_t end = sli_next_place(p);
    if (is_emitting(p) && sli_is_comparison(op) && second == start + 1)
        match_float(p, instruction_at(p, start), second, end);
    if (is_emitting(p) && sli_is_comparison(op) && end == second + 1)
        match_float(p, instruction_at(p, second), start, second);
    if (is_emitting(p) && sli_is_comparison(op) && end == start + 2) {
        sli_instruction *operands = instruction_at(p, start);
        const sli_instruction first = operands[0];
        if (first.op == SLI_OP_PUSH && operands[1].op < SLI_OP_NOT) {
            operands[0] = operands[1];
            operands[1] = first;
            op = mirrored(op);
        }
    }
    sli_emit_op(p, op);
}

/* Until its target is known, a jump's operand links to the rest of its list. */
uint32_t sli_emit_jump(sli_parser *p, sli_opcode op, uint32_t list)
{
    sli_emit(p, (sli_instruction){.op = (uint8_t)op, .operand = list});
    return sli_next_place(p);
}

void sli_land_jumps(sli_parser *p, uint32_t list)
{
    while (list && is_emitting(p)) {
        sli_instruction *jump = instruction_at(p, list - 1);
        const uint32_t distance = sli_next_place(p) - list;
        list = jump->operand;
        jump->operand = distance;
    }
}

void sli_replace_values(sli_parser *p, uint32_t start, uint32_t count, sli_value value)
{
    if (!is_emitting(p))
        return;
    p->instructions.count = start;
    p->constant_from = sli_min(p->constant_from, start);
    p->height -= count;
    sli_emit_value(p, value);
}

void sli_fold(sli_parser *p, uint32_t start)
{
    if (!is_emitting(p) || start < p->constant_from || sli_next_place(p) == start + 1)
        return;
    sli_context context = {.chart = p->chart, .more_texts = p->texts};
    const sli_program part = {.instructions = instruction_at(p, start),
                              .length = sli_next_place(p) - start,
                              .stack_size = p->program.stack_size};
    const sli_value value = sli_evaluate(&context, &part);
    /* A change of sign keeps a constant's type. */
    const uint32_t last = part.instructions[part.length - 1].op;
    const int keeps_type = part.length == 2 && (last == SLI_OP_NEGATE || last == SLI_OP_ABS);
    const uint8_t type = keeps_type ? part.instructions[0].type : SLING_ANY;
    SLI_ASSERT(!context.failure);
    p->instructions.count = start;
    p->height--;
    sli_emit(p, (sli_instruction){.op = SLI_OP_PUSH, .type = type, .value = value});
    p->is_text = sli_is_text(value);
}

sli_value sli_constant_at(const sli_parser *p, uint32_t start)
{
    const int is_constant =
        is_emitting(p) && start >= p->constant_from && sli_next_place(p) == start + 1;
    return is_constant ? instruction_at(p, start)->value : SLI_UNDEFINED;
}

sli_value sli_intern(sli_parser *p, const char *text)
{
    const sli_known_text *known = is_emitting(p) ? sli_add_text(p->arena, p->texts, text) : NULL;
    if (known && strcmp(known->text, text) != 0)
        sli_parse_error(p, p->token.span, "the texts %s and %s have the same hash; change one",
                        sli_quoted(sli_span_of(text)).text,
                        sli_quoted(sli_span_of(known->text)).text);
    return known ? known->value : SLI_EMPTY_TEXT;
}
