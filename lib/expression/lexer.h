/* Splitting a source into ECMAScript's tokens, including those that the parser refuses. */
#ifndef SLI_LEXER_H
#define SLI_LEXER_H

#include "../base/span.h"
#include "../chart/value.h"

typedef enum sli_token_kind {
    SLI_TOKEN_END,
    SLI_TOKEN_NUMBER,
    SLI_TOKEN_TEXT, /* with its quotes */
    SLI_TOKEN_NAME, /* with any dots: `_event.data.damage` is one */
    SLI_TOKEN_SYMBOL,
    SLI_TOKEN_BAD
} sli_token_kind;

typedef struct sli_token {
    sli_token_kind kind;
    sli_span span;
    int starts_line;
    sli_value number;
    const char *fault; /* of a bad one: what is wrong, and how to fix it */
} sli_token;

/* The first token at or after `source`. */
sli_token sli_next_token(const char *source);
/* Writes what a text token means, terminated. `text` needs as many bytes as the token has. */
void sli_unquote(sli_span token, char *text);

/* A name token with the parts that hyphens join to it, as in `is-alive`. */
sli_span sli_with_hyphens(sli_span name);

const char *sli_skip_white_space(const char *text);

#endif
