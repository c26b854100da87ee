#include "evaluate.h"

#include "../base/utf8.h"
#include "arithmetic.h"

/* The buffer has space for the rest of a character that crosses the limit, and a terminator. */
enum { MOST_JOINED_BYTES = 1000, JOINED_SIZE = MOST_JOINED_BYTES + 4 };
enum { TYPE_NOT_SET = SLING_FAILED + 1 };

sli_value sli_fail_with(sli_context *context, sli_failure failure, const char *culprit)
{
    if (!context->failure) {
        context->failure = failure;
        context->culprit = culprit;
    }
    return SLI_UNDEFINED;
}

/* NULL for a text that only the host knows, and for any other value. */
static const sli_known_text *find_text(const sli_context *context, sli_value value)
{
    const sli_known_text *known = sli_find_text(&context->chart->symbols.texts, value);
    return known || !context->more_texts ? known : sli_find_text(context->more_texts, value);
}

static const char *characters_of(const sli_context *context, sli_value text)
{
    if (text >= SLI_JOINED_TEXT)
        return context->joined->buffer + (text & SLI_LOW_BITS);
    const sli_known_text *known = find_text(context, text);
    return known ? known->text : NULL;
}

/* The form in which a value is kept and compared. A joined text becomes its hash. */
static sli_value as_kept(const sli_context *context, sli_value value)
{
    return value >= SLI_JOINED_TEXT ? sli_from_text(characters_of(context, value))
                                    : sli_plain(value);
}

/* For a value that must become a number. */
static void refuse_as_number(sli_context *context, sli_value value)
{
    const sli_name_entry *names = context->chart->symbols.payload_names.entries.items;
    if (value != sli_plain(value))
        sli_fail_with(context, SLI_FIELD_MISSING, names[value - SLI_UNDEFINED - 1].name.start);
    else if (sli_is_object(value))
        sli_fail_with(context, SLI_OBJECT_AS_NUMBER, NULL);
}

static sli_value to_number(sli_context *context, sli_value value)
{
    if (SLI_USUALLY(sli_is_number(value)))
        return value;
    refuse_as_number(context, value);
    if (!sli_is_text(value))
        return sli_to_number(context->chart, value);
    if (value >= SLI_JOINED_TEXT)
        return sli_text_to_number(characters_of(context, value));
    const sli_known_text *known = find_text(context, value);
    if (!known)
        sli_fail_with(context, SLI_TEXT_UNKNOWN, NULL);
    return known ? known->number : SLI_NAN;
}

static sling_value exported(const sli_context *context, sli_value value)
{
    sling_value result = sli_export_value(context->chart, sli_plain(value));
    if (sli_is_text(value) && characters_of(context, value))
        result.text = characters_of(context, value);
    return result;
}

static void cut_joined(sli_text *joined)
{
    if (joined->length <= MOST_JOINED_BYTES)
        return;
    joined->length = MOST_JOINED_BYTES;
    while (sli_utf8_is_continuation(joined->buffer[joined->length]))
        joined->length++;
    joined->buffer[joined->length] = '\0';
}

/* Joined texts lie one after another. `a + b + c` grows the last of them in place. */
static SLI_NOINLINE sli_value join_texts(sli_context *context, sli_value left, sli_value right)
{
    sli_text *joined = context->joined;
    const sling_value first = exported(context, left);
    const sling_value second = exported(context, right);
    const char *end = joined->buffer + joined->length;
    sli_value result = left;
    if (left < SLI_JOINED_TEXT || first.text + strlen(first.text) != end) {
        joined->length += joined->length > 0 && joined->length < MOST_JOINED_BYTES;
        joined->buffer[joined->length] = '\0';
        result = SLI_JOINED_TEXT | joined->length;
        sli_write_value(joined, &first);
    }
    sli_write_value(joined, &second);
    cut_joined(joined);
    return *characters_of(context, result) ? result : SLI_EMPTY_TEXT;
}

/* In the order of UTF-16, where characters past U+FFFF come before U+E000. */
static int rank_of(char c)
{
    const int byte = (unsigned char)c;
    return byte == 0xEE || byte == 0xEF ? byte + 0x10 : byte;
}

static int order_of_texts(sli_context *context, sli_value left, sli_value right)
{
    const char *a = characters_of(context, left);
    const char *b = characters_of(context, right);
    if (!a || !b) {
        sli_fail_with(context, SLI_TEXT_UNKNOWN, NULL);
        return 0;
    }
    for (; *a && *a == *b; a++)
        b++;
    return rank_of(*a) - rank_of(*b);
}

SLI_INLINE int compare_numbers(sli_opcode op, sli_value left_bits, sli_value right_bits)
{
    if (SLI_RARELY(left_bits == SLI_NAN || right_bits == SLI_NAN))
        return op == SLI_OP_NOT_EQUAL || op == SLI_OP_NOT_SAME;
    const double left = sli_as_double(left_bits);
    const double right = sli_as_double(right_bits);
    switch (op) {
    case SLI_OP_LESS:
        return left < right;
    case SLI_OP_LESS_OR_EQUAL:
        return left <= right;
    case SLI_OP_GREATER:
        return left > right;
    case SLI_OP_GREATER_OR_EQUAL:
        return left >= right;
    case SLI_OP_EQUAL:
    case SLI_OP_SAME:
        return left == right;
    default:
        return left != right;
    }
}

/* For two values that are not both numbers. */
static int compare_others(sli_context *context, sli_opcode op, sli_value left, sli_value right)
{
    left = sli_plain(left);
    right = sli_plain(right);
    const int are_texts = sli_is_text(left) && sli_is_text(right);
    const int is_either_undefined = left == SLI_UNDEFINED || right == SLI_UNDEFINED;
    const int are_things = left >= SLI_FIRST_OBJECT && right >= SLI_FIRST_OBJECT; /* or texts */
    if (op >= SLI_OP_SAME || (op >= SLI_OP_EQUAL && (are_things || is_either_undefined)))
        return compare_numbers(
            op, sli_from_double(as_kept(context, left) != as_kept(context, right)), 0);
    if (are_texts)
        return compare_numbers(op, sli_from_double(order_of_texts(context, left, right)), 0);
    left = to_number(context, left);
    return compare_numbers(op, left, to_number(context, right));
}

SLI_INLINE sli_value apply_binary(sli_context *context, sli_opcode op, sli_value left,
                                  sli_value right)
{
    if (sli_is_comparison(op))
        return sli_from_bool(sli_is_number(left) && sli_is_number(right)
                                 ? compare_numbers(op, left, right)
                                 : compare_others(context, op, left, right));
    if (op <= SLI_OP_JOIN && (sli_is_text(left) || sli_is_text(right)))
        return op == SLI_OP_JOIN ? join_texts(context, left, right)
                                 : sli_fail_with(context, SLI_TEXTS_JOINED, NULL);
    left = to_number(context, left);
    return sli_apply_binary(op, left, to_number(context, right));
}

SLI_INLINE sli_value apply_unary(sli_context *context, sli_opcode op, sli_value operand)
{
    if (op == SLI_OP_NOT)
        return sli_from_bool(!sli_is_truthy(operand));
    if (op == SLI_OP_TYPEOF)
        return sli_from_text(sli_type_name(operand));
    return sli_apply_unary(op, to_number(context, operand));
}

static SLI_NOINLINE sli_value load_value(sli_context *context, const char *address)
{
    sling_value held;
    memcpy(&held, address, sizeof held);
    sli_value value = SLI_UNDEFINED;
    if (sli_import_value(context->chart, &held, &value) >= 0)
        return value;
    context->reason = held.text;
    return sli_fail_with(context, SLI_FIELD_FAILED, NULL);
}

static sli_value load_field(sli_context *context, size_t offset, uint32_t type)
{
    const char *user = context->call->user;
    if (!user)
        return SLI_UNDEFINED;
    return type == SLING_VALUE ? load_value(context, user + offset) : sli_load(user + offset, type);
}

static sli_value milliseconds_since(const sli_context *context, uint32_t word)
{
    const sli_value ticks = sli_from_double((double)(int64_t)(context->now - context->words[word]));
    return sli_scale(ticks, 1000, context->chart->description.options.ticks_per_second);
}

static sli_value ask_state(const sli_context *context, sli_opcode op, uint32_t state)
{
    const sli_node *node = &context->chart->nodes[state];
    if (op == SLI_OP_SINCE)
        return context->cells[node->code->left_cell]
                   ? milliseconds_since(context, node->code->left_word)
                   : SLI_INFINITY;
    const int is_active =
        sli_contains(context->chart, state, context->cells[SLI_FIRST_SLOT_CELL + node->slot]);
    if (op == SLI_OP_IN)
        return sli_from_bool(is_active);
    return is_active ? milliseconds_since(context, node->clock) : 0;
}

/* SplitMix64, which is good from any seed. Saves hold its state, so it must never change. */
static sli_value draw(const sli_context *context)
{
    uint64_t bits = context->words[context->chart->layout.random_word] +=
        UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return sli_from_double((double)(int64_t)((bits ^ bits >> 31) >> 11) / 9007199254740992.0);
}

static sli_value ask_event(const sli_context *context, const sli_instruction *at)
{
    const sling_call *call = context->call;
    if (at->op == SLI_OP_EVENT_NAME) {
        const char *name = sling_event_name(context->chart, call->event);
        return name ? sli_from_text(name) : SLI_UNDEFINED;
    }
    const sling_payload_def *field = sli_find_payload(context->chart, call->event, at->operand);
    if (at->op == SLI_OP_PUSH_FOR)
        return field && field->type == SLING_FLOAT ? sli_as_float_literal(at->value) : at->value;
    const sli_value value = sli_load_payload(field, call->payload, call->payload_size);
    return value == SLI_UNDEFINED ? SLI_UNDEFINED + at->operand : value;
}

SLI_INLINE sli_value load_operand(sli_context *context, const sli_instruction *at)
{
    if (at->op == SLI_OP_PUSH)
        return at->value;
    if (at->op == SLI_OP_OWNED)
        return context->words[at->operand];
    if (at->op == SLI_OP_FIELD)
        return load_field(context, at->operand, at->type);
    if (at->op <= SLI_OP_EVENT_NAME)
        return ask_event(context, at);
    return at->op == SLI_OP_RANDOM ? draw(context)
                                   : ask_state(context, (sli_opcode)at->op, at->operand);
}

sli_value sli_read_variable(const sli_context *context, const sli_variable *variable)
{
    sli_context reader = *context; /* a field that fails is undefined here */
    if (variable->def.flags & SLING_FIELD)
        return load_field(&reader, variable->def.offset, variable->def.type);
    return sli_is_owned(variable) ? context->words[variable->word] : variable->value;
}

int sli_fit(sli_context *context, uint32_t type, const char *name, sli_value *value)
{
    if (sli_is_number_type(type))
        refuse_as_number(context, *value);
    *value = as_kept(context, *value);
    if (sli_is_nan_for_integer(context->chart, type, *value))
        sli_fail_with(context, SLI_NAN_FOR_INTEGER, name);
    else if (!sli_fit_to_type(context->chart, type, value))
        sli_fail_with(context, SLI_NOT_A_TEXT, name);
    return !context->failure;
}

void sli_assign(sli_context *context, const sli_variable *variable, sli_value value)
{
    char *user = context->call->user;
    const uint32_t type = variable->def.type;
    if (!sli_fit(context, type, variable->def.name, &value))
        return;
    if (sli_is_owned(variable))
        context->words[variable->word] = value;
    else if (user)
        sli_store_field(context->chart, user, &variable->def, value);
    if (context->on_assign) {
        context->on_assign(context->call, variable);
        if (!context->call->machine)
            sli_fail_with(context, SLI_MACHINE_FREED, NULL);
    }
}

uint64_t sli_to_ticks(sli_context *context, sli_value milliseconds)
{
    milliseconds = to_number(context, milliseconds);
    if (milliseconds == SLI_NAN) {
        sli_fail_with(context, SLI_TIME_IS_NAN, NULL);
        return 0;
    }
    const uint64_t ticks = sli_ticks_in(sli_as_double(milliseconds),
                                        context->chart->description.options.ticks_per_second);
    if (ticks < UINT32_MAX - 1)
        return ticks;
    if (milliseconds != SLI_INFINITY)
        sli_fail_with(context, SLI_TIME_TOO_LONG, NULL);
    return SLING_NEVER;
}

static sli_value call_guard_or_action(sli_context *context, const sling_function_def *row)
{
    sling_call *call = context->call;
    void *data = call->data;
    sli_value value = SLI_UNDEFINED;
    call->data = row->data;
    if (row->guard)
        value = sli_from_bool(row->guard(call) != 0);
    else
        row->action(call);
    call->data = data;
    return call->machine ? value : sli_fail_with(context, SLI_MACHINE_FREED, NULL);
}

static SLI_NOINLINE sli_value call_host(sli_context *context, const sli_instruction *at,
                                        const sli_value *values)
{
    const sling_function_def *row = &sli_function_defs(&context->chart->description)[at->operand];
    sling_call *call = context->call;
    if (!call->machine)
        return SLI_UNDEFINED;
    if (!row->function)
        return call_guard_or_action(context, row);
    SLI_STACK_WORDS(words, sli_words_for((at->count + 1U) * sizeof(sling_value)));
    sling_value *arguments = (sling_value *)words;
    sling_value *result = &arguments[at->count];
    for (uint32_t i = 0; i < at->count; i++)
        arguments[i] = exported(context, values[i]);
    /* These show whether the function sets `number` alone, even to 0. */
    *result = (sling_value){sli_as_double(SLI_SIGN_BIT), NULL, TYPE_NOT_SET};

    /* The call itself is passed, and not a copy, as its machine turns NULL if that is freed. */
    void *data = call->data;
    call->data = row->data;
    row->function(call, arguments, at->count, result);
    call->data = data;
    if (!call->machine)
        return sli_fail_with(context, SLI_MACHINE_FREED, NULL);
    if (result->type == SLING_FAILED) {
        context->reason = result->text;
        return sli_fail_with(context, SLI_FUNCTION_FAILED, row->name);
    }
    if (result->type == TYPE_NOT_SET)
        result->type = sli_bits_of(result->number) == SLI_SIGN_BIT || result->text ? SLING_UNDEFINED
                                                                                   : SLING_DOUBLE;
    sli_value value = SLI_UNDEFINED;
    (void)sli_import_value(context->chart, result, &value); /* a bad one stays undefined */
    return value;
}

/* For the instructions from SLI_OP_JUMP on. Returns how many to skip. */
SLI_INLINE uint32_t control(sli_context *context, const sli_instruction *at, sli_value **top)
{
    switch (at->op) {
    case SLI_OP_JUMP:
        return at->operand;
    case SLI_OP_JUMP_UNLESS:
        return sli_is_truthy(*(*top)--) ? 0 : at->operand;
    case SLI_OP_AND:
    case SLI_OP_OR:
        if (sli_is_truthy(**top) == (at->op == SLI_OP_OR))
            return at->operand;
        --*top;
        return 0;
    case SLI_OP_ASSIGN:
        sli_assign(context, &context->chart->symbols.variables[at->operand], **top);
        return 0;
    case SLI_OP_CALL:
        *top += 1 - at->count;
        **top = call_host(context, at, *top);
        return 0;
    case SLI_OP_SEND:
        *top += 1 - at->count;
        sli_run_send(context, at, *top);
        **top = SLI_UNDEFINED;
        return 0;
    case SLI_OP_CONVERT:
        **top = sli_convert_argument(context, at->operand, **top,
                                     sli_is_text(**top) ? characters_of(context, **top) : NULL);
        return 0;
    default:
        --*top;
        return 0;
    }
}

static sli_value run(sli_context *context, const sli_program *program)
{
    SLI_STACK_WORDS(stack, program->stack_size + 1);
    sli_value *top = stack;
    *top = SLI_UNDEFINED;
    const sli_instruction *end = program->instructions + program->length;
    for (const sli_instruction *at = program->instructions; at < end; at++) {
        const sli_opcode op = (sli_opcode)at->op;
        if (op < SLI_OP_NOT) {
            *++top = load_operand(context, at);
        } else if (op < SLI_OP_LESS) {
            *top = apply_unary(context, op, *top);
        } else if (op < SLI_OP_JUMP) {
            top--;
            *top = apply_binary(context, op, top[0], top[1]);
        } else {
            at += control(context, at, &top);
            if (SLI_RARELY(context->joined) && top == stack)
                context->joined->length = 0;
        }
        if (SLI_RARELY(context->failure))
            return SLI_UNDEFINED;
    }
    SLI_ASSERT(top <= stack + 1);
    return *top;
}

static SLI_NOINLINE sli_value run_with_joins(sli_context *context, const sli_program *program)
{
    char buffer[JOINED_SIZE];
    sli_text joined = sli_text_begin(buffer, sizeof buffer);
    context->joined = &joined;
    const sli_value value = run(context, program);
    context->joined = NULL;
    return value;
}

sli_value sli_evaluate(sli_context *context, const sli_program *program)
{
    return SLI_RARELY(program->joins) ? run_with_joins(context, program) : run(context, program);
}
