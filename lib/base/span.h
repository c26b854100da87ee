/* Pieces of text. Nothing here depends on the locale. */
#ifndef SLI_SPAN_H
#define SLI_SPAN_H

#include <stddef.h>
#include <string.h>

/* Part of a longer text, so not terminated. */
typedef struct sli_span {
    const char *start;
    size_t length;
} sli_span;

static inline int sli_is_space(char c)
{
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

static inline int sli_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline int sli_lower_case(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : (unsigned char)c;
}

static inline sli_span sli_span_of(const char *text)
{
    return (sli_span){text, strlen(text)};
}

static inline sli_span sli_span_between(const char *start, const char *end)
{
    return (sli_span){start, (size_t)(end - start)};
}

static inline sli_span sli_span_after(sli_span text, size_t count)
{
    return (sli_span){text.start + count, text.length - count};
}

static inline int sli_spans_equal(sli_span a, sli_span b)
{
    return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

static inline int sli_span_is(sli_span text, const char *word)
{
    return sli_spans_equal(text, sli_span_of(word));
}

static inline int sli_starts_with(sli_span text, const char *start)
{
    return text.length >= strlen(start) && memcmp(text.start, start, strlen(start)) == 0;
}

static inline const char *sli_skip_spaces(const char *text)
{
    while (sli_is_space(*text))
        text++;
    return text;
}

static inline sli_span sli_trimmed(sli_span text)
{
    while (text.length && sli_is_space(text.start[0]))
        text = sli_span_after(text, 1);
    while (text.length && sli_is_space(text.start[text.length - 1]))
        text.length--;
    return text;
}

/* Takes the next word of a list that spaces separate. The word is empty at the end. */
static inline sli_span sli_next_word(const char **words)
{
    const char *start = sli_skip_spaces(*words);
    *words = start + strcspn(start, " \t\n\r");
    return sli_span_between(start, *words);
}

/* Whether a text is among some words that spaces separate. */
static inline int sli_is_among(sli_span text, const char *words)
{
    for (sli_span word = sli_next_word(&words); word.length; word = sli_next_word(&words))
        if (sli_spans_equal(word, text))
            return 1;
    return 0;
}

/* Whether a text, in any case, is among some lower-case words that spaces separate. */
static inline int sli_is_among_any_case(sli_span text, const char *words)
{
    for (sli_span word = sli_next_word(&words); word.length; word = sli_next_word(&words)) {
        size_t same = 0;
        while (same < word.length && same < text.length &&
               sli_lower_case(text.start[same]) == word.start[same])
            same++;
        if (same == word.length && same == text.length)
            return 1;
    }
    return 0;
}

#endif
