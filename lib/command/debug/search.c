#include "search.h"
#include "../output.h"

#include <ctype.h>
#include <stdlib.h>

static int starts_with(const char *text, sli_span part)
{
    size_t i = 0;
    while (i < part.length &&
           tolower((unsigned char)text[i]) == tolower((unsigned char)part.start[i]))
        i++;
    return i == part.length;
}

int has_text(const char *text, sli_span part)
{
    do {
        if (starts_with(text, part))
            return 1;
    } while (*text++);
    return 0;
}

/* The longest character's name that is whole words of `text`, and its span there. */
static const char *find_name(const timeline *t, const char *text, sli_span *span)
{
    const char *found = NULL;
    for (const char *word = text; *(word += strspn(word, " ")); word += strcspn(word, " ")) {
        for (size_t i = 0; !t->file && i < t->characters.count; i++) {
            const sli_span name = sli_span_of(name_of_character(t, i)->text);
            if (name.length > span->length && starts_with(word, name) &&
                (!word[name.length] || word[name.length] == ' ')) {
                *span = (sli_span){word, name.length};
                found = name.start;
            }
        }
    }
    return found;
}

search begin_search(timeline *t, const char *text)
{
    if (!t->search || strcmp(t->search, text) != 0) {
        free(t->search);
        t->search = new_text("%s", text);
        t->search_number++;
    }
    sli_span name = {text, 0};
    search s = {.number = t->search_number, .name = find_name(t, text, &name)};
    for (text += strspn(text, " "); *text && s.word_count < MOST_WORDS; text += strspn(text, " ")) {
        const sli_span word = {text, strcspn(text, " ")};
        if (text < name.start || text >= name.start + name.length)
            s.words[s.word_count++] = word;
        text += word.length;
    }
    return s;
}

static uint32_t words_in(const search *s, phrase *p)
{
    if (p->search != s->number) {
        p->search = s->number;
        p->words = 0;
        for (uint32_t i = 0; i < s->word_count; i++)
            p->words |= (uint32_t)has_text(p->text, s->words[i]) << i;
    }
    return p->words;
}

int has_all_words(const search *s, phrase *const *phrases, size_t count)
{
    uint32_t found = 0;
    for (size_t i = 0; i < count; i++)
        found |= phrases[i] ? words_in(s, phrases[i]) : 0;
    return found == (UINT32_C(1) << s->word_count) - 1;
}
