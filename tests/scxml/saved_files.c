/* Files as people and editors save them load like clean ones. */
#include "fixture.h"

#include <string.h>

#define SCXML "'http://www.w3.org/2005/07/scxml'"
#define STATES "<state id='A'><transition event='go' target='B'/></state><state id='B'/>"
#define BODY "<scxml>" STATES "</scxml>"

static const char *const equivalents[] = {
    BODY,
    "\xEF\xBB\xBF" BODY,
    "\xEF\xBB\xBF<?xml version='1.0' encoding='utf-8'?>" BODY,
    "<?xml version=\"1.0\"?>\r\n<scxml>\r\n" STATES "\r\n</scxml>\r\n\x1A",
    "<?xml version='1.1'\n encoding='US-ASCII' standalone='no' ?>" BODY,
    "<?xml version='1.0' encoding='Shift_JIS'?>" BODY,
    "<?xml-stylesheet href='a.xsl'?><!-- c -->" BODY "<!-- c -->",
    "<!DOCTYPE scxml SYSTEM 'never-read.dtd'>" BODY,
    "<!DOCTYPE scxml [<!ENTITY b 'B'><!ENTITY c '&amp;&#38;#38;'>]>"
    "<scxml><state id='A'><transition event='go' target='&b;'/></state><state id='&#66;'/></scxml>",
    "<scxml xmlns=" SCXML " version='0.9' profile='ecmascript' initialstate='A'>" STATES "</scxml>",
    "<scxml name='n' datamodel='python' binding='late' exmode='lax'>" STATES "</scxml>",
    "<s:scxml xmlns:s=" SCXML "><layout><s:state id='No'/></layout>"
    "<s:state s:id='A'><transition event='go' target='B'/></s:state><s:state id='B'/></s:scxml>",
    "<scxml xmlns=" SCXML " xmlns:qt='http://www.qt.io/2015/02/scxml-ext' qt:editorversion='4'>"
    "<qt:editorinfo a='1'>text<state id='No'><assign/></state></qt:editorinfo>"
    "<state id='A' qt:id='No' xml:lang='en'><qt:state id='No'/>"
    "<transition type='external' event='go' target='B' "
    "cond=''><qt:editorinfo/></transition></state>"
    "<state id=' B ' initial=''><onentry/></state></scxml>",
    "<scxml><datamodel><data id='x' expr='1 + 1'/><data id='x' src='never-read.json'/>"
    "<data>text<state id='No'/><any/></data></datamodel>" STATES "</scxml>",
};

LOOP_TEST(these_files_are_all_the_same_chart, COUNT(equivalents))
{
    ck_assert_str_eq(start(equivalents[_i]), "+A");
    ck_assert_uint_eq(sling_chart_states(f.chart, NULL, 0), 2);
    ck_assert_str_eq(play("go"), "-A +B");
}

TEST(a_long_comment_is_skipped)
{
    text xml = {0};
    append(&xml, "<scxml><!--%900000s-->" STATES "</scxml>", "<state/>");
    ck_assert_str_eq(start(xml.start), "+A");
    free_text(&xml);
}

TEST(ids_may_be_any_word)
{
    ck_assert_str_eq(
        start(CHART_WITH("initial='initial'",
                         "<state id='state'/><state id='initial'>"
                         "<history id='h'><transition target='1.a-\xC3\x9F'/></history>"
                         "<state id='1.a-\xC3\x9F'/></state>")),
        "+initial +1.a-\xC3\x9F");
}

TEST(a_history_without_a_default_goes_where_its_parent_starts)
{
    ck_assert_int_eq(
        load(CHART("<state id='P' initial='H'><history id='H'/><state id='A'/></state>")),
        SLING_OK);
    ck_assert_str_eq(start_loaded(), "+P +A");
}

TEST(a_history_without_a_default_takes_the_first_child_if_its_parent_starts_in_a_history)
{
    ck_assert_int_eq(load(CHART_WITH("initial='Bare'",
                                     "<state id='P' initial='H'><history id='Bare'/>"
                                     "<history id='H'><transition target='B'/></history><state "
                                     "id='A'/><state id='B'/></state>")),
                     SLING_OK);
    ck_assert_str_eq(start_loaded(), "+P +A");
}

TEST(a_history_without_a_default_starts_every_region)
{
    ck_assert_int_eq(load(CHART_WITH("initial='H'", "<parallel id='P'><history id='H' type='deep'/>"
                                                    "<state id='A'/><state id='B'/></parallel>")),
                     SLING_OK);
    ck_assert_str_eq(start_loaded(), "+P +A +B");
}

#define NAMED(name) "<scxml><state id='" name "'/></scxml>"
#define DECLARING(encoding) "<?xml version='1.0' encoding='" encoding "'?>"

static const struct {
    const char *bytes, *history;
} narrow_files[] = {
    {DECLARING("ISO-8859-1") NAMED("\xC9t\xE9"), "+\xC3\x89t\xC3\xA9"},
    {DECLARING("latin1") NAMED("\xC9t\xE9"), "+\xC3\x89t\xC3\xA9"},
    {DECLARING("Windows-1252") NAMED("\x8Cil\x80"), "+\xC5\x92il\xE2\x82\xAC"},
};

LOOP_TEST(names_come_out_in_utf8, COUNT(narrow_files))
{
    ck_assert_str_eq(start(narrow_files[_i].bytes), narrow_files[_i].history);
}

#define NOT_UTF8 ": error: this is not UTF-8; save the file as UTF-8\n"
#define NOT_AS(encoding)                                                                          \
    ": error: the file cannot be read as \"" encoding "\", which it declares; save it as UTF-8, " \
    "and declare encoding=\"UTF-8\"\n"

static const struct {
    const char *bytes, *message;
} undecodable_files[] = {
    {NAMED("\xC5\xDC\xB2\xBD"), "t:1:19" NOT_UTF8}, /* GBK */
    {NAMED("\x91\x96\x82\xE9"), "t:1:19" NOT_UTF8}, /* Shift-JIS */
    {"\xEF\xBB\xBF" NAMED("\xE9t"), "t:1:19" NOT_UTF8},
    {"<scxml>\r\n\r<!-- \x93 --><state/></scxml>", "t:3:6" NOT_UTF8},
    {DECLARING("UTF-8") NAMED("\xF6"), "t:1:57" NOT_UTF8},
    {DECLARING("EUC-KR") NAMED("\xC3\xA9"), "t:1:58" NOT_AS("EUC-KR")},
    {DECLARING("utf-16") NAMED("a"), "t:1:31" NOT_AS("utf-16")},
    {"\xEF\xBB\xBF" DECLARING("ISO-8859-1") NAMED("\xC3\xA9"), "t:1:1" NOT_AS("ISO-8859-1")},
};

LOOP_TEST(an_encoding_is_never_guessed, COUNT(undecodable_files))
{
    ck_assert_int_eq(load(undecodable_files[_i].bytes), SLING_ERROR_CHART);
    ck_assert_str_eq(text_of(&f.messages), undecodable_files[_i].message);
}

typedef struct wide_form {
    size_t width;
    int big_endian;
    int has_mark;
} wide_form;

typedef struct wide_file {
    wide_form form;
    unsigned char bytes[512];
    size_t size;
} wide_file;

static void put_unit(wide_file *file, uint32_t unit)
{
    const size_t width = file->form.width;
    for (size_t i = 0; i < width; i++)
        file->bytes[file->size++] =
            (unsigned char)(unit >> 8 * (file->form.big_endian ? width - 1 - i : i));
}

static void put_ascii(wide_file *file, const char *ascii)
{
    for (; *ascii; ascii++)
        put_unit(file, (unsigned char)*ascii);
}

static wide_file begin_wide_file(wide_form form)
{
    wide_file file = {.form = form};
    if (form.has_mark)
        put_unit(&file, 0xFEFF);
    return file;
}

static const wide_form utf16[] = {{2, 0, 1}, {2, 1, 1}, {2, 0, 0}, {2, 1, 0}};

LOOP_TEST(utf16_loads, COUNT(utf16))
{
    wide_file file = begin_wide_file(utf16[_i]);
    put_ascii(&file, DECLARING("UTF-16") "\r\n<scxml><state id='");
    put_unit(&file, 0x9F8D);
    put_unit(&file, 0xD83D);
    put_unit(&file, 0xDC09);
    put_ascii(&file, "'/></scxml>");
    ck_assert_int_eq(load_bytes(file.bytes, file.size), SLING_OK);
    ck_assert_str_eq(start_loaded(), "+\xE9\xBE\x8D\xF0\x9F\x90\x89");

    file.bytes[file.size] = 'x';
    ck_assert_int_eq(load_bytes(file.bytes, file.size + 1), SLING_ERROR_CHART);
}

LOOP_TEST(a_mistake_in_utf16_has_its_column, COUNT(utf16))
{
    wide_file file = begin_wide_file(utf16[_i]);
    put_ascii(&file, "<scxml><state><transition cond='1 &lt; *'/><onexit><script>\n 1 &lt; *"
                     "</script></onexit></state></scxml>");
    ck_assert_int_eq(load_bytes(file.bytes, file.size), SLING_ERROR_CHART);
    ck_assert_msg(strstr(f.messages.start, "t:1:40: ") && strstr(f.messages.start, "t:2:9: "), "%s",
                  f.messages.start);
}

static const wide_form not_utf8[] = {{4, 0, 1}, {4, 1, 1}, {4, 0, 0}, {4, 1, 0}, {2, 0, 1}};

LOOP_TEST(a_wide_file_that_expat_cannot_read_is_to_be_saved_as_utf8, COUNT(not_utf8))
{
    wide_file file = begin_wide_file(not_utf8[_i]);
    put_ascii(&file, DECLARING("UTF-8") NAMED("a"));
    ck_assert_int_eq(load_bytes(file.bytes, file.size), SLING_ERROR_CHART);
    ck_assert_msg(strstr(f.messages.start, "save the file as UTF-8"), "%s", f.messages.start);
}

/* The column depends on expat's version. */
TEST(half_a_surrogate_pair_is_an_error_in_its_line)
{
    wide_file file = {.form = {2, 0, 0}};
    put_ascii(&file, "<scxml>\n<state id='");
    put_unit(&file, 0xD83D);
    put_ascii(&file, "'/></scxml>");
    ck_assert_int_eq(load_bytes(file.bytes, file.size), SLING_ERROR_CHART);
    ck_assert_int_eq(strncmp(text_of(&f.messages), "t:2:", 4), 0);
    ck_assert_msg(strstr(f.messages.start, "error: bad XML"), "%s", f.messages.start);
}
