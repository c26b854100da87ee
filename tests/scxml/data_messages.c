/* What the loader says of expressions, and where it points. */
#include "fixture.h"

#include <string.h>

/* The body starts on line 3. */
#define WITH_DATA(body)                                                                      \
    CHART("<datamodel><data id='hp' expr='3'/><data id='K' expr='1' sling:constant='true'/>" \
          "<data id='word' expr=\"'2s'\"/></datamodel>\n" body)
/* What follows these starts in column 1 of line 4. */
#define COND(text) WITH_DATA("<state id='A'><transition event='e'\ncond=\"" text "\"/></state>")
#define ENTRY(content) WITH_DATA("<state id='A'><onentry>\n" content "</onentry></state>")
#define USED(data) CHART("<script>x++</script><state/><datamodel>\n" data "</datamodel>")

static const struct {
    const char *xml, *start;
} cases[] = {
    {COND("1 &lt; 2 &amp;&amp; hq > 0"), "t:4:27: error: no variable \"hq\"; did you mean \"hp\"?"},
    {COND(" '\xC3\xA9' ==\r\n  hp +* 2"), "t:5:7: error: in cond: expected a value"},
    {COND("hp++ > 1"), "t:4:7: error: in cond: a condition cannot change \"hp\""},
    {COND("hp > 1 and In('B')"), "t:4:21: error: no state \"B\""},
    {COND("Math.sin(hp)"), "t:4:7: error: calling \"Math.sin\" is not supported"},
    {COND("hp == True"), "t:4:13: error: \"True\" is not supported; write true"},
    {COND("_name == 'a'"), "t:4:7: error: \"_name\" is not supported"},
    {COND("hp()"), "t:4:7: error: calling \"hp\" is not supported; it is a <data>"},
    {ENTRY("<send event='e' namelist='hp'/>\n<if cond='_event.data.hp.max'/>"),
     "t:5:1: error: \"hp.max\" is a member of a field"},
    {COND("abs(hp)"), "t:4:7: error: no function \"abs\"; did you mean \"Math.abs\"?"},
    {ENTRY("<script>sling.raise('e')</script>"),
     "t:4:9: error: in <script>: in a file, use <raise>"},
    {COND("near(1)"), "t:4:7: error: no function \"near\""},
    {COND("sling.log(0)"), "t:4:7: error: calling \"sling.log\" is not supported"},
    {COND("word + 1 > 2"), "t:4:7: warning: \"word\" starts as a text"},
    {COND("hp-K"), "t:3:15: warning: \"hp-K\" is read as the name of a guard"},
    {ENTRY("<script>hp = 1<!-- c --><![CDATA[ < 2\n  K = 2]]></script>"),
     "t:5:3: error: in <script>: \"K\" is a constant"},
    {ENTRY("<assign location='K' expr='1'/>"), "t:4:19: error: in location: \"K\" is a constant"},
    {ENTRY("<assign location='hp; x()' expr='1'/>"), "t:4:23: error: in location: expected"},
    {ENTRY("<assign location='hp + 1' expr='1'/>"), "t:4:19: error: in location: only a variable"},
    {ENTRY("<assign location='hp' expr='1); x(2'/>"), "t:4:30: error: in expr: expected"},
    {ENTRY("<assign location='hp' expr=\"'a' + 1\"/>"), "t:4:33: error: in expr: joining texts"},
    {ENTRY("<assign location='hp'/>"), "t:4:1: error: <assign> needs the attribute expr"},
    {ENTRY("<send event='e' namelist='hp  hq'/>"), "t:4:31: error: no variable \"hq\""},
    {ENTRY("<send event='e' eventexpr='word'/>"), "t:4:1: error: <send> has both event and"},
    {ENTRY("<send event='e' namelist='hp'><content/></send>"), "t:4:1: error: a <content> is all"},
    {ENTRY("<send event='e' target='#_parent'/>"), "t:4:1: error: nothing takes events for"},
    {WITH_DATA("<state sling:hold='word'/>"),
     "t:3:20: error: an expression here gives milliseconds"},
    {WITH_DATA("<state><transition event='error.execution'/></state>"),
     "t:3:8: warning: Stateling raises no error events"},
    {WITH_DATA("<state><transition cond='_event.data'/></state>"),
     "t:3:8: warning: _event is undefined here"},
    {WITH_DATA("<state><transition target='B'/></state><state id='B'><onentry>\n"
               "<assign location='hp' expr='_event.name'/></onentry></state>"),
     "t:4:1: warning: _event is undefined here when the transition on line 3"},
    {USED("<data id='x' expr='[1]'/>"), "t:3:20: error: in expr: \"[\" is not supported"},
    {USED("<data id='x' expr=\"1 + 'a'\"/>"), "t:3:22: error: in expr: joining texts"},
    {USED("<data id='x'/><data id='K' expr='x' sling:constant='true'/>"),
     "t:3:34: error: in expr: a constant's value can use only constants"},
    {USED("<data id='x'>{}</data>"), "t:3:1: error: objects, arrays and null in <data>"},
    {USED("<data id='x'><a/></data>"), "t:3:1: error: XML in <data> is not supported"},
    {USED("<data id='x' expr='1'>2</data>"), "t:3:1: error: <data> has both expr and content"},
    {USED("<data id='x' src='a.json'/>"), "t:3:1: error: src on <data> is not supported"},
    {USED("<data id='x'/><data id='x'/>"), "t:3:15: error: the <data> at 3:1 has the id \"x\" too"},
    {CHART_WITH("datamodel='lua'", "<script>var x</script><state/>"),
     "t:1:1: warning: the datamodel \"lua\" is not supported"},
};

LOOP_TEST(a_fault_in_an_expression_is_named_at_its_own_column, COUNT(cases))
{
    const int is_error = strstr(cases[_i].start, ": error: ") != NULL;
    ck_assert_int_eq(load(cases[_i].xml), is_error ? SLING_ERROR_CHART : SLING_OK);
    const char *found = text_of(&f.messages);
    ck_assert_msg(strstr(found, cases[_i].start) == found && !strchr(found, '\n')[1], "%s", found);
}

TEST(every_mistake_that_only_compiling_shows_is_reported)
{
    text content = {0};
    text xml = {0};
    for (int i = 0; i < 100; i++)
        append(&content, "<script>K = 1</script><script>hp = 1</script>\n");
    append(&xml, ENTRY("%s"), content.start);
    load(xml.start);
    ck_assert(strstr(text_of(&f.messages), "t:4:9: ") && strstr(text_of(&f.messages), "t:103:9: "));
    free_text(&content);
    free_text(&xml);
}

TEST(memory_may_run_out_anywhere_in_a_file_with_data)
{
    static const char xml[] =
        ENTRY("<script>var v = In('A') ? hp : K; act()</script><if cond='g and v'>"
              "<send eventexpr='word' id='i' namelist='v'/><cancel sendidexpr='word'/></if>");
    sling_status status = SLING_ERROR_MEMORY;
    for (unsigned long nth = 1; status == SLING_ERROR_MEMORY; nth++) {
        unload();
        f.builder = sling_builder_new(&f.chart_options);
        allocator_fail(&f.allocator, nth);
        status = sling_scxml_load_buffer(f.builder, xml, sizeof xml, "t", &f.options);
    }
    ck_assert_int_eq(status, SLING_OK);
}
