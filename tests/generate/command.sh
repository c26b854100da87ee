#!/bin/sh
# `stateling generate`: its files compile, and build the chart that the loader gives.
build=$PWD
# shellcheck source=tests/command/common.sh
. "$srcdir/tests/command/common.sh"

warnings='-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror'

# shellcheck disable=SC2086 # a list of words
compiles_everywhere() {
    for compiler in 'gcc -std=c99' 'clang -std=c99' 'g++ -x c++ -std=c++11' 'clang++ -x c++ -std=c++20'; do
        ! command -v "${compiler%% *}" >/dev/null ||
            exits_with 0 $compiler $warnings -DCHART_RELOADS -I"$srcdir/include" -I. -c chart.c
    done
}

# plays STATEMENTS: runs them in main(), once with each chart, and leaves the output of one in `out`.
# shellcheck disable=SC2086 # CC and the flags are lists of words
plays() {
    cat >main.c <<END
#include "chart.h"
#include "game.h"
#include <stateling/scxml.h>
#include <stdio.h>
static void report(const sling_scxml_message *message, void *context)
{
    if (message->severity == SLING_SCXML_ERROR)
        puts(message->formatted);
}
int main(int argc, char **argv)
{
    const sling_scxml_options how = {.size = sizeof how, .report = report};
    const sling_options options = {.size = sizeof options, .ticks_per_second = ${rate:-0}};
    sling_chart *chart = argc > 1 ? chart_load(argv[1], &options, &how) : chart_build(&options);
    static Hero hero;
    sling_machine *m = sling_machine_new(chart, &hero);
    if (!m || sling_start(m) < 0)
        return 1;
    $1
    fprintf(stderr, "%llx\n", (unsigned long long)sling_chart_hash(chart));
    sling_machine_free(m);
    sling_chart_free(chart);
    return 0;
}
END
    rm -f ./*.gcda # a build for coverage would complain of an earlier game's counts
    exits_with 0 "$build/libtool" --quiet --tag=CC --mode=link $CC $CFLAGS $LDFLAGS -no-install -o game \
        -DCHART_RELOADS -I"$srcdir/include" main.c chart.c "$build/libstateling-scxml.la" \
        "$build/libstateling.la"
    exits_with 0 ./game chart.scxml
    cat out err >loaded
    exits_with 0 ./game
    cat out err | is loaded
}

generates() {
    gives "$1" generate --user Hero --include game.h chart.scxml
}

hero() {
    cat >game.h <<'END'
#include <stdbool.h>
#include <stdio.h>
typedef struct Hero { struct { float y; } velocity; int hp; bool grounded; } Hero;
static inline void whoosh(Hero *hero) { printf("whoosh %d\n", hero->hp); }
static inline void play(Hero *hero, const char *clip, float blend)
{
    printf("%s %g %d\n", clip, (double)blend, hero->grounded);
}
static inline bool armed(const Hero *hero) { return hero->hp > 0; }
static inline const char *weapon(Hero *hero) { return hero->hp > 5 ? "bow" : "fist"; }
static inline void walk(Hero *hero, float dt) { hero->velocity.y -= dt; }
END
    chart <<'END'
<datamodel>
  <data id="velocity.y" s:field="float"/><data id="hp" s:field="int32"/>
  <data id="grounded" s:field="bool"/><data id="jumps" expr="2"/><data id="clip" expr="'hop'"/>
  <data id="LIMIT" expr="0.5" s:constant="true"/>
</datamodel>
<state id="Idle">
  <onentry><script>hp = 10; var seen</script></onentry>
  <transition event="jump" cond="armed" target="WallSlide"><script>whoosh()</script></transition>
</state>
<state id="WallSlide" s:update="walk">
  <onentry><script>jumps--; play('run', 0.25); play(clip, jumps)</script><log label="in"/></onentry>
  <transition cond="velocity.y &lt;= -LIMIT and weapon() == 'bow' and not grounded" target="Hurt"/>
</state>
<state id="Hurt">
  <onentry><send event="rise" delay="1s"/></onentry>
  <transition event="hit"><script>hp -= _event.data.damage; whoosh()</script></transition>
  <transition s:after="41.7ms"><script>play(typeof seen, 1)</script></transition>
  <transition s:after="7ticks"><script>play('ticks', 1)</script></transition>
  <transition event="rise" target="Idle"/>
</state>
END
}

story='chart_payload hit = {sling_pack_number(3)};
    chart_send(m, CHART_EVENT_JUMP);
    chart_step(m, 1, 0.5F);
    chart_step(m, 1, 0.5F);
    sling_send_with(m, CHART_EVENT_HIT, &hit, sizeof hit);
    printf("%d %g %d\n", sling_is_in(m, CHART_STATE_HURT), sling_get_number(m, CHART_VAR_JUMPS),
           (int)sling_next_deadline(m));
    chart_step(m, 50, 0);'

test_a_generated_chart_plays_as_the_loaded_one() {
    hero
    generates 0
    is err </dev/null
    compiles_everywhere
    plays "$story"
    is out <<'END'
whoosh 10
run 0.25 0
hop 1 0
whoosh 7
1 1 6
ticks 1 0
undefined 1 0
END
}

test_times_follow_the_tick_rate_of_the_game() {
    hero
    generates 0
    rate=60
    plays "$story"
    rate=0
    has out '1 1 2'
    gives 0 generate --user Hero --include game.h --tick-rate 60 chart.scxml
    plays "$story"
    has out '1 1 2'
}

test_the_game_can_listen_to_logs_and_to_events_for_the_parent() {
    cat >game.h <<'END'
#include <stdio.h>
typedef struct Hero { int unused; } Hero;
static inline void tell(const sling_call *call, const sling_value *values, uint32_t count, sling_value *result)
{
    (void)call, (void)result;
    printf("%s %g\n", values[0].text, values[count - 1].number);
}
END
    chart <<'END'
<state id="a"><transition event="go"><log label="sum" expr="1 + 2"/>
<send event="opened" target="#_parent"><param name="width" expr="4"/></send></transition></state>
END
    generates 0
    plays 'chart_send(m, CHART_EVENT_GO);'
    is out </dev/null
    echo '#define CHART_SEND_TO_PARENT tell' >>game.h
    plays 'chart_send(m, CHART_EVENT_GO);'
    echo 'opened 4' | is out
    echo '#define CHART_LOG tell' >>game.h
    plays 'chart_send(m, CHART_EVENT_GO);'
    printf 'sum 3\nopened 4\n' | is out
}

test_a_row_keeps_its_blend() {
    echo 'typedef struct Hero { int unused; } Hero;' >game.h
    echo '<state id="a"><transition event="e" target="a" s:blend="200ms"/></state>' | chart
    generates 0
    plays 'sling_transition_def row;
        sling_chart_transition(chart, 0, &row, sizeof row);
        printf("%d\n", row.blend == 0.2F);'
    echo 1 | is out
}

test_an_edited_file_keeps_the_ids_of_the_header() {
    hero
    generates 0
    plays "$story"
    mv out before
    sed 's|<state id="Hurt">|<state id="New"><transition event="e" cond="_event.data.z"/></state>&|' \
        chart.scxml >edited.scxml
    exits_with 0 ./game edited.scxml
    is out <before
}

# shellcheck disable=SC2086 # CC is a list of words
test_a_field_of_another_name_or_type_does_not_compile() {
    hero
    generates 0
    mv game.h right.h
    sed 's/int hp/float hp/' right.h >game.h
    exits_with 1 $CC -I"$srcdir/include" -c chart.c
    has err chart_hp_must_be_int32
    sed 's/grounded/landed/' right.h >game.h
    exits_with 1 $CC -I"$srcdir/include" -c chart.c
    has err grounded
}

test_any_name_and_any_text_gives_valid_code() {
    cat >game.h <<'END'
#include <stdio.h>
#include <string.h>
typedef struct Hero { int class_; } Hero;
static inline void call(Hero *h, const char *s) { printf("%d %.20s\n", h->class_ + (int)strlen(s), s); }
static inline void row(Hero *h) { call(h, "row"); }
static inline void register_(Hero *h) { call(h, "register"); }
static inline void a_b(Hero *h) { call(h, "a_b"); }
static inline void a_b_2(Hero *h) { call(h, "a.b"); }
static inline void u8df3(Hero *h) { call(h, "jump"); }
END
    long=$(awk 'BEGIN { while (n++ < 1000) printf "long*/é" }')
    chart <<END
<parallel id="待机">
<onentry><script>call('"*/ /* ??/ %s \$call \\\\'); call('a\\nb'); call('$long')
row(); register(); a.b(); a_b(); 跳() // */ ??/
</script></onentry>
<state id="wall_slide"/><state id="WallSlide"/><state id="wall-slide"/><state id="int"/><state/>
<state id="*/&#x202E;/*??/"><transition event="跳 9 a.b a_b __x" cond="_event.data.int == _event.data.int_"/></state>
</parallel>
END
    generates 0
    has chart.h 'CHART_STATE_WALL_SLIDE_3 = 4, /* wall-slide */'
    compiles_everywhere
    plays ''
    is out <<'END'
21 "*/ /* ??/ %s $call 
3 a
b
8000 long*/élong*/élong
3 row
8 register
3 a.b
3 a_b
4 jump
END
}

test_every_example_compiles_and_is_the_same_on_each_run() {
    for file in "$srcdir"/doc/examples/*.scxml; do
        cp "$file" chart.scxml
        generates 0
        gives 0 generate --user Hero --include game.h -o again/and/again "$PWD/chart.scxml"
        is chart.c <again/and/again/chart.c
        is chart.h <again/and/again/chart.h
        {
            echo '#include <stdbool.h>'
            echo 'typedef struct Hero { int unused; float speed, vy, drop, stamina; bool walk; } Hero;'
            sed -n 's/^ \*   \([A-Za-z0-9_]*\)(.*/static inline int \1(Hero *h, ...) { return h->unused; }/p' chart.h | uniq
        } >game.h
        plays ''
    done
}

test_a_failure_changes_no_file() {
    hero
    generates 0
    cp chart.c old.c
    cp chart.h old.h
    gives 1 generate chart.scxml
    has err '"velocity.y" is a field of the character; give'
    echo '<state id="a"><transition target="b"/></state>' | chart
    generates 1
    has err 'no state "b"'
    is chart.c <old.c
    echo '<state id="a"/>' | chart
    echo 'int mine;' >chart.c
    generates 1
    has err 'chart.c: error: stateling did not write this file'
    is chart.h <old.h
    [ "$(echo ./*.part)" = './*.part' ] || fail 'a draft is left'
    gives 1 generate -o chart.c chart.scxml
    has err 'chart.c: error: cannot write it'
    rm chart.c
}

test_what_the_game_must_add_is_named() {
    echo '<state id="a"><transition event="e" cond="speed > 1"><script>go(); go(1)</script></transition></state>' | chart
    gives 0 generate chart.scxml
    has err '"speed" has no <data>'
    has err 'the chart calls "go"; give the header'
    has err 'the calls of "go" differ'
    has chart.h ' *   go(void *)'
}

test_bad_options_are_refused() {
    for option in --user='a;b' --include='a"b' --tick-rate=0 --tick-rate=1e3 -o=; do
        gives 2 generate "$option" chart.scxml
    done
    gives 2 generate chart.scxml chart.scxml
    gives 2 check --user Hero chart.scxml
}

run_tests generate/command.sh
