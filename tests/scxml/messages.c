/* What the loader says of files that are wrong or doubtful, word for word. */
#include "fixture.h"

#include <string.h>

#define CONTENT(elements) CHART("<state><onentry>" elements "</onentry></state>")
#define TRANSITION(attributes) CHART("<state id='A'><transition " attributes "/></state>")
#define UNSUPPORTED " is not supported; "
#define UNDECLARED "; add a <data> with that id, or let the program bind it\n"

typedef struct load_case {
    const char *xml;
    const char *messages;
} load_case;

static void check_load(const load_case *expected, sling_status status)
{
    const sling_status found = load(expected->xml);
    ck_assert_str_eq(text_of(&f.messages), expected->messages);
    ck_assert_int_eq(found, status);
    f.chart = sling_build(f.builder);
    ck_assert_int_eq(f.chart != NULL, status == SLING_OK);
}

static const load_case mistakes[] = {
    {CHART("<state id='A'><transition target='Wlak'/></state><state id='Walk'/>"),
     "t:2:15: error: no state \"Wlak\"; did you mean \"Walk\"?\n"},
    {CHART("<state id='A'><transition target='walk'/></state><state id='Walk'/>"),
     "t:2:15: error: no state \"walk\"; did you mean \"Walk\"?\n"},
    {TRANSITION("target='Swim'"),
     "t:2:15: error: no state \"Swim\"; add it, or correct the name\n"},
    {CHART("<state id='A'><transition cond='In(Wlak)'/></state><state id='Walk'/>"),
     "t:2:36: error: no state \"Wlak\"; did you mean \"Walk\"?\n"},
    {CHART("<state id='A'/><final id='A'/>"),
     "t:2:16: error: the state at 2:1 has the id \"A\" too; rename one\n"},
    {CHART("<state id='a b'/>"),
     "t:2:1: error: the id \"a b\" must be one word; join its parts with _ or -\n"},
    {CHART(""), "t:1:1: error: the chart is empty; add a <state>\n"},
    {CHART("<stat/>"), "t:2:1: error: SCXML has no element \"stat\"; did you mean \"state\"?\n"},
    {CHART("<state><onenter/></state>"),
     "t:2:8: error: SCXML has no element \"onenter\"; did you mean \"onentry\"?\n"},
    {CHART("<state><layout/></state>"), "t:2:8: error: SCXML has no element \"layout\"; an "
                                        "editor's elements need a namespace of their own\n"},
    {CHART("<state><raise event='e'/></state>"),
     "t:2:8: error: <raise> cannot be in <state>; it belongs in <onentry>, <onexit>, <transition> "
     "or <if>\n"},
    {CHART("<parallel><final/></parallel>"),
     "t:2:11: error: <final> cannot be in <parallel>; it belongs in <scxml> or <state>\n"},
    {TRANSITION("taget='A'"),
     "t:2:15: error: <transition> has no attribute \"taget\"; did you mean \"target\"?\n"},
    {TRANSITION("guard='g'"),
     "t:2:15: error: <transition> has no attribute \"guard\"; did you mean \"cond\"?\n"},
    {TRANSITION("skip-exit='false'"),
     "t:2:15: error: <transition> has no attribute \"skip-exit\"; did you mean "
     "\"sling:skip-exit\"? It needs xmlns:sling=\"urn:stateling:1\"\n"},
    {TRANSITION("sling:aftr='1s'"), "t:2:15: error: <transition> has no attribute \"aftr\" in "
                                    "Stateling's namespace; did you mean \"sling:after\"?\n"},
    {CHART("<state x='1'/>"), "t:2:1: error: <state> has no attribute \"x\"; remove it, or give it "
                              "a namespace of your own\n"},
    {CHART("<state><sling:hold/></state>"),
     "t:2:8: error: Stateling's namespace has no element \"hold\", only \"part\"\n"},
    {CHART("<state xmlns:s='urn:stateling:2' s:hold='1s'/>"),
     "t:2:1: error: \"hold\" is in the namespace \"urn:stateling:2\"; it should be "
     "\"urn:stateling:1\"\n"},
    {CHART("<state xmlns:s='http://www.w3.org/2005/07/scxml' id='A' s:id='B'/>"),
     "t:2:1: error: id is given twice; remove one\n"},
    {CHART("<state id='A' initial='B'><state/></state><state id='B'/>"),
     "t:2:1: error: the initial state \"B\" is not inside \"A\"; name a state that is\n"},
    {CHART("<state><initial/><state/></state>"),
     "t:2:8: error: <initial> needs a <transition target=\"...\"/>\n"},
    {CHART("<state><initial><transition/></initial><state/></state>"),
     "t:2:17: error: the <transition> of <initial> needs a target\n"},
    {CHART("<state><initial><transition event='e' target='A'/><transition/></initial><state "
           "id='A'/></state>"),
     "t:2:17: error: the <transition> of <initial> cannot have event; remove it\n"
     "t:2:51: error: <initial> may have only one <transition>; remove the others\n"},
    {CHART("<state initial='A'><initial><transition target='B'/></initial><state id='A'/><state "
           "id='B'/></state>"),
     "t:2:20: error: <initial> and the attribute initial disagree; remove one\n"},
    {CHART("<initial><transition target='A'><log/></transition></initial><state id='A'/>"),
     "t:2:33: error: the <initial> of <scxml> cannot have content; move it to an <onentry>\n"},
    {CHART("<state id='A'><history/></state>"),
     "t:2:15: error: \"A\" has no states for this <history> to remember; add some\n"},
    {CHART("<state><history type='Deep'><transition target='A'/></history><state id='A'/></state>"),
     "t:2:8: error: type on <history> cannot be \"Deep\"; it is \"deep\" or \"shallow\"\n"},
    {CHART("<state id='P'><history><transition target='P'/></history><state/></state>"),
     "t:2:24: error: the default \"P\" is not inside \"P\"; name a state that is\n"},
    {CHART("<state><history id='H'><transition target='H'/></history><state/></state>"),
     "t:2:24: error: the default \"H\" is a history of the same state; name a real state\n"},
    {CHART("<state id='A'><transition target='A B'/></state><state id='B'/>"),
     "t:2:15: error: target names both \"A\" and \"B\", which are not in different regions of a "
     "<parallel>; keep one\n"},
    {CHART("<parallel id='P'><transition target='P A'/><state id='A'/></parallel>"),
     "t:2:18: error: target names both \"P\" and \"A\", which are not in different regions of a "
     "<parallel>; keep one\n"},
    {CHART("<parallel id='P'><transition target='A P'/><state id='A'/></parallel>"),
     "t:2:18: error: target names both \"A\" and \"P\", which are not in different regions of a "
     "<parallel>; keep one\n"},
    {TRANSITION("event='hit*'"), "t:2:15: error: the event \"hit*\" has a * that is neither alone "
                                 "nor after a last dot, as in \"hit.*\"\n"},
    {TRANSITION("event='e' type='local'"), "t:2:15: error: type on <transition> cannot be "
                                           "\"local\"; it is \"internal\" or \"external\"\n"},
    {TRANSITION("cond='missing'"),
     "t:2:15: error: no guard \"missing\"; the program must bind that name\n"},
    {CONTENT("<script>missing()</script>"),
     "t:2:17: error: no action \"missing\"; the program must bind that name\n"},
    {CHART("<state sling:update='missing'/>"),
     "t:2:1: error: no update callback \"missing\"; the program must bind that name\n"},
    {CHART("<state sling:update='a b'/>"),
     "t:2:1: error: the update callback \"a b\" must be one word; join its parts with _ or -\n"},
    {TRANSITION("cond='a and'"), "t:2:38: error: in cond: it ends too early; add a value\n"},
    {TRANSITION("cond='In(\"A)'"), "t:2:36: error: in cond: \"\"A)\" is not closed; end the text "
                                   "with the same quote, on its line\n"},
    {TRANSITION("cond='In()'"),
     "t:2:36: error: in cond: expected a state's name in quotes, but found \")\"\n"},
    {CONTENT("<script>jump</script>"), "t:2:25: error: no variable \"jump\"" UNDECLARED},
    {CHART("<state><transition><send/></transition></state>"),
     "t:2:20: error: <send> needs the attribute event\n"},
    {CONTENT("<raise/>"), "t:2:17: error: <raise> needs the attribute event\n"},
    {CONTENT("<raise event='a b'/>"),
     "t:2:17: error: the event \"a b\" must be one word; join its parts with _ or -\n"},
    {CONTENT("<raise event='a.*'/>"),
     "t:2:17: error: the event \"a.*\" has a *, which only a transition may use\n"},
    {CONTENT("<cancel/>"), "t:2:17: error: <cancel> needs the attribute sendid\n"},
    {CONTENT("<if/>"), "t:2:17: error: <if> needs a cond\n"},
    {CONTENT("<if cond='a'><else/><elseif cond='b'/></if>"),
     "t:2:37: error: <elseif> follows an <else>, which must be the last branch\n"},
    {CONTENT("<send event='e' delay='soon'/>"),
     "t:2:17: error: delay \"soon\" is not a time; write one such as \"250ms\" or \"1.5s\"\n"},
    {CONTENT("<send event='e' delay='-1s'/>"),
     "t:2:17: error: delay \"-1s\" is not a time; write one such as \"250ms\" or \"1.5s\"\n"},
    {CONTENT("<send event='e' delay='1,5s'/>"),
     "t:2:17: error: delay \"1,5s\" is not a time; write one such as \"250ms\" or \"1.5s\"\n"},
    {CONTENT("<send event='e' delay='1s' delayexpr='\"1s\"'/>"),
     "t:2:17: error: <send> has both delay and delayexpr; remove one\n"},
    {CONTENT("<send event='e' delay='1s' target='#_internal'/>"),
     "t:2:17: error: a <send> to \"#_internal\" cannot have a delay; remove one\n"},
    {CONTENT("<send event='e' id='i' sling:buffer='1s'/>"),
     "t:2:17: error: a <send> with sling:buffer cannot have a delay, id or target\n"},
    {TRANSITION("sling:after='1s' sling:until='1s'"),
     "t:2:15: error: this transition never applies; sling:until must be at least a tick later than "
     "sling:after\n"},
    {TRANSITION("event='e' sling:until='1x'"),
     "t:2:15: error: sling:until \"1x\" is not a time; write one such as \"250ms\" or \"1.5s\"\n"},
    {TRANSITION("sling:defer='true' target='A'"),
     "t:2:15: error: sling:defer needs an event to keep\n"
     "t:2:15: error: sling:defer only keeps the event; remove the target and the content\n"},
    {CHART_WITH("sling:poll='true'", "<state id='A'/>"),
     "t:1:1: error: sling:poll on <scxml> cannot be \"true\"; it is \"once\" or \"always\"\n"},
    {TRANSITION("event='e' sling:force='yes'"),
     "t:2:15: error: sling:force on <transition> cannot be \"yes\"; it is \"true\" or \"false\"\n"},
    {TRANSITION("event='e' sling:skip-exit='true'"),
     "t:2:15: error: sling:skip-exit says how to leave, so it needs a target\n"},
    {TRANSITION("event='e' sling:scope='least'"),
     "t:2:15: error: sling:scope says how to leave, so it needs a target\n"},
    {TRANSITION("event='e' target='A' sling:skip-exit='true'"),
     "t:2:15: error: sling:skip-exit cannot apply from \"A\" to \"A\": it needs two different "
     "states\n"},
    {CHART(
         "<transition event='e' target='B' sling:skip-exit='true'/><state><state id='B'/></state>"),
     "t:2:1: error: sling:skip-exit cannot apply from <scxml> to \"B\": the two are not "
     "siblings\n"},
    {CHART("<parallel><state id='A'><transition event='e' target='B' "
           "sling:skip-exit='true'/></state><state id='B'/></parallel>"),
     "t:2:25: error: sling:skip-exit cannot apply from \"A\" to \"B\": regions of a <parallel> do "
     "not take turns\n"},
    {CHART("<parallel><state id='A'><transition event='e' target='A B' "
           "sling:skip-exit='true'/></state><state id='B'/></parallel>"),
     "t:2:25: error: sling:skip-exit cannot apply from \"A\" to \"A\": it needs one target, which "
     "is not a history\n"},
    {TRANSITION("target='a&#x9B;&#x7F;%s'"),
     "t:2:15: error: no state \"a\\xc2\\x9b\\x7f%s\"; add it, or correct the name\n"},
};

LOOP_TEST(a_mistake_is_named_and_placed, COUNT(mistakes))
{
    check_load(&mistakes[_i], SLING_ERROR_CHART);
}

static const load_case scripting[] = {
    {CONTENT("<foreach array='a' item='i'><raise/></foreach>"),
     "t:2:17: error: <foreach>" UNSUPPORTED "loop in an action: <script>name()</script>\n"},
    {CHART("<state><invoke src='other.scxml'/></state>"),
     "t:2:8: error: <invoke>" UNSUPPORTED
     "start the work in an action of <onentry>, and end it in one of <onexit>\n"},
    {CONTENT("<send event='e' targetexpr='t' typeexpr='t' idlocation='i'/>"),
     "t:2:17: error: targetexpr on <send>" UNSUPPORTED "use target\n"
     "t:2:17: error: typeexpr on <send>" UNSUPPORTED "leave it out\n"
     "t:2:17: error: idlocation on <send>" UNSUPPORTED "use id\n"},
    {CONTENT("<script src='a.js'/>"),
     "t:2:17: error: src on <script>" UNSUPPORTED "put the statements in the <script> itself\n"},
    {TRANSITION("cond='null > 1'"), "t:2:33: error: in cond: \"null\"" UNSUPPORTED
                                    "test with == null or != null, and elsewhere use undefined\n"},
    {CHART("<datamodel><data id='hero'/></datamodel><state id='A'><transition "
           "cond='hero.alive'/></state>"),
     "t:2:73: error: \"hero.alive\"" UNSUPPORTED
     "there are no objects, so give each value a <data> of its own\n"},
    {CONTENT("<send event='e' target='#_child' type='http'/>"),
     "t:2:17: error: the <send> type \"http\" is not supported; leave it out, or use "
     "\"http://www.w3.org/TR/scxml/#SCXMLEventProcessor\"\n"
     "t:2:17: error: the <send> target \"#_child\" is not supported; leave it out, or use "
     "\"#_internal\" or \"#_parent\"\n"},
};

LOOP_TEST(what_is_beyond_the_subset_is_refused_by_name, COUNT(scripting))
{
    check_load(&scripting[_i], SLING_ERROR_CHART);
}

static const load_case doubts[] = {
    {CHART("<state id='P'><history id='H'><transition type='external'/></history><state/></state>"),
     "t:2:15: warning: the history \"H\" has no default, so at first it goes where \"P\" starts; "
     "add a <transition target=\"...\"/>\n"},
    {CHART("<state id='P'><history id='H'/><state/></state>"),
     "t:2:15: warning: the history \"H\" has no default, so at first it goes where \"P\" starts; "
     "add a <transition target=\"...\"/>\n"},
    {CONTENT("<send event='e' delay='3'/>"),
     "t:2:17: warning: delay \"3\" has no unit, and is read as milliseconds; add ms or s\n"},
    {CHART("<parallel initial='A'><state id='A'/></parallel>"),
     "t:2:1: warning: initial has no effect on a <parallel>, whose regions all start; set it on "
     "the regions\n"},
    {CHART("<parallel><initial/><state/></parallel>"),
     "t:2:11: warning: initial has no effect on a <parallel>, whose regions all start; set it on "
     "the regions\n"},
    {CHART("<state> to do &amp; more</state>"), "t:2:9: warning: the text \"to do\" in <state> has "
                                                "no effect; remove it or make it a comment\n"},
    {TRANSITION("event='a,b'"),
     "t:2:15: warning: \"a,b\" is read as one event's name; only spaces separate events\n"},
    {TRANSITION("event='done.state.A'"), "t:2:15: warning: no state raises \"done.state.A\"; a "
                                         "state is done when it enters a <final> child\n"},
    {CHART("<state id='Load'><transition event='done.state.Laod'/><final/></state>"),
     "t:2:18: warning: no state raises \"done.state.Laod\"; did you mean \"done.state.Load\"?\n"},
    {CONTENT("<send event='e' id='fuse' delay='1s'/><cancel sendid='fuze'/>"),
     "t:2:55: warning: no <send> has the id \"fuze\", so nothing is cancelled; did you mean "
     "\"fuse\"?\n"},
};

LOOP_TEST(a_doubtful_file_loads_with_a_warning, COUNT(doubts))
{
    check_load(&doubts[_i], SLING_OK);
}

static const load_case broken_files[] = {
    {"", "t:1:1: error: the file has no <scxml> element\n"},
    {"<scxml>\x1B[0m</scxml>", "t:1:8: error: bad XML: not well-formed (invalid token); remove the "
                               "invisible control character here\n"},
    {"<html/>",
     "t:1:1: error: this is not SCXML: the outermost element is \"html\", not \"scxml\"\n"},
    {"<scxml xmlns='http://www.w3.org/2005/07/SCXML'/>",
     "t:1:1: error: \"scxml\" is in the namespace \"http://www.w3.org/2005/07/SCXML\"; it should "
     "be \"http://www.w3.org/2005/07/scxml\"\n"},
    {"<scxml>\n<state>\n</scxml>",
     "t:3:3: error: mismatched end tag, but the element at 2:1 is still open\n"},
    {"<scxml>\n<state>", "t:2:8: error: the file ends, but the element at 2:1 is still open\n"},
    {"<scxml><state sling:hold='1s'/></scxml>",
     "t:1:8: error: bad XML: unbound prefix; declare it on <scxml>, as in "
     "xmlns:sling=\"urn:stateling:1\"\n"},
    {"<scxml><transition cond='a && b'/></scxml>",
     "t:1:29: error: bad XML: not well-formed (invalid token); write & as &amp;, or in a cond use "
     "\"and\"\n"},
    {"<scxml><transition cond='a < b'/></scxml>",
     "t:1:28: error: bad XML: not well-formed (invalid token); look for a missing quote or > "
     "before this, or write < as &lt;\n"},
    {"<scxml name='&nbsp;'/>",
     "t:1:1: error: bad XML: undefined entity; write the character itself, or & as &amp;\n"},
    {"<scxml><!-- a -- b --></scxml>",
     "t:1:17: error: bad XML: not well-formed (invalid token); a comment cannot contain --\n"},
    {"<scxml name=\xE2\x80\x9C"
     "a\xE2\x80\x9D/>",
     "t:1:13: error: bad XML: not well-formed (invalid token); look for a missing or curly quote, "
     "or a stray character\n"},
    {"<scxml><state/></scxml><scxml/>", "t:1:24: error: bad XML: junk after document element\n"},
    {"\n<?xml version='1.0'?><scxml/>",
     "t:2:1: error: bad XML: XML or text declaration not at start of entity; <?xml ...?> must come "
     "first, so remove all that is before it\n"},
    {"{\"id\": 1}",
     "t:1:1: error: this is not SCXML: it starts with \"{\"id\":\", not with an XML tag; "
     "remove that text, or export the chart as SCXML\n"},
    {"<!DOCTYPE scxml SYSTEM 'a.dtd'><scxml><state/>&e;</scxml>",
     "t:1:47: error: bad XML: undefined entity; write the character itself, or & as &amp;\n"},
    {"<!DOCTYPE scxml [<!ENTITY a 'x'><!ENTITY b '&a;&a;'>]><scxml/>",
     "t:1:44: error: the entity \"b\" uses another entity; write its text out\n"},
    {"<scxml>\r\n<state initial='x'>\r\n\t<assign/><transition evnt='\xC3\xA9' "
     "target='y'/><history/>\r\n</state><state id='z' initial='w'/></scxml>",
     "t:2:1: error: no state \"x\"; add it, or correct the name\n"
     "t:3:2: error: <assign> cannot be in <state>; it belongs in <onentry>, <onexit>, "
     "<transition> or <if>\n"
     "t:3:11: error: <transition> has no attribute \"evnt\"; did you mean \"event\"?\n"
     "t:3:11: error: no state \"y\"; add it, or correct the name\n"
     "t:3:44: error: \"state#1\" has no states for this <history> to remember; add some\n"
     "t:4:9: error: no state \"w\"; add it, or correct the name\n"},
};

LOOP_TEST(a_broken_file_is_explained, COUNT(broken_files))
{
    check_load(&broken_files[_i], SLING_ERROR_CHART);
}

static void do_nothing(const sling_batch *batch)
{
    (void)batch;
}

TEST(the_hosts_names_are_suggested_too)
{
    const sling_scxml_binding bindings[] = {{"tired", .guard = note_guard},
                                            {"rest", .action = note_action},
                                            {"drift", .batch = do_nothing},
                                            {"Idle", .state = 1},
                                            {"jump", .event = 1}};
    BIND(bindings);
    f.options.resolve = NULL;
    check_load(
        &(load_case){
            CHART("<state id='Idel' sling:update='drfit' sling:update1='rst'>\n"
                  "<transition event='jmup other' cond='tried'>\n"
                  "<script>Rest()</script></transition></state>"),
            "t:1:1: warning: the program has an id for the state \"Idle\", which is not here; did "
            "you mean \"Idel\"?\n"
            "t:2:1: error: no update callback \"drfit\"; did you mean \"drift\"?\n"
            "t:2:1: error: no update callback \"rst\"; did you mean \"rest\"?\n"
            "t:3:1: error: no guard \"tried\"; did you mean \"tired\"?\n"
            "t:3:1: warning: the program has no id for the event \"jmup\"; did you mean \"jump\"?\n"
            "t:4:1: error: no action \"Rest\"; did you mean \"rest\"?\n"},
        SLING_ERROR_CHART);
}

static const char *const misspellings[] = {"Wlak", "walk", "Wak", "Wallk", "Welk"};

LOOP_TEST(a_name_is_suggested_among_thousands, COUNT(misspellings))
{
    text xml = {0};
    append(&xml, "<scxml initial='%s Unheard'><state id='Walk'/><state id='%0100d'/>",
           misspellings[_i], 0);
    for (int i = 0; i < 2000; i++)
        append(&xml, "<state id='s%d'/>", i);
    append(&xml, "</scxml>");
    ck_assert_int_eq(load(xml.start), SLING_ERROR_CHART);
    ck_assert_ptr_nonnull(strstr(f.messages.start, "; did you mean \"Walk\"?\n"));
    ck_assert_ptr_nonnull(strstr(f.messages.start, "\"Unheard\"; add it"));
    free_text(&xml);
}

TEST(a_long_quotation_is_cut_between_characters)
{
    text xml = {0};
    text expected = {0};
    append(&xml, "<scxml initial='%063d\xC3\xA9'><state/></scxml>", 0);
    append(&expected, "t:1:1: error: no state \"%063d...\"; add it, or correct the name\n", 0);
    check_load(&(load_case){xml.start, expected.start}, SLING_ERROR_CHART);
    free_text(&xml);
    free_text(&expected);
}
