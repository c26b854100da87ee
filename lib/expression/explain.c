/* Values and sources in words, for traces and messages. */
#include "evaluate.h"

void sli_show_value(sli_text *text, const sling_chart *chart, sli_value value)
{
    const sling_value shown = sli_export_value(chart, value);
    if (!sli_find_text(&chart->symbols.texts, value)) {
        sli_write_value(text, &shown);
        return;
    }
    sli_text_char(text, '\'');
    sli_text_escaped(text, sli_span_of(shown.text));
    sli_text_char(text, '\'');
}

void sli_show_source(sli_text *text, sli_span source)
{
    for (source = sli_trimmed(source); source.length > 0;) {
        const char *line_end = memchr(source.start, '\n', source.length);
        const size_t length = line_end ? (size_t)(line_end - source.start) : source.length;
        sli_text_escaped(text, sli_trimmed((sli_span){source.start, length}));
        sli_text_string(text, line_end ? " " : "");
        source = sli_trimmed(sli_span_after(source, length));
    }
}

void sli_explain(sli_text *text, const char *opening, sli_context *context,
                 const sli_program *condition)
{
    for (uint32_t i = 0; i < condition->input_count; i++) {
        const sli_input *input = &condition->inputs[i];
        const sli_program load = {.instructions = &input->load, .length = 1, .stack_size = 1};
        sli_text_string(text, i == 0 ? opening : ", ");
        sli_show_source(text, input->name);
        sli_text_string(text, " is ");
        sli_show_value(text, context->chart, sli_plain(sli_evaluate(context, &load)));
        context->failure = SLI_NO_FAILURE; /* of a field that cannot be read */
    }
}

/* By failure. `@` is replaced by the name of what failed. */
static const char *const failure_texts[] = {
    [SLI_FIELD_MISSING] = "the event has no _event.data@, which is used as a number; send it with "
                          "the event, or first compare it with undefined",
    [SLI_NAN_FOR_INTEGER] = "@ is an integer, and cannot hold NaN or undefined; check what is "
                            "assigned to it",
    [SLI_NOT_A_TEXT] = "@ holds only texts; assign a text to it, or remove its type",
    [SLI_OBJECT_AS_NUMBER] =
        "an object is used as a number; name one number of it, as in velocity.x",
    [SLI_FIELD_FAILED] = "a variable cannot be read",
    [SLI_TEXT_UNKNOWN] = "a text that the chart does not name is ordered or used as a number; add "
                         "a constant with that text",
    [SLI_TEXTS_JOINED] = "+ cannot join texts, except in a log; choose among whole texts with ?:",
    [SLI_FUNCTION_FAILED] = "@() failed",
    [SLI_NOT_AN_EVENT] = "a computed event is not the name of one; give a text that names an event",
    [SLI_NOT_AN_ID] = "the computed id of a send is not a text that the chart names; give one",
    [SLI_NO_SUCH_FIELD] = "the event that is sent has no field \"@\"; add a payload row for it",
    [SLI_NOT_A_TIME] = "a computed text is not a time; give one such as '250ms', or a number",
    [SLI_TIME_IS_NAN] = "a computed time is NaN or undefined; give a number of milliseconds",
    [SLI_TIME_TOO_LONG] = "a computed time is over 4294967293 ticks; shorten it, lower the tick "
                          "rate, or give Infinity for never",
};

void sli_explain_failure(sli_text *text, const sli_context *context)
{
    for (const char *c = failure_texts[context->failure]; *c; c++) {
        if (*c == '@' && context->failure == SLI_FIELD_MISSING && *context->culprit)
            sli_text_char(text, '.');
        if (*c == '@')
            sli_text_escaped(text, sli_span_of(context->culprit));
        else
            sli_text_char(text, *c);
    }
    if ((context->failure == SLI_FUNCTION_FAILED || context->failure == SLI_FIELD_FAILED) &&
        context->reason) {
        sli_text_string(text, ": ");
        sli_text_escaped(text, sli_span_of(context->reason));
    }
}
