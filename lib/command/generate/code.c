/* Finds a program's statements, and prints each as C or as a call of the evaluator. */
#include "code.h"

#include "../../expression/parser.h"
#include "c_text.h"
#include "term.h"

/* Compilers limit both, and count each `else if` as a level. */
enum { DEEPEST_BLOCK = 16, LONGEST_CHAIN = 4 * DEEPEST_BLOCK };

typedef struct script_printer {
    generator *g;
    c_text *out;
    const code_spelling *spelling;
    const sli_program *program;
    uint32_t *heights; /* of the stack before each instruction */
    unsigned label;    /* the number of the one at its end, or 0 */
    unsigned depth;    /* of blocks and chains */
} script_printer;

/* A statement, or the first part of a chain of `else if`. */
typedef struct statement {
    uint32_t first, end;
    uint32_t test_end;   /* of an `if`; otherwise 0 */
    uint32_t then_end;   /* likewise */
    uint32_t else_first; /* likewise; it is `end` without an `else` */
} statement;

static uint32_t count_calls(const sli_program *program, uint32_t first, uint32_t end)
{
    uint32_t count = 0;
    for (uint32_t i = first; i < end; i++)
        count += program->instructions[i].op >= SLI_OP_CALL;
    return count;
}

int calls_host(const sli_program *program)
{
    return count_calls(program, 0, program->length) > 0;
}

const char *condition_in_c(generator *g, const code_spelling *spelling, const sli_program *program)
{
    translation t = {g, spelling, NULL, 0, 0};
    const term truth = as_truth(&t, translate(&t, program, 0, program->length));
    if (!t.has_failed && !t.checks)
        return operand(&t, truth, BINDS_AND);
    const char *evaluate = c_format(g, spelling->evaluate, 0U, (unsigned)program->length);
    if (t.has_failed)
        return evaluate;
    return c_format(g, "(%s ? %s : %s)", t.checks, operand(&t, truth, BINDS_OR), evaluate);
}

uint32_t *find_heights(generator *g, const sli_program *program)
{
    uint32_t *heights = take(g, program->length + 1, sizeof *heights);
    for (uint32_t i = 0; i < program->length; i++) {
        const sli_instruction *at = &program->instructions[i];
        if (at->op == SLI_OP_JUMP)
            continue; /* the jump that leads to the next instruction has set its height */
        heights[i + 1] = heights[i] + (uint32_t)sli_change_of_height(*at);
        if (at->op == SLI_OP_JUMP_UNLESS)
            heights[i + 1 + at->operand] = heights[i + 1];
    }
    return heights;
}

/* The statement at `first`, in a block that ends at `limit`. */
static statement statement_at(const script_printer *p, uint32_t first, uint32_t limit)
{
    const sli_instruction *code = p->program->instructions;
    for (uint32_t i = first;; i++) {
        const uint32_t op = code[i].op;
        if (op == SLI_OP_AND || op == SLI_OP_OR) {
            i += code[i].operand;
            continue;
        }
        if (op != SLI_OP_JUMP_UNLESS && p->heights[i + 1] == 0)
            return (statement){.first = first, .end = i + 1};
        if (op != SLI_OP_JUMP_UNLESS)
            continue;
        const uint32_t target = sli_min(i + 1 + code[i].operand, limit);
        const int has_else = code[target - 1].op == SLI_OP_JUMP;
        const uint32_t end = has_else ? sli_min(target + code[target - 1].operand, limit) : target;
        if (p->heights[target - 1] == 0 || !has_else)
            return (statement){first, end, i, target - (uint32_t)has_else, target};
        i = end - 1; /* past a `?:` */
    }
}

static void print_after_call(const script_printer *p)
{
    if (p->spelling->after_call)
        c_line(p->g, p->out, "%s", p->spelling->after_call);
}

/* Needs braces of its own, unless the statement is the last to run. */
static void print_evaluation(script_printer *p, statement s, int is_last)
{
    const char *call = c_format(p->g, p->spelling->evaluate, (unsigned)s.first, (unsigned)s.end);
    c_line(p->g, p->out, is_last ? "(void)%s;" : "const int $goes_on = %s;", call);
    if (is_last)
        return;
    print_after_call(p);
    p->label = p->label ? p->label : ++p->g->label_count;
    c_line(p->g, p->out, "if (!$goes_on)\n    goto end_of_script_%u;", p->label);
}

static void print_in_evaluator(script_printer *p, statement s, int is_last)
{
    if (!is_last)
        c_line(p->g, p->out, "{");
    print_evaluation(p, s, is_last);
    if (!is_last)
        c_line(p->g, p->out, "}");
}

/* `x++` first pushes its old value, which a statement does not need. */
static statement without_old_value(const script_printer *p, statement s)
{
    enum { LENGTH_OF_STEP = 8 };
    const sli_instruction *code = p->program->instructions + s.first;
    if (s.end - s.first == LENGTH_OF_STEP && code[1].op == SLI_OP_TO_NUMBER &&
        code[5].op == SLI_OP_ASSIGN && code[6].op == SLI_OP_POP)
        return (statement){.first = s.first + 2, .end = s.end - 1};
    return s;
}

/* Whether the last of these instructions runs whenever the first does. */
static int always_reaches_last(const sli_program *program, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++) {
        const sli_instruction *at = &program->instructions[i];
        if (at->op >= SLI_OP_JUMP && at->op <= SLI_OP_OR && i + 1 + at->operand >= end)
            return 0;
    }
    return 1;
}

/* A call can change anything, so it must be the last thing that its statement does. */
static const char *simple_statement(translation *t, const script_printer *p, statement s)
{
    s = without_old_value(p, s);
    const uint32_t end = s.end - 1;
    const sli_instruction *last = &p->program->instructions[end - 1];
    const uint32_t calls = count_calls(p->program, s.first, end);
    if (p->program->instructions[end].op != SLI_OP_POP ||
        !always_reaches_last(p->program, s.first, end))
        return give_up(t).text;
    if (last->op == SLI_OP_CALL && calls == 1)
        return c_format(p->g, "(void)%s", translate(t, p->program, s.first, end).text);
    if (last->op != SLI_OP_ASSIGN || calls > 0)
        return give_up(t).text;
    const sli_variable *variable = &p->g->chart->symbols.variables[last->operand];
    const term value = as_type(t, translate(t, p->program, s.first, end - 1), variable->def.type);
    if (!sli_is_owned(variable) && !sli_is_number_type(variable->def.type) &&
        variable->def.type != SLING_BOOL)
        return give_up(t).text;
    const char *place = place_of_variable(t, last->operand);
    return c_format(p->g, "%s = %s", place,
                    (sli_is_owned(variable) ? as_word(t, value) : value).text);
}

static void print_simple(script_printer *p, statement s, int is_last)
{
    translation t = {p->g, p->spelling, NULL, 0, 0};
    const char *text = simple_statement(&t, p, s);
    if (t.has_failed) {
        print_in_evaluator(p, s, is_last);
        return;
    }
    if (t.checks)
        c_line(p->g, p->out, "if (%s) {", t.checks);
    c_line(p->g, p->out, "%s;", text);
    if (!is_last && count_calls(p->program, s.first, s.end) > 0)
        print_after_call(p);
    if (t.checks) {
        c_line(p->g, p->out, "} else {");
        print_evaluation(p, s, is_last);
        c_line(p->g, p->out, "}");
    }
}

static void print_block(script_printer *p, uint32_t first, uint32_t end, int is_last);

/* It may make one call, as in `if (!armed())`. */
static const char *test_of(translation *t, const script_printer *p, statement s)
{
    uint32_t end = s.test_end;
    while (p->program->instructions[end - 1].op == SLI_OP_NOT)
        end--;
    const int ends_in_call = p->program->instructions[end - 1].op == SLI_OP_CALL &&
                             always_reaches_last(p->program, s.first, end);
    if (count_calls(p->program, s.first, end) > (uint32_t)ends_in_call ||
        p->depth > LONGEST_CHAIN || p->out->depth > DEEPEST_BLOCK)
        return give_up(t).text;
    return as_truth(t, translate(t, p->program, s.first, s.test_end)).text;
}

/* `opening` continues a chain, or is empty. The caller closes the last brace. */
static void print_if(script_printer *p, statement s, const char *opening, int is_last)
{
    translation t = {p->g, p->spelling, NULL, 0, 0};
    const char *test = test_of(&t, p, s);
    const int calls = count_calls(p->program, s.first, s.test_end) > 0;
    if (t.has_failed || t.checks) {
        c_line(p->g, p->out, t.has_failed ? "%s{" : "%sif (!(%s)) {", opening, t.checks);
        print_evaluation(p, s, is_last);
        opening = "} else ";
    }
    if (t.has_failed)
        return;
    c_line(p->g, p->out, "%sif (%s) {", opening, test);
    p->depth += 2;
    if (calls)
        print_after_call(p);
    print_block(p, s.test_end + 1, s.then_end, is_last);
    const statement next = s.else_first < s.end ? statement_at(p, s.else_first, s.end) : s;
    if (!calls && s.else_first < s.end && next.test_end && next.end == s.end) {
        print_if(p, next, "} else ", is_last);
    } else if (s.else_first < s.end || (calls && p->spelling->after_call)) {
        c_line(p->g, p->out, "} else {");
        if (calls)
            print_after_call(p);
        print_block(p, s.else_first, s.end, is_last);
    }
    p->depth -= 2;
}

static void print_block(script_printer *p, uint32_t first, uint32_t end, int is_last)
{
    while (first < end) {
        const statement s = statement_at(p, first, end);
        if (s.test_end) {
            print_if(p, s, "", is_last && s.end == end);
            c_line(p->g, p->out, "}");
        } else {
            print_simple(p, s, is_last && s.end == end);
        }
        first = s.end;
    }
}

void print_script(generator *g, c_text *out, const code_spelling *spelling,
                  const sli_program *program)
{
    script_printer p = {g, out, spelling, program, find_heights(g, program), 0, 0};
    print_block(&p, 0, program->length, 1);
    if (p.label)
        c_line(g, out, "end_of_script_%u:;", p.label);
}
