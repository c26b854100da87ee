#include "random_document.h"

static void write_condition(const condition *cond, text *xml)
{
    const char *negation = cond->is_negated ? "!" : "";
    if (cond->kind == TEST_GUARD)
        append(xml, " cond='%sg%d'", negation, cond->subject);
    else if (cond->kind == TEST_IN)
        append(xml, " cond='%sIn(s%d)'", negation, cond->subject);
}

static void write_statement(const statement *s, text *xml)
{
    switch (s->does) {
    case LOG:
        append(xml, "<log label='%s'/>", s->name);
        break;
    case CALL:
        append(xml, "<script>%s()</script>", s->name);
        break;
    case RAISE:
        append(xml, "<raise event='%s'/>", s->name);
        break;
    case SEND_INTERNAL:
        append(xml, "<send event='%s' target='#_internal'/>", s->name);
        break;
    case SEND:
        append(xml, "<send event='%s' delay='%ums'", s->name, (unsigned)s->delay);
        if (s->send_id)
            append(xml, " id='i%u'", (unsigned)s->send_id);
        append(xml, "/>");
        break;
    case CANCEL:
        append(xml, "<cancel sendid='i%u'/>", (unsigned)s->send_id);
        break;
    }
}

static void write_block(const block *content, text *xml)
{
    for (const statement *s = content->statements; s < content->statements + content->count; s++) {
        if (s->only_if.kind == NO_TEST) {
            write_statement(s, xml);
            continue;
        }
        append(xml, "<if");
        write_condition(&s->only_if, xml);
        append(xml, ">");
        write_statement(s, xml);
        append(xml, "</if>");
    }
}

static void write_handler(const char *tag, const block *content, text *xml)
{
    if (!content->count)
        return;
    append(xml, "<%s>", tag);
    write_block(content, xml);
    append(xml, "</%s>", tag);
}

static void write_targets(const char *attribute, const transition *t, text *xml)
{
    if (!t->target_count)
        return;
    append(xml, " %s='s%d", attribute, t->targets[0]);
    for (size_t i = 1; i < t->target_count; i++)
        append(xml, " s%d", t->targets[i]);
    append(xml, "'");
}

static void write_transition(const transition *t, text *xml)
{
    append(xml, "<transition%s", t->is_internal ? " type='internal'" : "");
    if (t->descriptor_count)
        append(xml, " event='%s %s'", t->descriptors[0], t->descriptors[1]);
    write_condition(&t->cond, xml);
    write_targets("target", t, xml);
    append(xml, ">");
    write_block(&t->content, xml);
    append(xml, "</transition>");
}

static void write_node(const node *nodes, int number, text *xml)
{
    static const char *const tags[] = {"scxml", "state", "parallel", "final", "history", "history"};
    const node *self = &nodes[number];
    append(xml, "\n<%s %s='%s'%s", tags[self->kind], number ? "id" : "name", self->id,
           self->kind == DEEP ? " type='deep'" : "");
    if (self->form == BY_ATTRIBUTE)
        write_targets("initial", &self->initial, xml);
    append(xml, ">%s", self->form == BY_ELEMENT ? "<initial>" : "");
    if (self->form == BY_ELEMENT || is_history(self))
        write_transition(&self->initial, xml);
    append(xml, "%s", self->form == BY_ELEMENT ? "</initial>" : "");
    for (size_t i = 0; i < COUNT(self->onentry); i++) {
        write_handler("onentry", &self->onentry[i], xml);
        write_handler("onexit", &self->onexit[i], xml);
    }
    for (size_t i = 0; i < self->transition_count; i++)
        write_transition(&self->transitions[i], xml);
    for (int child = number + 1; child < self->end; child = nodes[child].end)
        write_node(nodes, child, xml);
    append(xml, "</%s>", tags[self->kind]);
}

void write_document(const document *source, text *xml)
{
    write_node(source->nodes, 0, xml);
}
