/* Parts from files. */
#include "fixture.h"

#include <string.h>

#define DATA(rows) "<datamodel>" rows "</datamodel>"
#define PART(src, more) "<sling:part src='" src "' " more "/>"
#define IN(id, content) "<state id='" id "'>" content "</state>"
#define GUN(hand, values) \
    IN(hand,              \
       "<sling:part src='gun' prefix='" hand ".' sling:anim='" hand "_*'>" values "</sling:part>")

static const struct {
    const char *path, *xml;
} files[] = {
    {"gun", CHART_WITH("initial='Ready'", DATA("<data id='ammo' expr='SIZE'/><data id='SIZE' "
                                               "expr='2' "
                                               "sling:constant='true'/><data id='RELOAD' "
                                               "expr='5'/>") "<script>var shots = 0</script>"
                                                             "<transition event='drop' "
                                                             "target='Reload'/>"
                                                             "<state id='Reload'><onentry><send "
                                                             "event='loaded' id='t' "
                                                             "delayexpr='RELOAD'/>"
                                                             "</onentry><onexit><cancel "
                                                             "sendidexpr=\"'t'\"/></"
                                                             "onexit><transition "
                                                             "event='loaded' "
                                                             "cond=\"timeIn('Reload') >= RELOAD\" "
                                                             "target='Ready'><assign "
                                                             "location='ammo' "
                                                             "expr='SIZE'/></transition></state>"
                                                             "<state id='Ready' "
                                                             "sling:anim='aim'><transition "
                                                             "event='fire' cond='ammo'>"
                                                             "<script>ammo--; "
                                                             "shots++</script></transition>"
                                                             "<transition cond='!ammo and "
                                                             "In(Ready)' "
                                                             "target='Reload'/></state>")},
    {"a/outer", CHART(DATA("<data id='n' expr='1'/>") IN(
                    "O", "<sling:part src='../b/./inner' "
                         "prefix='I_' sling:anim='o*'><data id='m' expr='n + 1'/></sling:part>"))},
    {"b/inner", CHART(DATA("<data id='m' expr='0'/>") "<state id='S' sling:anim='s'><transition "
                                                      "event='go' cond=\"In('O')\" "
                                                      "target='End'><script>total = n * 10 + "
                                                      "m</script></transition></state>")},
    {"steps", CHART("<state id='One'><transition event='done.state.One' target='Two'/>"
                    "<final id='Inner'/></state><state id='Two'><transition event='go' "
                    "target='Last'/></state><final id='Last'/>")},
    {"field", CHART(DATA("<data id='vy' sling:field='float'/>") "<state/>")},
    {"starts", CHART("<initial><transition target='Y'/></initial><state id='X'/><state id='Y'/>")},
    {"primed", CHART("<datamodel><data id='n' expr='1'/></datamodel><initial>"
                     "<transition target='X'><script>n += 2</script></transition></initial>"
                     "<state id='X'/>")},
    {"wrong",
     CHART(DATA("<data id='K' expr='1' sling:constant='true'/><data id='n'/>") "\n<state "
                                                                               "id='A'><transition "
                                                                               "target='Ab'/"
                                                                               "><onexit><script>n "
                                                                               "= n + 1; K = n"
                                                                               "</script></"
                                                                               "onexit></state>")},
    {"broken", "<scxml>\n<state></scxml>"},
    {"ping", CHART(PART("pong", ""))},
    {"pong", CHART(PART("x/../ping", ""))},
    {"res://game/gun", CHART("<state id='A'/>")},
};

static text generated;

static sling_status read_part(const char *path, const void **bytes, size_t *size, void *context)
{
    (void)context;
    const char *xml = generated.start;
    for (size_t i = 0; i < COUNT(files); i++)
        xml = strcmp(path, files[i].path) == 0 ? files[i].xml : xml;
    if (!xml)
        return SLING_ERROR_FILE;
    *bytes = xml;
    *size = strlen(xml);
    return SLING_OK;
}

static void note_part(const char *path, void *context)
{
    (void)context;
    note("", path, "");
}

static const char *start_with_parts(const char *xml)
{
    f.options.read_part = read_part;
    return start(xml);
}

static double number(const char *name)
{
    ck_assert_msg(sling_find_variable(f.chart, name), "no variable %s", name);
    return sling_get_number(f.machine, sling_find_variable(f.chart, name));
}

#define TWO_GUNS                           \
    CHART("<parallel id='P'>" GUN("L", "") \
              GUN("R", "<data id='SIZE' expr='3'/><data id='RELOAD'>9</data>") "</parallel>")

TEST(each_copy_has_its_own_states_variables_and_delayed_sends)
{
    ck_assert_str_eq(start_with_parts(TWO_GUNS), "+P +L +L.Ready +R +R.Ready");
    ck_assert_str_eq(play("fire fire"), "-L.Ready +L.Reload");
    ck_assert(number("L.ammo") == 0 && number("R.ammo") == 1 && number("R.shots") == 2);
    ck_assert_str_eq(play("fire"), "-R.Ready +R.Reload");
    ck_assert_str_eq(play("@5"), "-L.Reload +L.Ready");
    ck_assert_str_eq(play("@4"), "-R.Reload +R.Ready");
    ck_assert(number("L.ammo") == 2 && number("R.ammo") == 3);
}

TEST(a_part_runs_alone_as_it_does_in_a_state)
{
    static const char steps[] = "fire fire @5 drop @1 drop @5";
    text alone = {0};
    start(files[0].xml);
    append(&alone, "%s", play(steps));
    start_with_parts(CHART(IN("Hand", PART("gun", ""))));
    ck_assert_str_eq(play(steps), alone.start);
    free_text(&alone);
}

TEST(each_copy_can_change_the_parts_tags)
{
    start_with_parts(TWO_GUNS);
    ck_assert_str_eq(sling_state_tag(f.chart, state_named("L.Ready").id, "anim"), "L_aim");
    ck_assert_str_eq(sling_state_tag(f.chart, state_named("R.Ready").id, "anim"), "R_aim");
    ck_assert_ptr_null(sling_state_tag(f.chart, state_named("R.Reload").id, "anim"));
    start_with_parts(CHART_WITH("xmlns:g='g'", PART("gun", "g:anim='fixed' g:other='x'")));
    ck_assert_str_eq(sling_active_tag(f.machine, "anim"), "fixed");
}

#define NESTED(values)                                                                             \
    CHART(                                                                                         \
        DATA("<data id='total'/>") "<sling:part src='a/outer' prefix='A.' sling:anim='*!'>" values \
                                   "</sling:part><state id='End'/>")

TEST(a_name_that_a_part_lacks_is_that_of_the_nearest_outer_file)
{
    ck_assert_str_eq(start_with_parts(NESTED("<data id='n' expr='4'/>")), "+A.O +A.I_S");
    ck_assert_str_eq(sling_active_tag(f.machine, "anim"), "os!");
    ck_assert_str_eq(play("go"), "-A.I_S -A.O +End");
    ck_assert(number("total") == 45);
}

TEST(the_outermost_value_wins)
{
    start_with_parts(NESTED("<data id='I_m' expr='7'/>"));
    ck_assert(number("A.I_m") == 7);
}

TEST(a_state_is_done_only_when_its_part_is)
{
    start_with_parts(CHART(IN("R", "<transition event='done.state.R' target='End'/>" PART(
                                       "steps", "prefix='R.'")) "<state id='End'/>"));
    ck_assert_uint_eq(sling_current(f.machine), state_named("R.Two").id);
    ck_assert_str_eq(play("go"), "-R.Two +R.Last -R.Last -R +End");
}

TEST(a_state_starts_as_its_first_part_does_unless_it_says_otherwise)
{
    ck_assert_str_eq(start_with_parts(CHART(IN("S", PART("starts", "")))), "+S +Y");
    ck_assert_str_eq(start(CHART("<state id='S' initial='X'>" PART("starts", "") "</state>")),
                     "+S +X");
    ck_assert_str_eq(start(CHART("<state id='Own'/>" PART("starts", ""))), "+Own");
}

TEST(the_content_of_a_parts_initial_runs_with_the_parts_names)
{
    ck_assert_str_eq(start_with_parts(CHART(IN("S", PART("primed", "prefix='P.'")))), "+S +P.X");
    ck_assert(number("P.n") == 3);
}

TEST(a_chart_and_its_parts_share_a_field_of_one_type)
{
    start_with_parts(CHART(DATA("<data id='vy' sling:field='float' expr='2'/>") PART("field", "")));
    ck_assert(number("vy") == 2);
}

static const struct {
    const char *xml;
    sling_status status;
    const char *messages;
} mistakes[] = {
    {CHART(PART("wrong", "prefix='Left.'") PART("wrong", "prefix='Right.'")), SLING_ERROR_CHART,
     "wrong:3:15: error: no state \"Ab\"; did you mean \"A\"?\n"
     "wrong:3:67: error: in <script>: \"Left.K\" is a constant; assign to a variable, or make it "
     "one\n"
     "wrong:3:67: error: in <script>: \"Right.K\" is a constant; assign to a variable, or make it "
     "one\n"},
    {CHART(PART("broken", "") "<state><transition target='A'/></state>"), SLING_ERROR_CHART,
     "broken:2:10: error: mismatched end tag, but the element at 2:1 is still open\n"},
    {CHART(PART("gone", "")), SLING_ERROR_FILE,
     "t:2:1: error: cannot read the part \"gone\": there is no such file\n"},
    {CHART(PART("ping", "")), SLING_ERROR_CHART,
     "pong:2:1: error: \"x/../ping\" would be a part of itself; remove this part\n"},
    {CHART(PART("./t", "")), SLING_ERROR_CHART,
     "t:2:1: error: \"./t\" would be a part of itself; remove this part\n"},
    {CHART("<state id='X'/>" PART("starts", "")), SLING_ERROR_CHART,
     "starts:2:44: error: the state at t:2:1 has the id \"X\" too; give each part its own "
     "prefix\n"},
    {CHART(DATA("<data id='vy' sling:field='int8'/>") PART("field", "")), SLING_ERROR_CHART,
     "field:2:12: error: the <data> at t:2:12 has the id \"vy\" too; give each part its own "
     "prefix\n"},
    {CHART(GUN("L", "\n<data id='RELOD' expr='1'/>")), SLING_ERROR_CHART,
     "t:3:1: error: the part has no <data> with the id \"RELOD\"; did you mean \"RELOAD\"?\n"},
    {CHART(DATA("<data id='own'/>") "<sling:part src='starts'>\n<data id='own'/></sling:part>"),
     SLING_ERROR_CHART,
     "t:3:1: error: the part has no <data> with the id \"own\"; add one to the part, or remove "
     "this\n"},
    {CHART(GUN("L", "\n<data id='ammo' expr='1'/><data id='ammo' expr='2'/>")), SLING_ERROR_CHART,
     "t:3:27: error: the <data> at 3:1 has the id \"ammo\" too; rename one\n"},
    {CHART(GUN("L", "\n<data id='ammo' sling:local='true'/>")), SLING_ERROR_CHART,
     "t:3:1: error: a <data> in <sling:part> gives only a value; the part says what kind it is\n"},
    {CHART(PART("gun", "prefix='2-'")), SLING_ERROR_CHART,
     "t:2:1: error: the prefix \"2-\" cannot begin a variable's name; write one such as "
     "\"Left.\"\n"},
    {CHART("<sling:part/>"), SLING_ERROR_CHART,
     "t:2:1: error: <sling:part> needs the attribute src\n"},
    {CHART("<part src='starts'/>"), SLING_ERROR_CHART,
     "t:2:1: error: SCXML has no element \"part\"; did you mean \"sling:part\"?\n"},
    {CHART(PART("C:\\gun", "")), SLING_ERROR_CHART,
     "t:2:1: error: the src \"C:\\gun\" must be a path from this file's folder, such as "
     "\"parts/gun.scxml\", of at most 1024 bytes\n"},
    {CHART("<parallel>" PART("steps", "") "</parallel>"), SLING_ERROR_CHART,
     "t:2:11: error: the part has a <final> at its top, which cannot be in a <parallel>; put the "
     "part in a <state>\n"},
};

LOOP_TEST(a_mistake_names_the_parts_file_and_line, COUNT(mistakes))
{
    f.options.read_part = read_part;
    const sling_status status = load(mistakes[_i].xml);
    ck_assert_str_eq(text_of(&f.messages), mistakes[_i].messages);
    ck_assert_int_eq(status, mistakes[_i].status);
}

static const struct {
    const char *name, *src, *path;
} paths[] = {
    {"res://game/a/t", "..\\gun", "res://game/gun"},
    {"res://t", "../gun", "res://../gun"},
    {"C:\\a\\t", "../../b//c", "C:\\../b/c"},
    {"../t", "../a", "../../a"},
    {"/t", "a/b/../c", "/a/c"},
};

LOOP_TEST(a_path_is_relative_to_the_file_and_is_noted_once_whatever_comes_of_it, COUNT(paths))
{
    text xml = {0};
    append(&xml, CHART(PART("%s", "prefix='A'") PART("%s", "prefix='B'")), paths[_i].src,
           paths[_i].src);
    f.options.read_part = read_part;
    f.options.note_part = note_part;
    f.builder = sling_builder_new(&f.chart_options);
    sling_scxml_load_buffer(f.builder, xml.start, xml.length, paths[_i].name, &f.options);
    ck_assert_str_eq(noted(), paths[_i].path);
    free_text(&xml);
}

static void note_place(const sling_scxml_place *place, void *context)
{
    (void)context;
    append(&f.history, "%s@%s#%u:%u ", place->name, place->file, (unsigned)place->part,
           (unsigned)place->line);
}

TEST(places_name_the_parts_file)
{
    f.options.read_part = read_part;
    f.options.locate = note_place;
    load(CHART("\n" IN("S", PART("starts", "prefix='S.'"))));
    ck_assert_str_eq(noted(), "S@t#0:3 S.X@starts#1:2 S.Y@starts#1:2 ");
}

TEST(a_load_from_a_file_reads_its_parts_and_one_from_a_buffer_does_not)
{
    ck_assert_int_eq(load(CHART(PART("Makefile", ""))), SLING_ERROR_FILE);
    ck_assert_ptr_nonnull(strstr(f.messages.start, "the program must set read_part"));
    ck_assert_int_eq(load_shipped("doc/examples/warrior/warrior.scxml"), SLING_OK);
    ck_assert_str_eq(text_of(&f.messages), "");
    start_loaded();
    ck_assert(number("Sword.SWING") == 400 && number("Axe.SWING") == 700);
}

/* Each is a part with ever longer paths, so that it never is a part of itself. */
static const struct {
    const char *piece;
    int count;
    const char *last, *message;
} expansions[] = {
    {"", 0, PART("d/p", ""), "nested at most 16 deep"},
    {PART("starts", ""), 10001, "", "at most 10000 copies"},
    {"<state/>", 40000, PART("d/p", ""), "at most 65535 states"},
    {"<!--%01000000d-->", 9, PART("d/p", ""), "64 MiB, counting each copy of a part"},
    {"", 0,
     "<state><state><state><state><state>" PART("d/p",
                                                "") "</state></state></state></state></state>",
     "at most 64 levels of nested states"},
};

LOOP_TEST(an_expansion_past_a_limit_gets_one_error, COUNT(expansions))
{
    append(&generated, "<scxml xmlns:sling='urn:stateling:1'>");
    for (int i = 0; i < expansions[_i].count; i++) {
        if (strchr(expansions[_i].piece, '%'))
            append(&generated, "<!--%01000000d-->", 0);
        else
            append(&generated, "%s", expansions[_i].piece);
    }
    append(&generated, "%s%s</scxml>", expansions[_i].last, expansions[_i].last);
    f.options.read_part = read_part;
    ck_assert_int_eq(load(generated.start), SLING_ERROR_LIMIT);
    free_text(&generated);
    ck_assert_msg(strstr(f.messages.start, expansions[_i].message) &&
                      !strchr(f.messages.start, '\n')[1],
                  "%.500s", f.messages.start);
}

TEST(memory_may_run_out_anywhere_in_a_file_with_parts)
{
    f.options.read_part = read_part;
    for (int padding = 0; padding < 4096; padding += 24) {
        text xml = {0};
        append(&xml,
               CHART("<state id='x' sling:anim='%0*d'/>" GUN("L", "<data id='SIZE'>1</data>")
                         PART("steps", "prefix='S.'")),
               padding, 0);
        sling_status status = SLING_ERROR_MEMORY;
        for (unsigned long nth = 1; status == SLING_ERROR_MEMORY; nth++) {
            unload();
            f.allocator.fail_at = 0;
            f.builder = sling_builder_new(&f.chart_options);
            allocator_fail(&f.allocator, nth);
            status = sling_scxml_load_buffer(f.builder, xml.start, xml.length, "t", &f.options);
        }
        ck_assert_int_eq(status, SLING_OK);
        free_text(&xml);
    }
}
