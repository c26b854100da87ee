/* One file as expat reads it. xml.c takes expat's calls and keeps the limits, elements.c makes the
 * tree, encoding.c decodes, and syntax.c explains bad XML. */
#ifndef SCXML_READER_H
#define SCXML_READER_H

#include "messages.h"

#include <expat.h>

enum { SEPARATOR = '\n' }; /* between a namespace and a local name, which cannot have one */

typedef struct open_element {
    element *self; /* NULL if it is skipped */
    element *last_child;
    position at;
    int has_stray_text;
    int is_refused; /* it or an ancestor is skipped because of an error */
} open_element;

typedef struct reader {
    loader *l;
    const scope *scope;
    XML_Parser parser;
    sli_span bytes;
    const char *encoding; /* that the file declares, unless that is UTF-8 */
    sli_names entities;   /* a set: those that the file defines */
    element *root;
    size_t allowance; /* bytes that the tree may still take in */
    sli_list text;    /* char: of the open element, if it holds text */
    sli_list tag;     /* char: the last start tag, as it is written */
    int is_taking_tag;
    int stopped;
    int root_is_qualified;
    size_t depth;
    open_element *open; /* by depth; [0] stands for the document */
} reader;

static inline int has_utf8_mark(const reader *r)
{
    return sli_starts_with(r->bytes, "\xEF\xBB\xBF");
}

static inline int has_utf16_mark(const reader *r)
{
    return sli_starts_with(r->bytes, "\xFF\xFE") || sli_starts_with(r->bytes, "\xFE\xFF");
}

static inline position here(const reader *r)
{
    const uint32_t line = (uint32_t)XML_GetCurrentLineNumber(r->parser);
    const uint32_t before = (uint32_t)XML_GetCurrentColumnNumber(r->parser);
    /* Expat gives a byte order mark a column. */
    const int follows_mark = line == 1 && before && (has_utf8_mark(r) || has_utf16_mark(r));
    return (position){line, before + !follows_mark, r->scope->file};
}

/* Opens an element one level deeper, and adds it to the tree unless it is to be skipped. */
open_element *sli_scxml_open_element(reader *r, const XML_Char *tag, const XML_Char **attributes);

int XMLCALL sli_scxml_on_encoding(void *context, const XML_Char *name, XML_Encoding *encoding);
void XMLCALL sli_scxml_on_declaration(void *context, const XML_Char *version, const XML_Char *name,
                                      int is_standalone);

/* Call when expat has ended by itself. Reports what is wrong, and returns whether nothing is. */
int sli_scxml_check_syntax(reader *r);
void sli_scxml_report_entity(reader *r, position at);

#endif
