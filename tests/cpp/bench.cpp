/* W3's character through stateling.hpp, against the same chart in C. See `make bench-cpp`. */
#include <stateling.hpp>

#include <cstdio>
#include <cstring>
#include <ctime>
#include <deque>

extern "C" {
#include "bench/character_chart.h"
}

namespace
{

using State = decltype(W3_IDLE);
using Event = decltype(W3_ON_JUMP);
using Ticks = std::chrono::milliseconds;

struct Hero : character {
    template <uint32_t character::*hash, State state, void (*also)(character *)> void enter()
    {
        stir_entry(&(this->*hash), state);
        also(this);
    }
    template <uint32_t character::*hash, State state> void exit()
    {
        stir_exit(&(this->*hash), state);
    }
    template <void (*body)(character *)> void run() { body(this); }

    [[nodiscard]] bool stick_tilted() const { return stick > 0; }
    [[nodiscard]] bool stick_released() const { return stick == 0; }
    [[nodiscard]] bool stick_full() const { return stick > 1; }
    [[nodiscard]] bool stick_eased() const { return stick < 2; }
    [[nodiscard]] bool past_apex() const { return vy <= 0; }
    [[nodiscard]] bool on_floor() const { return y <= 0; }
    [[nodiscard]] bool out_of_hp() const { return hp <= 0; }
};

using Chart = sling::Chart<Hero, State, Event>;

void nothing(character * /*unused*/)
{
}

template <uint32_t character::*hash, State state, void (*also)(character *) = nothing>
auto add(Chart::Builder &b)
{
    return b.state(state)
        .enter<&Hero::enter<hash, state, also>>()
        .template exit<&Hero::exit<hash, state>>();
}

void add_states(Chart::Builder &b)
{
    constexpr auto motion = &character::motion;
    constexpr auto weapon = &character::weapon;
    constexpr auto health = &character::health;
    add<health, W3_ALIVE, restore_hp>(b).parallel();
    b.state(W3_MOTION).in(W3_ALIVE);
    add<motion, W3_GROUNDED, touch_down>(b).in(W3_MOTION).update<&Hero::run<move_on_ground>>();
    add<motion, W3_IDLE, stand_still>(b).in(W3_GROUNDED);
    add<motion, W3_WALK>(b).in(W3_GROUNDED).update<&Hero::run<keep_walking>>();
    add<motion, W3_RUN>(b).in(W3_GROUNDED).update<&Hero::run<keep_running>>();
    add<motion, W3_AIR>(b).in(W3_MOTION).update<&Hero::run<move_in_air>>();
    add<motion, W3_JUMP, take_off>(b).in(W3_AIR);
    add<motion, W3_FALL>(b).in(W3_AIR);
    b.state(W3_WEAPON).in(W3_ALIVE);
    add<weapon, W3_READY>(b).in(W3_WEAPON);
    add<weapon, W3_WINDUP>(b).in(W3_WEAPON);
    add<weapon, W3_SLASH>(b).in(W3_WEAPON).update<&Hero::run<heat_weapon>>();
    add<weapon, W3_RECOVER>(b).in(W3_WEAPON);
    b.state(W3_HEALTH).in(W3_ALIVE);
    add<health, W3_VULNERABLE>(b).in(W3_HEALTH);
    add<health, W3_BLINKING, lose_hp>(b).in(W3_HEALTH);
    add<health, W3_DEAD>(b);
}

Chart typed_chart()
{
    Chart::Builder b;
    add_states(b);
    b.from(W3_GROUNDED).on(W3_ON_JUMP).to(W3_JUMP);
    b.from(W3_GROUNDED).on(W3_ON_LEDGE).action<&Hero::run<leave_ledge>>().to(W3_FALL);
    b.from(W3_FALL).on(W3_ON_JUMP).until(Ticks(COYOTE_TICKS)).to(W3_JUMP);
    b.from(W3_READY).on(W3_ON_ATTACK).to(W3_WINDUP);
    b.from(W3_WINDUP).after(Ticks(WINDUP_TICKS)).to(W3_SLASH);
    b.from(W3_SLASH).after(Ticks(SLASH_TICKS)).to(W3_RECOVER);
    b.from(W3_RECOVER).after(Ticks(RECOVER_TICKS)).to(W3_READY);
    b.from(W3_RECOVER).on(W3_ON_ATTACK).after(Ticks(COMBO_TICKS)).to(W3_WINDUP);
    b.from(W3_VULNERABLE).on(W3_ON_HIT).to(W3_BLINKING);
    b.from(W3_BLINKING).after(Ticks(BLINKING_TICKS)).to(W3_VULNERABLE);
    b.from(W3_DEAD).after(Ticks(DEAD_TICKS)).to(W3_ALIVE);
    b.from(W3_IDLE).when<&Hero::stick_tilted>().to(W3_WALK);
    b.from(W3_WALK).when<&Hero::stick_released>().to(W3_IDLE);
    b.from(W3_WALK).when<&Hero::stick_full>().to(W3_RUN);
    b.from(W3_RUN).when<&Hero::stick_eased>().to(W3_WALK);
    b.from(W3_JUMP).when<&Hero::past_apex>().to(W3_FALL);
    b.from(W3_FALL).when<&Hero::on_floor>().to(W3_GROUNDED);
    b.from(W3_ALIVE).when<&Hero::out_of_hp>().to(W3_DEAD);
    return b.build();
}

Chart chart_in_c()
{
    sling_builder *builder = sling_builder_new(nullptr);
    add_character_rows(builder, 0);
    Chart chart(sling_build(builder));
    sling_builder_free(builder);
    return chart;
}

constexpr int HEROES = 1000;
constexpr int FRAMES = 400;
constexpr int ROUNDS = 31;
constexpr int HEROES_PER_INPUT = 20;

/* Returns nanoseconds of processor time for each hero and frame. */
double play(const Chart &chart, std::vector<Hero> &heroes)
{
    heroes.assign(HEROES, Hero{});
    std::deque<Chart::Machine> machines;
    for (Hero &hero : heroes)
        machines.emplace_back(chart, hero).start();

    uint32_t random = 1;
    const auto draw = [&random](uint32_t count) {
        random = random * 1664525 + 1013904223;
        return (random >> 8) % count;
    };
    const std::clock_t start = std::clock();
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int input = 0; input < HEROES / HEROES_PER_INPUT; input++) {
            Chart::Machine &machine = machines[draw(HEROES)];
            machine.send(static_cast<Event>(1 + draw(W3_ON_NOISE)));
            Hero &hero = heroes[draw(HEROES)];
            hero.stick = static_cast<int32_t>(draw(3));
        }
        for (Chart::Machine &machine : machines) {
            machine.advance(1);
            machine.update(0, CHARACTER_DT);
        }
    }
    return static_cast<double>(std::clock() - start) * 1e9 / CLOCKS_PER_SEC / HEROES / FRAMES;
}

double median(std::vector<double> values)
{
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

} // namespace

int main()
{
    const Chart plain = chart_in_c();
    const Chart typed = typed_chart();
    std::vector<Hero> expected;
    std::vector<Hero> heroes;
    std::vector<double> times;
    std::vector<double> ratios;
    for (int round = 0; round < ROUNDS; round++) {
        times.push_back(play(plain, expected));
        ratios.push_back(play(typed, heroes) / times.back());
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-*): the bits must be equal
        if (!typed || std::memcmp(heroes.data(), expected.data(), HEROES * sizeof(Hero)) != 0) {
            std::fprintf(stderr, "the two charts played differently. %s\n", typed.error());
            return 1;
        }
    }
    std::printf("W3 in C: %.1f ns a frame; in C++: %.3f of that\n", median(times), median(ratios));
}
