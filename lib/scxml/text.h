/* Pieces of UTF-8 text, without regard to the locale. */
#ifndef SCXML_TEXT_H
#define SCXML_TEXT_H

#include <stddef.h>
#include <string.h>

/* Part of a longer text, so not terminated. */
typedef struct span {
    const char *start;
    size_t length;
} span;

static inline int is_space(char c)
{
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

static inline int is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline int is_continuation(char c)
{
    return ((unsigned char)c & 0xC0) == 0x80;
}

static inline int folded(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : (unsigned char)c;
}

static inline span span_of(const char *text)
{
    return (span){text, strlen(text)};
}

static inline span span_between(const char *start, const char *end)
{
    return (span){start, (size_t)(end - start)};
}

static inline int span_is(span text, const char *word)
{
    return text.length == strlen(word) && memcmp(text.start, word, text.length) == 0;
}

static inline int starts_with(span text, const char *start, size_t length)
{
    return text.length >= length && memcmp(text.start, start, length) == 0;
}

static inline const char *skip_spaces(const char *text)
{
    while (is_space(*text))
        text++;
    return text;
}

static inline span trimmed(span text)
{
    while (text.length && is_space(text.start[0]))
        text = (span){text.start + 1, text.length - 1};
    while (text.length && is_space(text.start[text.length - 1]))
        text.length--;
    return text;
}

/* The longest start of a text that fits in `size` bytes and cuts no character in two. */
static inline span shortened(span text, size_t size)
{
    if (text.length <= size)
        return text;
    while (size && is_continuation(text.start[size]))
        size--;
    return (span){text.start, size};
}

/* Takes the next word of a list that spaces separate. The word is empty at the end. */
static inline span next_word(const char **words)
{
    const char *start = skip_spaces(*words);
    *words = start + strcspn(start, " \t\n\r");
    return span_between(start, *words);
}

/* Whether a text, in any case, is among some lower-case words that spaces separate. */
static inline int is_one_of(span text, const char *words)
{
    for (span word = next_word(&words); word.length; word = next_word(&words)) {
        size_t same = 0;
        while (same < word.length && same < text.length &&
               folded(text.start[same]) == word.start[same])
            same++;
        if (same == word.length && same == text.length)
            return 1;
    }
    return 0;
}

#endif
