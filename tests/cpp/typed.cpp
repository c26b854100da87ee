/* stateling.hpp, without exceptions or RTTI. tests/cpp/mistakes.sh has what must not compile. */
#include <stateling.hpp>

#include <cstring>

extern "C" {
#include "support/test.h"
}

using namespace std::chrono_literals;

namespace
{

enum class State { Alive, Idle, Run, Hurt, Dead };
enum class Event { Go, Stop, Hit };

struct Hit {
    static constexpr Event event = Event::Hit;
    int damage;
};

struct Path {
    static constexpr Event event = Event::Go;
    std::array<float, 50> points;
};

struct Hero;
using HeroChart = sling::Chart<Hero, State, Event, Hit>;

struct Hero {
    HeroChart::Machine machine;
    std::string log;
    int hp = 10;
    float x = 0;

    [[nodiscard]] bool is_dead() const { return hp <= 0; }
    void run(float dt) { x += 2 * dt; }
    void hurt(const Hit &hit) { hp -= hit.damage; }
    void groan() { log += "groan "; }
};

HeroChart::Builder hero_builder(sling_options options = {})
{
    HeroChart::Builder b(options);
    b.state(State::Alive, "Alive");
    b.state(State::Idle, "Idle").in(State::Alive).tag("anim", "idle");
    b.state(State::Run, "Run").in(State::Alive).update<&Hero::run>();
    b.state(State::Hurt, "Hurt").in(State::Alive).enter(&Hero::groan);
    b.state(State::Dead, "Dead");
    b.from(State::Idle).on(Event::Go).to(State::Run);
    b.from(State::Alive).on<Hit>().action<&Hero::hurt>().to(State::Hurt);
    b.from(State::Hurt).after(250ms).to(State::Idle);
    b.from(State::Alive).when<&Hero::is_dead>().to(State::Dead);
    return b;
}

void start(Hero &hero, const HeroChart &chart)
{
    ck_assert_str_eq(chart.error(), "");
    hero.machine.reset(chart, hero);
    ck_assert_int_eq(hero.machine.start(), SLING_OK);
}

} // namespace

TEST(member_functions_are_callbacks_and_a_machine_keeps_its_chart_alive)
{
    Hero hero;
    start(hero, hero_builder().build());
    ck_assert(hero.machine.current() == State::Idle);
    ck_assert(hero.machine.tag("anim") == "idle" && !hero.machine.tag("sound"));
    ck_assert_int_eq(hero.machine.send(Event::Go), SLING_OK);
    hero.machine.tick(500ms);
    ck_assert(hero.x == 1 && hero.machine.time_in(State::Run) == 500ms);
    hero.machine.send(Hit{4});
    ck_assert(hero.hp == 6 && hero.log == "groan ");
    hero.machine.advance(249);
    ck_assert(hero.machine.current_in(State::Alive) == State::Hurt);
    hero.machine.advance(1);
    ck_assert(hero.machine.is_in(State::Idle));
    hero.machine.send(Hit{6});
    ck_assert(hero.machine.is_in(State::Dead));
    hero.machine.stop();
    ck_assert(!hero.machine.current());
}

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): it loses track of the moved unique_ptr
TEST(lambdas_keep_their_captures_as_long_as_the_chart_lives)
{
    const auto count = std::make_shared<int>(0);
    {
        Hero hero;
        {
            HeroChart::Builder b;
            b.state(State::Idle)
                .enter([count] { *count += 1; })
                .exit([count](Hero &) { *count += 10; })
                .update(
                    [count, own = std::make_unique<int>(100)](Hero &, float) { *count += *own; },
                    1);
            b.state(State::Run);
            b.from_any().on(Event::Go).when([count] { return *count > 100; }).to(State::Run);
            start(hero, b.build());
        }
        ck_assert_int_eq(hero.machine.send(Event::Go), SLING_IGNORED);
        hero.machine.update(1, 0);
        ck_assert_int_eq(hero.machine.send(Event::Go), SLING_OK);
        ck_assert_int_eq(*count, 111);
    }
    ck_assert_int_eq(count.use_count(), 1);
}
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)

TEST(a_call_gives_the_machine_the_event_and_its_payload)
{
    Hero hero;
    HeroChart::Builder b;
    b.state(State::Idle).enter([](Hero &, HeroChart::Call call) {
        ck_assert(!call.event() && !call.payload<Hit>());
        call.machine().raise(Hit{3});
    });
    b.state(State::Hurt).enter([](Hero &self, const HeroChart::Call &call) {
        ck_assert(call.event() == Event::Hit && call.source() == State::Idle);
        self.hp -= call.payload<Hit>()->damage;
    });
    b.from(State::Idle)
        .on<Hit>()
        .when([](auto &, auto hit) { return hit.damage > 2; })
        .to(State::Hurt);
    start(hero, b.build());
    ck_assert_int_eq(hero.hp, 7);
}

TEST(other_bytes_are_never_read_as_a_payload)
{
    Hero hero;
    start(hero, hero_builder().build());
    const double other = 1;
    ck_assert_int_eq(hero.machine.send(Event::Hit), SLING_ERROR_ARGUMENT);
    ck_assert_int_eq(hero.machine.send_delayed(Event::Hit, 1s), SLING_ERROR_ARGUMENT);
    ck_assert_int_eq(sling_send(hero.machine.get(), sling::id(Event::Hit)), SLING_IGNORED);
    ck_assert_int_eq(
        sling_send_with(hero.machine.get(), sling::id(Event::Hit), &other, sizeof other),
        SLING_IGNORED);
    ck_assert_int_eq(hero.hp, 10);
}

TEST(times_follow_the_charts_tick_rate)
{
    sling_options options{};
    options.ticks_per_second = 60;
    Hero hero;
    start(hero, hero_builder(options).build());
    ck_assert_int_eq(hero.machine.send_delayed(Hit{1}, 25ms), SLING_KEPT);
    ck_assert_uint_eq(sling_next_deadline(hero.machine.get()), 2);
    hero.machine.advance(2);
    ck_assert_uint_eq(sling_next_deadline(hero.machine.get()), 15);
    ck_assert_int_eq(hero.machine.send_buffered(Event::Go, 1s), SLING_KEPT);
    hero.machine.advance(15);
    ck_assert(hero.machine.is_in(State::Run));
    ck_assert_int_eq(hero.machine.send_delayed(Event::Stop, 1us), SLING_KEPT);
    ck_assert_int_eq(hero.machine.cancel(Event::Stop), SLING_OK);
    ck_assert_int_eq(hero.machine.send_delayed(Event::Go, -1s), SLING_ERROR_TIME);
}

TEST(a_large_payload_can_wait_with_the_default_options)
{
    using PathChart = sling::Chart<Hero, State, Event, Path>;
    PathChart::Builder b;
    b.state(State::Idle);
    b.from_any().on<Path>().action(
        [](Hero &hero, const Path &path) { hero.x = path.points.back(); });
    Hero hero;
    PathChart::Machine machine(b.build(), hero);
    Path path{};
    path.points.back() = 7;
    machine.start();
    ck_assert_int_eq(machine.send_delayed(path, 1s), SLING_KEPT);
    machine.tick(1s);
    ck_assert(hero.x == 7);
}

TEST(a_failed_build_says_why_and_its_machines_give_errors)
{
    HeroChart::Builder b = hero_builder();
    b.state(State::Run, "Again");
    const HeroChart chart = b.build();
    Hero hero;
    HeroChart::Machine machine(chart, hero);
    ck_assert(!chart && !machine && std::strstr(chart.error(), "Again"));
    ck_assert_int_lt(machine.start(), 0);
    ck_assert_int_lt(machine.send_delayed(Event::Go, 1s), 0);

    HeroChart::Builder slow = hero_builder();
    slow.from(State::Idle).after(50 * 24h).to(State::Dead);
    ck_assert(std::strstr(slow.build().error(), "from Idle: a time is negative or too long"));

    HeroChart::Builder late;
    late.state(State::Idle).update<&Hero::run>(SLING_MAX_PHASES);
    ck_assert(std::strstr(late.build().error(), "phase"));
}

TEST(a_plain_enum_keeps_its_values_so_it_fits_a_chart_from_c)
{
    enum Door { CLOSED = 1, OPEN };
    enum Input { NOTHING, PUSH };
    using DoorChart = sling::Chart<Hero, Door, Input>;
    DoorChart::Builder b;
    b.state(CLOSED);
    b.state(OPEN);
    b.from(CLOSED).on(PUSH).to(OPEN);
    ck_assert(b.build());

    Hero hero;
    DoorChart::Machine machine(DoorChart(sling_build(b.get())), hero);
    machine.start();
    ck_assert_int_eq(sling_send(machine.get(), PUSH), SLING_OK);
    ck_assert(machine.current() == OPEN && sling_current(machine.get()) == OPEN);

    b.from(OPEN).on(NOTHING).when([] { return true; }).to(CLOSED);
    ck_assert(std::strstr(b.build().error(), "start at 1"));
}

TEST(a_callback_may_destroy_its_character_and_with_it_the_chart)
{
    auto hero = std::make_unique<Hero>();
    {
        HeroChart::Builder b = hero_builder();
        b.from(State::Idle).on(Event::Stop).action([&hero] { hero.reset(); }).to(State::Hurt);
        start(*hero, b.build());
    }
    HeroChart::MachineRef machine = hero->machine;
    ck_assert_int_eq(machine.send(Event::Stop), SLING_GONE);
}

TEST(a_builder_goes_on_without_changing_its_earlier_charts)
{
    Hero first;
    Hero second;
    HeroChart::Builder b = hero_builder();
    start(first, b.build());
    b.from(State::Idle).on(Event::Stop).to(State::Dead);
    start(second, b.build());
    ck_assert_int_eq(first.machine.send(Event::Stop), SLING_IGNORED);
    ck_assert_int_eq(second.machine.send(Event::Stop), SLING_OK);
}

TEST(a_crowd_takes_the_same_events_and_payloads)
{
    std::array<Hero, 3> heroes;
    HeroChart::Crowd crowd(hero_builder().build(), heroes.data(), 3);
    for (uint32_t agent = 0; agent < 3; agent++)
        crowd.start(agent);
    crowd.send_all(Event::Go);
    crowd.send(1, Hit{10});
    crowd.tick(1s);
    ck_assert(crowd.is_in(1, State::Dead) && heroes[1].x == 0);
    ck_assert(crowd.is_in(2, State::Run) && heroes[2].x == 2);
}

TEST(a_crowd_of_a_derived_class_reaches_each_character)
{
    struct Rage {
        int rage = 100;
    };
    struct Orc : Rage, Hero {
    };
    std::array<Orc, 2> orcs;
    std::array<Orc, 2> moved;
    HeroChart::Crowd crowd(hero_builder().build(), orcs.data(), orcs.size());
    crowd.start(1);
    crowd[1].send(Hit{3});
    ck_assert(orcs[0].hp == 10 && orcs[1].hp == 7 && orcs[1].rage == 100);
    ck_assert(crowd[1].current() == State::Hurt && !crowd[0].current());
    ck_assert_int_lt(crowd[2].send(Event::Go), 0);

    const auto save = crowd.save();
    crowd.set_users(moved.data());
    crowd.send(1, Hit{10});
    ck_assert(moved[1].hp == 0 && crowd.is_in(1, State::Dead));
    ck_assert_int_eq(crowd.load(save), SLING_OK);
    ck_assert(crowd.is_in(1, State::Hurt));
}

TEST(a_machine_follows_the_character_that_moves_it)
{
    Hero from;
    Hero to;
    start(from, hero_builder().build());
    from.machine.send(Event::Go);
    HeroChart::Machine moved(std::move(from.machine), to);
    moved.tick(1s);
    to.machine.reset(std::move(moved), to);
    to.machine.tick(1.0);
    ck_assert(from.x == 0 && to.x == 4);
    to.machine.reset();
    ck_assert(!to.machine);
}

TEST(states_and_events_have_their_names_from_the_source)
{
    enum class Wide : uint16_t { First, Last = 255, Beyond };
    using WideChart = sling::Chart<Hero, Wide, Event>;
    WideChart::Builder b;
    b.state(Wide::First, "Own");
    b.state(Wide::Last);
    b.state(Wide::Beyond);
    b.state(Wide{7});
    b.from_any().on(Event::Go).to(Wide::Last);
    b.from_any().on(Event::Stop).to(Wide::First);
    b.from_any().on(Event::Hit).to(Wide::Beyond);
    b.event(Event::Stop, "halt");
    b.event(Event::Hit, "");
    const sling_event_def from_c = {sling::id(Event::Hit), "ouch", 0};
    sling_add_events(b.get(), &from_c, 1, sizeof from_c);

    const WideChart chart = b.build();
    ck_assert_str_eq(chart.name(Wide::First), "Own");
    ck_assert_str_eq(chart.name(Wide::Last), "Last");
    ck_assert_str_eq(chart.name(Wide::Beyond), "");
    ck_assert_str_eq(chart.name(Wide{7}), "");
    ck_assert_str_eq(sling_event_name(chart.get(), sling::id(Event::Go)), "Go");
    ck_assert_str_eq(sling_event_name(chart.get(), sling::id(Event::Stop)), "halt");
    ck_assert_str_eq(sling_event_name(chart.get(), sling::id(Event::Hit)), "ouch");
}

TEST(a_save_survives_a_new_order_of_the_enums)
{
    Hero hero;
    start(hero, hero_builder().build());
    hero.machine.send(Hit{1});
    hero.machine.send_delayed(Event::Go, 1s);

    enum class NewState { Hurt, Swim, Dead, Alive, Run, Idle };
    enum class NewEvent { Dive, Go };
    using NewChart = sling::Chart<Hero, NewState, NewEvent>;
    NewChart::Builder b;
    b.state(NewState::Alive);
    b.state(NewState::Run).in(NewState::Alive);
    NewChart::Machine lacking(b.build(), hero);
    ck_assert_int_eq(lacking.load(hero.machine.save()), SLING_ERROR_MISMATCH);

    b.state(NewState::Idle).in(NewState::Alive);
    b.state(NewState::Hurt).in(NewState::Alive).enter<&Hero::groan>();
    b.from_any().on(NewEvent::Go).to(NewState::Run);
    NewChart::Machine machine(b.build(), hero);
    ck_assert_int_eq(machine.load(hero.machine.save(), SLING_MAP_CALLBACKS), SLING_OK);
    ck_assert(machine.current() == NewState::Hurt && hero.log == "groan groan ");
    machine.tick(1s);
    ck_assert(machine.current() == NewState::Run);
    ck_assert(HeroChart::Machine().save().empty());
}

TEST(an_error_names_the_state_that_was_not_added)
{
    HeroChart::Builder b;
    b.state(State::Idle);
    b.from(State::Idle).on(Event::Go).to(State::Run);
    ck_assert(std::strstr(b.build().error(), "unknown state Run; add it"));

    HeroChart::Builder orphan;
    orphan.state(State::Idle).in(State::Alive);
    ck_assert(std::strstr(orphan.build().error(), "its parent Alive is unknown"));
}

TEST(a_second_callback_or_target_never_replaces_the_first)
{
    HeroChart::Builder guards = hero_builder();
    guards.from(State::Run).when<&Hero::is_dead>().when([] { return true; }).to(State::Idle);
    ck_assert(std::strstr(guards.build().error(), "transition from Run: when() or action()"));

    HeroChart::Builder targets = hero_builder();
    targets.from_any().on(Event::Stop).to(State::Idle).to(State::Dead);
    ck_assert(std::strstr(targets.build().error(), "transition from any state: to()"));

    HeroChart::Builder enters;
    enters.state(State::Idle).enter<&Hero::groan>().enter([] {});
    ck_assert(std::strstr(enters.build().error(), "state Idle: enter"));
}

TEST(on_settled_gives_each_layer_its_clip_and_blend)
{
    enum class Part { Body, Legs, Stand, Walk, Arms };
    using BodyChart = sling::Chart<Hero, Part, Event>;
    BodyChart::Builder b;
    b.state(Part::Body).parallel();
    b.state(Part::Arms).in(Part::Body).tag("anim", "rest");
    b.state(Part::Legs).in(Part::Body);
    b.state(Part::Stand).in(Part::Legs).tag("anim", "stand");
    b.state(Part::Walk).in(Part::Legs).tag("anim", "walk");
    b.from(Part::Stand).on(Event::Go).to(Part::Walk).blend(250ms);
    b.on_settled([](Hero &hero, BodyChart::Call call) {
        hero.log += call.machine().tag("anim", call.state()).value_or("none");
        hero.log += ' ';
        hero.x = call.dt();
    });
    Hero hero;
    BodyChart::Machine machine(b.build(), hero);
    machine.start();
    hero.log.clear();
    machine.send(Event::Go);
    ck_assert(hero.log == "walk " && hero.x == 0.25F);
    ck_assert(machine.tag("anim", Part::Arms) == "rest");
}

namespace
{

struct Blow {
    static constexpr Event event = Event::Hit;
    bool is_critical;
    double force;
    struct {
        float angle;
        char side;
    } parts[2];
};
using BlowChart = sling::Chart<Hero, State, Event, Blow>;

/* The saves of a machine and a crowd that keep blows whose padding was `filler`. */
std::vector<unsigned char> saves_with_padding(int filler)
{
    Blow blow;
    std::memset(&blow, filler, sizeof blow);
    blow.is_critical = true;
    blow.force = 0.1;
    for (auto &part : blow.parts) {
        part.angle = 0.3F;
        part.side = 'L';
    }
    BlowChart::Builder b;
    b.state(State::Idle);
    b.state(State::Run);
    b.from(State::Idle).on(Event::Hit).flags(SLING_DEFER);
    b.from(State::Run).on<Blow>().action([](Hero &hero, const Blow &got) {
        if (got.is_critical && got.force == 0.1 && got.parts[1].angle == 0.3F)
            hero.log += got.parts[1].side;
    });
    const BlowChart chart = b.build();
    Hero hero;
    BlowChart::Machine machine(chart, hero);
    machine.start();
    machine.send(blow);
    machine.send_delayed(blow, 1s);
    BlowChart::Crowd crowd(chart, &hero, 1);
    crowd.start(0);
    crowd.send(0, blow);

    std::vector<unsigned char> saves = machine.save();
    for (const unsigned char byte : crowd.save())
        saves.push_back(byte);
    machine.change(State::Run);
    machine.tick(1s);
    ck_assert_str_eq(hero.log.c_str(), "LL");
    return saves;
}

} // namespace

TEST(the_padding_of_a_payload_is_not_saved)
{
    const std::vector<unsigned char> saves = saves_with_padding(0);
    ck_assert(!saves.empty() && saves == saves_with_padding(0xAB));
}
