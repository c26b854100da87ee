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
    hero.machine = HeroChart::Machine(chart, hero);
    ck_assert_int_eq(hero.machine.start(), SLING_OK);
}

} // namespace

TEST(member_functions_are_callbacks_and_a_machine_keeps_its_chart_alive)
{
    Hero hero;
    start(hero, hero_builder().build());
    ck_assert(hero.machine.current() == State::Idle);
    ck_assert_str_eq(sling_active_tag(hero.machine.get(), "anim"), "idle");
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
    ck_assert(std::strstr(slow.build().error(), "too long"));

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
