/* Takes what expat finds in a file, and keeps time and memory in proportion to the file's size. */
#include "xml.h"
#include "grammar.h"
#include "reader.h"

#define PREDEFINED_ENTITIES "amp lt gt quot apos"

enum { SPARE_BYTES = 1 << 20 }; /* that entities and defaults may add, besides doubling a file */

static void stop(reader *r)
{
    r->stopped = 1;
    XML_StopParser(r->parser, XML_FALSE);
}

static void refuse_size(reader *r, const char *what, int most)
{
    sli_scxml_fail(r->l, SLING_ERROR_LIMIT, here(r), "a file may have at most %d %s", most, what);
    stop(r);
}

static int may_take(reader *r, size_t bytes)
{
    if (!r->stopped && bytes > r->allowance)
        sli_scxml_fail(r->l, SLING_ERROR_LIMIT, here(r),
                       "entities or attribute defaults more than double the file; write them out");
    if (r->stopped || bytes > r->allowance || out_of_memory(r->l)) {
        stop(r);
        return 0;
    }
    r->allowance -= bytes;
    return 1;
}

/* No more than the tag takes in a file that writes it out. */
static size_t tag_size(const XML_Char **attributes)
{
    size_t size = strlen("<a>");
    for (; attributes[0]; attributes += 2) {
        const char *separator = strrchr(attributes[0], SEPARATOR);
        size += strlen(" =''") + strlen(separator ? separator + 1 : attributes[0]) +
                strlen(attributes[1]);
    }
    return size;
}

/* Whether a text refers to an entity other than XML's own and the `known` ones. */
static int has_other_entity(sli_span text, const sli_names *known)
{
    for (const char *start; (start = memchr(text.start, '&', text.length)) != NULL;) {
        text = sli_span_after(text, (size_t)(start + 1 - text.start));
        const sli_span name = part_before(text, ';');
        if (name.length < text.length && *name.start != '#' &&
            !sli_is_among(name, PREDEFINED_ENTITIES) && !sli_names_get(known, name))
            return 1;
        text = sli_span_after(text, name.length);
    }
    return 0;
}

static void XMLCALL on_markup(void *context, const XML_Char *start, int length)
{
    reader *r = context;
    if (r->is_taking_tag)
        sli_list_append(&r->l->scratch, &r->tag, start, (size_t)length, 1);
}

/* Expat does not tell where a value lies in its tag. And in a file with an external DTD, it drops
 * an undefined entity from a value without a word. The tag as it is written shows both. */
static void take_tag(reader *r, element *owner)
{
    r->tag.count = 0;
    r->is_taking_tag = 1;
    XML_DefaultCurrent(r->parser);
    r->is_taking_tag = 0;
    if (!r->tag.count)
        return;
    owner->tag = sli_arena_copy_text(&r->l->scratch, r->tag.items, r->tag.count);
    if (*(const char *)r->tag.items == '<' &&
        has_other_entity((sli_span){r->tag.items, r->tag.count}, &r->entities))
        sli_scxml_report_entity(r, owner->at);
}

static void XMLCALL on_start(void *context, const XML_Char *tag, const XML_Char **attributes)
{
    reader *r = context;
    if (!may_take(r, tag_size(attributes)))
        return;
    if (r->depth == SLING_SCXML_MAX_NESTING) {
        refuse_size(r, "levels of nested elements", SLING_SCXML_MAX_NESTING);
        return;
    }
    element *added = sli_scxml_open_element(r, tag, attributes)->self;
    if (!added)
        return;
    added->state_level += is_state_kind(added->kind);
    if (added->state_level > SLING_MAX_DEPTH)
        refuse_size(r, "levels of nested states", SLING_MAX_DEPTH);
    else if (is_state_kind(added->kind) && ++r->l->state_count > SLING_MAX_STATES)
        refuse_size(r, "states", SLING_MAX_STATES);
    else if (attributes[0])
        take_tag(r, added);
}

static int holds_text(element_kind kind)
{
    return kind == ELEMENT_SCRIPT || kind == ELEMENT_CUSTOM || holds_value(kind);
}

static void XMLCALL on_end(void *context, const XML_Char *tag)
{
    reader *r = context;
    (void)tag;
    if (r->stopped)
        return;
    element *closed = r->open[r->depth--].self;
    if (closed && holds_text(closed->kind) && r->text.count) {
        closed->text = sli_arena_copy_text(&r->l->scratch, r->text.items, r->text.count);
        r->text.count = 0;
    }
}

static void XMLCALL on_text(void *context, const XML_Char *start, int length)
{
    reader *r = context;
    const sli_span text = {start, (size_t)length};
    open_element *in = &r->open[r->depth];
    if (!may_take(r, text.length) || !in->self)
        return;
    if (holds_text(in->self->kind)) {
        const text_piece piece = {in->self->pieces, r->text.count, here(r)};
        if (in->self->kind == ELEMENT_SCRIPT && *start != '\n')
            in->self->pieces = sli_arena_copy(&r->l->scratch, &piece, sizeof piece);
        sli_list_append(&r->l->scratch, &r->text, text.start, text.length, 1);
    } else if (!in->has_stray_text && sli_trimmed(text).length) {
        position at = here(r);
        at.column += (uint32_t)(sli_trimmed(text).start - text.start);
        sli_scxml_warn(r->l, at,
                       "the text %s in <%s> has no effect; remove it or make it a comment",
                       QUOTE_SPAN(sli_trimmed(text)), sli_scxml_element_name(in->self->kind));
        in->has_stray_text = 1;
    }
}

/* Each use of a prefix costs the whole length of its namespace. */
static void XMLCALL on_namespace(void *context, const XML_Char *prefix, const XML_Char *uri)
{
    reader *r = context;
    (void)prefix;
    if (uri && strlen(uri) > LONGEST_NAME && !r->stopped)
        refuse_size(r, "bytes in the name of a namespace", LONGEST_NAME);
}

static int XMLCALL on_external_entity(XML_Parser parser, const XML_Char *open_entities,
                                      const XML_Char *base, const XML_Char *system_id,
                                      const XML_Char *public_id)
{
    reader *r = XML_GetUserData(parser);
    (void)open_entities;
    (void)base;
    (void)public_id;
    sli_scxml_error(r->l, here(r), "the external entity %s is never read; put its text in the file",
                    QUOTE(system_id));
    return XML_STATUS_OK;
}

static void XMLCALL on_undefined_entity(void *context, const XML_Char *name, int is_parameter)
{
    (void)name;
    if (!is_parameter)
        sli_scxml_report_entity(context, here(context));
}

/* Entities within entities can grow without bound, and overflow the stack of some expats. */
static void XMLCALL on_entity(void *context, const XML_Char *name, int is_parameter,
                              const XML_Char *value, int length, const XML_Char *base,
                              const XML_Char *system_id, const XML_Char *public_id,
                              const XML_Char *notation)
{
    reader *r = context;
    (void)is_parameter;
    (void)base;
    (void)system_id;
    (void)public_id;
    (void)notation;
    char *kept = sli_arena_copy_text(&r->l->scratch, name, strlen(name));
    if (!sli_names_get(&r->entities, sli_span_of(name)))
        sli_names_put(&r->l->scratch, &r->entities, (sli_span){kept, strlen(name)}, kept);
    if (value && !r->stopped &&
        has_other_entity((sli_span){value, (size_t)length}, &(sli_names){0})) {
        sli_scxml_error(r->l, here(r), "the entity %s uses another entity; write its text out",
                        QUOTE(name));
        stop(r);
    }
}

static void set_handlers(reader *r)
{
    XML_SetUserData(r->parser, r);
    XML_SetXmlDeclHandler(r->parser, sli_scxml_on_declaration);
    XML_SetUnknownEncodingHandler(r->parser, sli_scxml_on_encoding, r);
    XML_SetElementHandler(r->parser, on_start, on_end);
    XML_SetCharacterDataHandler(r->parser, on_text);
    XML_SetDefaultHandlerExpand(r->parser, on_markup);
    XML_SetStartNamespaceDeclHandler(r->parser, on_namespace);
    XML_SetEntityDeclHandler(r->parser, on_entity);
    XML_SetSkippedEntityHandler(r->parser, on_undefined_entity);
    XML_SetExternalEntityRefHandler(r->parser, on_external_entity);
}

element *sli_scxml_parse(loader *l, const scope *of, sli_span bytes)
{
    const size_t open_size = (SLING_SCXML_MAX_NESTING + 1) * sizeof(open_element);
    if (!l->open_elements)
        l->open_elements = sli_arena_take(&l->scratch, open_size, 1);
    if (!l->open_elements)
        return NULL;
    /* Expat's allocator hooks take no context, so without a global they cannot reach ours. */
    reader r = {.l = l,
                .scope = of,
                .parser = XML_ParserCreateNS(NULL, SEPARATOR),
                .bytes = bytes,
                .open = memset(l->open_elements, 0, open_size),
                .allowance = (2 * bytes.length) + SPARE_BYTES};
    if (!r.parser) {
        l->scratch.failed = 1;
        return NULL;
    }
    set_handlers(&r);
    /* In one piece, because expat scans a long comment again for each piece that it spans. */
    XML_Parse(r.parser, bytes.start, (int)bytes.length, XML_TRUE);
    const int is_whole = !r.stopped && sli_scxml_check_syntax(&r);
    XML_ParserFree(r.parser);
    return is_whole ? r.root : NULL;
}
