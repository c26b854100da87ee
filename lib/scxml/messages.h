/* Errors and warnings. They are collected, and delivered in the order of the file. */
#ifndef SCXML_MESSAGES_H
#define SCXML_MESSAGES_H

#include "loader.h"

/* Text from the file must go through QUOTE, QUOTE_SPAN or HINT, which shorten and escape it. */
void sli_scxml_error(loader *l, position at, const char *format, ...) SLI_PRINTF(3);
void sli_scxml_warn(loader *l, position at, const char *format, ...) SLI_PRINTF(3);
/* An error that gives the load another status than SLING_ERROR_CHART. */
void sli_scxml_fail(loader *l, sling_status status, position at, const char *format, ...)
    SLI_PRINTF(4);
/* Notes a place that the host is to be told of, if the load succeeds. */
void sli_scxml_add_place(loader *l, position at, sling_scxml_place place);
/* Passes the messages to the host, and returns the load's status. */
sling_status sli_scxml_deliver(loader *l);
/* Passes on an error of the load as a whole, at once and without taking memory. */
void sli_scxml_report_now(const loader *l, const char *text);

enum { QUOTE_SIZE = 320 };
const char *sli_scxml_quote(char buffer[QUOTE_SIZE], sli_span text);
const char *sli_scxml_hint(char buffer[QUOTE_SIZE], sli_span suggestion, const char *otherwise);
const char *sli_scxml_place(char buffer[QUOTE_SIZE], const loader *l, position at, position from);
#define QUOTE_SPAN(text) sli_scxml_quote((char[QUOTE_SIZE]){0}, text)
#define QUOTE(text) QUOTE_SPAN(sli_span_of(text))
/* `did you mean "suggestion"?`, or the other advice if there is none. */
#define HINT(suggestion, otherwise) sli_scxml_hint((char[QUOTE_SIZE]){0}, suggestion, otherwise)
/* `line:column`, after the file if that is not the one of the message at `from`. */
#define PLACE(l, at, from) sli_scxml_place((char[QUOTE_SIZE]){0}, l, at, from)

#endif
