#include "spelling.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_NAME = 64, LETTERS_PER_EDIT = 3 };

static int alike(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Adding, dropping or changing a letter is one edit, and so is swapping two. Case is free. */
static size_t count_edits(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t edits[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t j = 0; j <= b_length; j++)
        edits[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        edits[i][0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            edits[i][j] = least(least(edits[i - 1][j], edits[i][j - 1]) + 1,
                                edits[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                edits[i][j] = least(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    }
    return edits[a_length][b_length];
}

void consider(suggestion *s, const char *name)
{
    if (!name)
        return;
    const size_t typed_length = strlen(s->typed);
    const size_t length = strlen(name);
    if (typed_length > LONGEST_NAME || length > LONGEST_NAME)
        return;
    const size_t edits = count_edits(s->typed, typed_length, name, length);
    if (edits <= typed_length / LETTERS_PER_EDIT && (!s->name || edits < s->edits)) {
        s->name = name;
        s->edits = edits;
    }
}
