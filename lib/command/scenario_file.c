#include "scenario_file.h"
#include "output.h"
#include "path.h"
#include "step.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK_SIZE = 4096 };

static const char *read_text(FILE *stream, char **text)
{
    size_t length = 0;
    for (size_t size = CHUNK_SIZE;; size *= 2) {
        *text = resize(*text, size + 1, 1);
        length += fread(*text + length, 1, size - length, stream);
        (*text)[length] = '\0';
        if (ferror(stream))
            return strerror(errno);
        if (strlen(*text) != length)
            return "it holds a null byte; save it as UTF-8, not UTF-16";
        if (length < size)
            return NULL;
    }
}

const char *open_scenario_file(scenario_file *file, const char *path)
{
    *file = (scenario_file){.path = path};
    FILE *stream = open_for_reading(path);
    if (!stream)
        return strerror(errno);
    const char *problem = read_text(stream, &file->text);
    fclose(stream);
    file->rest = file->text;
    return problem;
}

void close_scenario_file(scenario_file *file)
{
    free(file->text);
}

char *next_line(scenario_file *file)
{
    char *line = file->rest;
    if (!*line)
        return NULL;
    char *end = line + strcspn(line, "\r\n");
    file->rest = end + (*end == '\r');
    file->rest += *file->rest == '\n';
    *end = '\0';
    file->line_number++;
    return line;
}

static char *skip_spaces(char *text)
{
    while (space_size(text))
        text += space_size(text);
    return text;
}

/* Returns what follows the text in quotes that starts at `quote`. */
static char *skip_quoted(char *quote)
{
    char *at = quote + 1;
    while (*at && *at != *quote)
        at += *at == '\\' && at[1] ? 2 : 1;
    return *at ? at + 1 : at;
}

char *cut_expectation(char *rest)
{
    static const char keyword[] = "expect";
    rest = skip_spaces(rest);
    if (strncmp(rest, keyword, strlen(keyword)) != 0)
        return NULL;
    rest += strlen(keyword);
    if (*rest && !space_size(rest) && *rest != '(' && *rest != '!')
        return NULL;

    char *expression = skip_spaces(rest);
    char *end = expression;
    for (char *at = expression; *at && *at != '#'; at = skip_spaces(end))
        end = *at == '\'' || *at == '"' ? skip_quoted(at) : at + 1;
    *end = '\0';
    return expression;
}

int has_start_step(const scenario_file *file)
{
    scenario_file copy = {.text = new_text("%s", file->rest)};
    int is_found = 0;
    copy.rest = copy.text;
    for (char *line; !is_found && (line = next_line(&copy));)
        for (const char *word; !cut_expectation(line) && (word = next_word(&line));)
            is_found |= strcmp(word, START_STEP) == 0;
    close_scenario_file(&copy);
    return is_found;
}

/* Returns what follows `('state')` at `text`, or NULL if that is not there. */
static char *skip_argument(char *text, const char *state)
{
    text = skip_spaces(text);
    if (*text != '(')
        return NULL;
    char *quote = skip_spaces(text + 1);
    const size_t length = strlen(state);
    if ((*quote != '\'' && *quote != '"') || strncmp(quote + 1, state, length) != 0 ||
        quote[length + 1] != *quote)
        return NULL;
    text = skip_spaces(quote + length + 2);
    return *text == ')' ? text + 1 : NULL;
}

void assume_in_state(char *expression, const char *state)
{
    static const char truth[] = {'t', 'r', 'u', 'e'};
    for (char *at = expression; (at = strstr(at, "In")); at++) {
        const int starts_word = at == expression || !isalnum((unsigned char)at[-1]);
        const char *end = starts_word ? skip_argument(at + 2, state) : NULL;
        if (end) {
            memset(at, ' ', (size_t)(end - at));
            memcpy(at, truth, sizeof truth);
        }
    }
}
