/* Users' text in the page's JSON, and the page's questions. */
#ifndef DEBUG_JSON_H
#define DEBUG_JSON_H

#include <jansson.h>
#include <stdint.h>

/* Both escape control characters and invalid UTF-8, as the command does when it prints. */
char *new_printable(const char *text);
json_t *json_text(const char *text);
/* As json_text(), and frees `text`. */
json_t *json_taken_text(char *text);

/* The answer `{"error": text}`. It frees `text`. */
json_t *json_error(char *text);

/* The page counts milliseconds, and a recording microseconds. */
json_t *json_time(uint64_t microseconds);

/* A query is an object of texts. Where it lacks a name, these give NULL or `otherwise`. A number
 * that is negative, or no number, counts as 0. */
const char *query_text(const json_t *query, const char *name);
uint64_t query_number(const json_t *query, const char *name, uint64_t otherwise);
uint64_t query_time(const json_t *query, const char *name, uint64_t otherwise);

#endif
