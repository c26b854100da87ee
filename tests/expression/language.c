/* The language by example. `make check-node` compares many more scripts with Node. */
#include "variables/variables.h"

static const struct {
    const char *script, *said;
} examples[] = {
    {"say(1 + 2 * 3, (1 + 2) * 3, 7 - 2 - 1, 7 / 2, -7 % 3, 5.5 % 2)", "7 9 4 3.5 -1 1.5"},
    {"say(1 / 0, -1 / 0, 0 / 0, 1 % 0, 2 % Infinity, 1 / (-4 % 2), 1e-323 % 5e-324, 3e-323 % "
     "2e-323)",
     "Infinity -Infinity NaN NaN 2 -Infinity 0 1e-323"},
    {"say(0.1 + 0.2, 1e21, 1e20, 1e-7, .000001, 1.5E+3, 5.684341886080802e-14)",
     "0.30000000000000004 1e+21 100000000000000000000 1e-7 0.000001 1500 5.684341886080802e-14"},
    {"say(0xfF, 0b11, 0o17, 0x20000000000001001, 1e999999999)",
     "255 3 15 36893488147419110000 Infinity"},
    {"var x = 2; say(1 < x, 2 <= x, 3 > x, 1 >= x, 2 == x, x != 2, x === 2, x !== 2)",
     "true true true false true false true false"},
    {"say(1 == true, 1 === true, '1' == 1, '' == 0, undefined == 0, undefined == undefined, NaN == "
     "NaN)",
     "true false true true false true false"},
    {"say('a' < 'ab', 'b' <= 'a', '10' < '9', '10' < 9, 'a' != 'a', '\xF0\x9F\x98\x80' < "
     "'\xEF\xBD\x9E')",
     "true false true false false true"},
    {"say(+' 12 ', +'-1.5', +'1x', +'-0x1', +'-Infinity', +'', +'+', -true, +undefined)",
     "12 -1.5 NaN NaN -Infinity 0 NaN -1 NaN"},
    {"var n = 0; say(n && say('no'), n || 'b', !n, !'', !NaN, n ? 1 : n + 1 ? 2 : 3)",
     "0 b true true true 2"},
    {"var u, n = 0; say(u == null, u != null, null == u, n == null, 1 + n != null && null != '')",
     "true false true false true"},
    {"var a = 1, b = null; a = null; say(a == null, b == null, (a ? 1 : null) == null, !a)",
     "true true true true"},
    {"var n = 0 / 0; say(n == n, n != n, n < 1, n >= 1, n === n, 1 / 0 > 1e308, !n, n * 0)",
     "false true false false false true true NaN"},
    {"say(not 0 and 1, 0 or not (1 > 2))", "1 true"},
    {"var u; say(typeof 1, typeof 'a', typeof true, typeof u)", "number string boolean undefined"},
    {"say(Math.floor(-1.5), Math.ceil(1.2), Math.round(2.5), Math.round(-2.5), Math.trunc(-1.7), "
     "Math.round(0.49999999999999994), Math.floor(1e300), 1 / Math.ceil(-0.5))",
     "-2 2 3 -2 -1 0 1e+300 -Infinity"},
    {"say(Math.abs(-2), Math.sign(-3), Math.sign(0), Math.min(3, 1, 2), Math.max(1, NaN), "
     "1 / Math.max(-0, 0), Math.pow(2, 10), Math.fround(0.1), Math.fround(-1e39))",
     "2 -1 0 1 NaN Infinity 1024 0.10000000149011612 -Infinity"},
    {"say(Math.sqrt(2) === Math.SQRT2, Math.sqrt(9), Math.sqrt(-1), Math.sqrt(0), "
     "Math.sqrt(5e-324))",
     "true 3 NaN 0 2.2227587494850775e-162"},
    {"var a = 1, b = a++, c = ++a; a *= 4; a -= 2; a /= 2; a %= 3; a += 5; say(a--, b, c, --a)",
     "7 1 3 5"},
    {"var a, b; a = b = '5'; a++; say(a, b)", "6 5"},
    {"var x = 2; if (x == 1) say(1); else if (x == 2) { say(2); say(3) } else say(4)", "2 3"},
    {"if (0) if (1) say(1); else say(2)\n{ ; say(3,) }", "3"},
    {"var a = 1, b = 1 // one\r\na\n++b /* two\n*/ say(a\n+ b)", "3"},
    {"\xEF\xBB\xBFvar gr\xC3\xB6\xC3\x9F"
     "e\xC2\xA0= \"it's\", $_1 = '\\'\\\\'; say(gr\xC3\xB6\xC3\x9F"
     "e, $_1)",
     "it's '\\"},
    {"var t = 'a'; log(t + 1 == 'a1', '' + '' || 0, ('1' + 2) * 2, t + t < 'ab', t + undefined + "
     "true)",
     "true 0 24 true aundefinedtrue"},
    {"say(Math.random(), Math.random())", "0.8833108082136426 0.43152799704850997"},
    {"say(_event.name, In('Idle'))", "undefined false"},
};

LOOP_TEST(a_script_gives_what_ecmascript_gives, COUNT(examples))
{
    add_state((sling_state_def){.id = IDLE});
    state(IDLE)->enter = NULL;
    FUNCTION("say", say);
    FUNCTION("log", say, .flags = SLING_JOINS_TEXTS);
    sling_set_start_script(builder(), examples[_i].script);
    build();
    expect(sling_start(hero), examples[_i].said);
}

TEST(a_number_with_very_many_digits_is_rounded_by_all_of_them)
{
    static char source[2000] = "9007199254740993.";
    const size_t length = strlen("9007199254740993.");
    sling_value value;
    hero_states();
    start();
    memset(source + length, '0', 1000);
    ck_assert_int_eq(sling_evaluate(hero, source, &value, NULL, 0), SLING_OK);
    ck_assert_str_eq(text_of(&value), "9007199254740992");
    source[length + 1000] = '1';
    ck_assert_int_eq(sling_evaluate(hero, source, &value, NULL, 0), SLING_OK);
    ck_assert_str_eq(text_of(&value), "9007199254740994");
}
