/* Saves of the charts in `stored`, as each release wrote them. Each must load whole, and go on as
 * it did in that release. Neither the files nor what follows the saves may ever change. */
#include "saved.h"
#include "stored_chart.h"

#include <stdio.h>

typedef struct stored_run {
    const char *chart;
    uint32_t flags;
    const char *before, *after, *log;
} stored_run;

static const stored_run sentry = {
    "stored/sentry.scxml", 0, "rest yawn back aim noise @20 hit:kept halt:held @5",
    "? @274 @1 @400 @200 hush @2000 rest back",
    "|? 275 |@274 |@1 -Step halt :held +Stand shoot ouch :kept |@400 ouch |@200 blink |hush |@2000 "
    "|rest -Aim -Arms -Stand -Legs -Duty +Break +Eat "
    "|back -Eat -Break +Duty +Legs +Stand +Arms +Aim"};

static const stored_run bomb = {"stored/bomb.scxml", 0, "bomb @300", "? @700 @1000",
                                "|? 700 |@700 =boom |@1000 =900 =5"};

static const stored_run mage = {
    "stored/mage.scxml", SLING_TIME_SCALES, "go @60 go @40 hit *0.5 @21",
    "? <Feet <Hands tell @600 @200 feint ? @870 @20 tell",
    "|? 619 |<Feet Stride |<Hands Cast |tell =32 =cross =10 =0.43152799704850997 |@600 "
    "|@200 -Stun +Fight +Cast =red =2.5 |feint feint |? 699 |@870 -Cast +Fire |@20 "
    "|tell =39 =cross =95 =0.026433771592597743"};

/* Release 1.0 wrote the first, and 1.1 the next three, with flags that are now the default. */
static const struct {
    const char *name;
    const stored_run *run;
} files[] = {
    {"format-1/sentry.save", &sentry}, {"format-1/bomb.save", &bomb},
    {"format-2/sentry.save", &sentry}, {"format-2/mage.save", &mage},
    {"format-3/bomb.save", &bomb},     {"format-3/sentry.save", &sentry},
    {"format-3/mage.save", &mage},
};

/* Makes the hero on a run's chart, in whose text `added` goes before the first `place`. */
static void load_chart(const stored_run *run, const char *place, const char *added)
{
    static char edited[sizeof(saved)];
    const saved file = read_fixture(run->chart);
    const char *xml = (const char *)file.bytes;
    const char *rest = strstr(xml, place);
    (void)snprintf(edited, sizeof edited, "%.*s%s%s", (int)(rest - xml), xml, added, rest);
    fixture.chart = load_stored_chart(edited, run->flags);
    ck_assert_ptr_nonnull(fixture.chart);
    hero = fixture.machine = sling_machine_new(fixture.chart, player);
}

LOOP_TEST(a_stored_save_loads_whole_and_goes_on_as_it_did, COUNT(files))
{
    const saved save = read_fixture(files[_i].name);
    ck_assert_int_eq(save.bytes[4], files[_i].name[strlen("format-")] - '0');
    load_chart(files[_i].run, "", "");
    ck_assert_int_eq(sling_load(hero, save.bytes, save.size), SLING_OK);
    play_stored_chart(hero, files[_i].run->after);
    ck_assert_str_eq(stored_log, files[_i].run->log);
}

/* Not the first, as format 1 has no previous leaves of regions. */
LOOP_TEST(a_stored_save_holds_what_the_same_steps_give_today, COUNT(files) - 1)
{
    const saved save = read_fixture(files[_i + 1].name);
    load_chart(files[_i + 1].run, "", "");
    sling_start(hero);
    play_stored_chart(hero, files[_i + 1].run->before);
    const uint64_t checksum = sling_checksum(hero);
    ck_assert_int_eq(sling_load(hero, save.bytes, save.size), SLING_OK);
    ck_assert_uint_eq(sling_checksum(hero), checksum);
}

#define NEW_FIELD "<transition event='poke'><script>say(_event.data.force)</script></transition>"

LOOP_TEST(an_edit_that_moves_the_fields_of_a_file_keeps_their_values, 2)
{
    const saved save = read_fixture("format-3/bomb.save");
    load_chart(&bomb, _i ? "<transition" : "</state", NEW_FIELD);
    ck_assert_int_eq(sling_load(hero, save.bytes, save.size), SLING_OK);
    play_stored_chart(hero, "@700 @1000");
    ck_assert_str_eq(stored_log, "|@700 =boom |@1000 =900 =5");
}

TEST(after_an_edit_an_older_save_loses_the_payloads_that_may_not_fit)
{
    const saved save = read_fixture("format-1/bomb.save");
    const sling_mapping mapping = reporting(0);
    load_chart(&bomb, "<transition", NEW_FIELD);
    expect(sling_load(hero, save.bytes, save.size), "ERROR_MISMATCH");
    expect(sling_load_mapped(hero, save.bytes, save.size, &mapping),
           "lost-event:hit lost-event:taunt PARTIAL");
}

TEST(after_an_edit_an_older_save_keeps_the_payloads_that_the_chart_does_not_read)
{
    const saved save = read_fixture("format-1/sentry.save");
    load_chart(&sentry, "</scxml", "<state id='New'/>");
    ck_assert_int_eq(sling_load(hero, save.bytes, save.size), SLING_OK);
    play_stored_chart(hero, "? @275");
    ck_assert_str_eq(stored_log, "|? 1 |@275 -Step halt :held +Stand shoot ouch :kept");
}

/* Release 1.1 wrote it, with 30 bombs in the air. The step is the one in NEWS. */
TEST(an_older_save_with_a_full_store_loads_whole_once_the_file_asks_for_that_store)
{
    const saved save = read_fixture("format-2/bombs.save");
    load_chart(&bomb, " version", " sling:store='66'");
    ck_assert_int_eq(sling_load(hero, save.bytes, save.size), SLING_OK);
    play_stored_chart(hero, "@1000 @1000");
    size_t booms = 0;
    size_t hits = 0;
    for (const char *at = stored_log; *at; at++) {
        booms += strncmp(at, "=boom", strlen("=boom")) == 0;
        hits += strncmp(at, "=900 =5", strlen("=900 =5")) == 0;
    }
    ck_assert_uint_eq(booms, 30);
    ck_assert_uint_eq(hits, 30);
}

TEST(without_that_store_it_is_refused)
{
    const saved save = read_fixture("format-2/bombs.save");
    load_chart(&bomb, "", "");
    expect(sling_load(hero, save.bytes, save.size), "ERROR_MISMATCH");
}
