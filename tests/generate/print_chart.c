/* Usage: print_chart SEED STATES
 * Prints a random SCXML chart. Functions that give a value only read, except for do_roll(). */
#include "../support/random.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_STATES = 1000, DEEPEST = 4, EVENTS = 5 };
typedef enum kind { PLAIN, PARALLEL, FINAL, HISTORY } kind;

static test_random dice;
static struct {
    kind kind;
    unsigned parent, depth, child_count;
} states[MOST_STATES + 1]; /* 0 is the root */
static unsigned state_count;

/* Each chart lacks some features, because the generator has short cuts for such charts. */
static struct {
    unsigned regions, history, timers, holds, polls, sends, calls;
} percent;

static unsigned below(unsigned bound)
{
    return random_below(&dice, bound);
}

static int chance(unsigned in_hundred)
{
    return random_chance(&dice, in_hundred);
}

#define PRINT_ONE_OF(...)                                          \
    do {                                                           \
        static const char *const texts[] = {__VA_ARGS__};          \
        fputs(texts[below(sizeof texts / sizeof *texts)], stdout); \
    } while (0)

static void grow_tree(void)
{
    for (unsigned state = 1; state <= state_count; state++) {
        unsigned parent = below(state);
        while (states[parent].kind >= FINAL || states[parent].depth == DEEPEST)
            parent = states[parent].parent;
        const int has_sibling = states[parent].child_count++ > 0;
        states[state].parent = parent;
        states[state].depth = states[parent].depth + 1;
        if (parent && has_sibling && chance(percent.history))
            states[state].kind = HISTORY;
        else if (has_sibling && states[parent].kind == PLAIN && chance(parent ? 15 : 3))
            states[state].kind = FINAL;
        else if (chance(percent.regions))
            states[state].kind = PARALLEL;
    }
}

static void print_test(void)
{
    if (chance(percent.calls))
        printf("ask(%u)", below(9));
    else if (chance(15))
        printf("In('s1') == (count %% 3 == %u)", below(3));
    else
        PRINT_ONE_OF("hp == 2", "speed > 2.5", "grounded", "count % 4 == 1", "mood == 'calm'",
                     "luck > 0.8", "hp > speed + 1", "armed");
}

static void print_condition(int has_event)
{
    printf(" cond=\"");
    print_test();
    if (has_event && chance(20)) {
        PRINT_ONE_OF(" || _event.data.power > 1", " || _event.name == 'e1'",
                     " || ask(_event.data.power)"); /* fails without a payload */
    } else if (chance(has_event ? 20 : 70)) {
        printf(" and ");
        print_test();
    }
    printf("\"");
}

static void print_content(void)
{
    for (unsigned left = below(3); left > 0; left--) {
        if (!chance(percent.sends)) {
            printf("<script>");
            if (chance(percent.calls))
                printf("act(%u, count)", below(100));
            else
                PRINT_ONE_OF("count++", "hp = (hp + 1) % 4", "speed = speed / 2 + luck",
                             "grounded = !grounded", "luck = Math.random()", "say(mood)",
                             "mood = count % 2 ? 'calm' : 'wild'", "hp = do_roll(hp); count += hp",
                             "if (ask(1)) whoosh(); else count = 0", "act(0, _event.data.power)",
                             "whoosh(); hp = 0; whoosh()", "act(2, In('s2'))", "say(_event.name)");
            printf("</script>");
        } else if (chance(30)) {
            printf("<raise event=\"e%u\"/>", below(EVENTS));
        } else if (chance(10)) {
            printf("<cancel sendid=\"soon\"/>");
        } else {
            printf("<send event=\"e%u\" ", below(EVENTS));
            PRINT_ONE_OF("id=\"soon\" delay=\"7ms\"/>", "s:buffer=\"20ms\"/>",
                         "delayexpr=\"hp * hp + 1\"/>",
                         "delay=\"30ms\"><param name=\"power\" expr=\"hp\"/></send>");
        }
    }
}

static void print_time(const char *attribute, unsigned least)
{
    printf(chance(20) ? " s:%s=\"%u + count %% 5\"" : " s:%s=\"%ums\"", attribute,
           least + below(8));
}

static void print_trigger(unsigned source)
{
    if (chance(percent.polls)) {
        print_condition(0);
        return;
    }
    const int is_timer = chance(percent.timers);
    if (!is_timer && states[source].child_count && chance(20))
        printf(" event=\"done.state.s%u\"", source);
    else if (!is_timer && chance(8))
        PRINT_ONE_OF(" event=\"*\"", " event=\"e0 e1\"", " event=\"e2.low\"");
    else if (!is_timer)
        printf(" event=\"e%u\"", below(EVENTS));
    const int has_after = is_timer || chance(percent.timers);
    if (has_after)
        print_time("after", is_timer ? 8 : 1);
    if (!is_timer && chance(percent.timers))
        print_time("until", has_after ? 9 : 1);
    if (chance(30))
        print_condition(!is_timer);
}

static void print_transition(unsigned source)
{
    printf("<transition");
    print_trigger(source);
    if (chance(10))
        printf(" s:first=\"true\"");
    if (chance(85)) {
        unsigned target = 1 + below(state_count);
        for (unsigned tries = below(2) * state_count;
             tries > 0 && states[target].parent != states[source].parent; tries--)
            target = 1 + below(state_count);
        printf(" target=\"s%u\"", target);
        if (source && target != source && states[target].parent == states[source].parent &&
            states[target].kind != HISTORY && states[states[source].parent].kind == PLAIN &&
            chance(10))
            printf(" s:skip-exit=\"true\"");
        else if (chance(40))
            PRINT_ONE_OF(" type=\"internal\"", " s:scope=\"least\"", " s:scope=\"reenter\"",
                         " s:force=\"true\"", " s:blend=\"100ms\"");
    }
    printf(">");
    print_content();
    printf("</transition>\n");
}

static void print_history(unsigned state)
{
    unsigned first = 1;
    while (states[first].parent != states[state].parent)
        first++;
    printf("<history id=\"s%u\"", state);
    PRINT_ONE_OF("", " type=\"deep\"", " s:resume=\"true\"", " type=\"deep\" s:resume=\"true\"");
    printf("><transition target=\"s%u\">", first);
    print_content();
    printf("</transition></history>\n");
}

static void print_children(unsigned parent);

static void print_state(unsigned state)
{
    static const char *const elements[] = {"state", "parallel", "final"};
    const int is_final = states[state].kind == FINAL;
    printf("<%s id=\"s%u\"", elements[states[state].kind], state);
    if (!is_final && chance(40))
        PRINT_ONE_OF(" s:update=\"walk\"", " s:update=\"look\"", " s:update=\"walk\"",
                     " s:update1=\"look\"");
    if (!is_final && chance(percent.holds))
        print_time("hold", 5);
    if (!is_final && chance(percent.holds / 3))
        printf(" s:hold-until-ready=\"true\"");
    printf(">\n");
    if (!is_final && chance(8))
        printf("<datamodel><data id=\"own%u\" expr=\"count\" s:local=\"true\"/></datamodel>\n"
               "<onexit><script>act(1, own%u)</script></onexit>\n",
               state, state);
    printf("<onentry>");
    print_content();
    printf("</onentry>\n<onexit>");
    print_content();
    printf("</onexit>\n");
    if (!is_final && chance(percent.sends / 2))
        printf("<transition event=\"e%u\" s:defer=\"true\"/>\n", below(EVENTS));
    for (unsigned left = is_final ? 0 : 1 + below(4); left > 0; left--)
        print_transition(state);
    print_children(state);
    printf("</%s>\n", elements[states[state].kind]);
}

static void print_children(unsigned parent)
{
    for (unsigned state = parent + 1; state <= state_count; state++) {
        if (states[state].parent == parent && states[state].kind == HISTORY)
            print_history(state);
        else if (states[state].parent == parent)
            print_state(state);
    }
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    dice.state = strtoul(argv[1], NULL, 10) * 0x9E3779B97F4A7C15U;
    state_count = (unsigned)strtoul(argv[2], NULL, 10);
    if (state_count < 1 || state_count > MOST_STATES)
        return 2;
    percent.regions = chance(60) ? 35 : 0;
    percent.history = chance(50) ? 25 : 0;
    percent.timers = chance(75) ? 25 : 0;
    percent.holds = chance(35) ? 25 : 0;
    percent.polls = chance(80) ? 25 : 0;
    percent.sends = chance(60) ? 20 : 0;
    percent.calls = chance(75) ? 40 : 0;
    grow_tree();
    printf("<scxml xmlns=\"http://www.w3.org/2005/07/scxml\" xmlns:s=\"urn:stateling:1\"%s>\n",
           chance(30) ? " s:poll=\"once\"" : "");
    puts("<datamodel><data id=\"hp\" s:field=\"int32\"/><data id=\"speed\" s:field=\"float\"/>\n"
         "<data id=\"grounded\" s:field=\"bool\"/><data id=\"count\" expr=\"0\"/>\n"
         "<data id=\"luck\" expr=\"0\"/><data id=\"mood\" expr=\"'wild'\"/></datamodel>");
    if (chance(30))
        print_transition(0);
    print_children(0);
    puts("</scxml>");
    return 0;
}
