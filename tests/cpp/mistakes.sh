#!/bin/sh
# With stateling.hpp, a wrong type is a compiler's error.
# shellcheck source=tests/release/common.sh
. "$srcdir/tests/release/common.sh"

# compile STATEMENT
compile() {
    # shellcheck disable=SC2086 # a list of words
    $CXX -std=c++17 -fsyntax-only -I"$srcdir/include" -x c++ - >"$work/log" 2>&1 <<END
#include <stateling.hpp>
enum class State { Idle };
enum class Event { Go, Hit, Heal };
struct Hit { static constexpr Event event = Event::Hit; int damage; };
struct Heal { static constexpr Event event = Event::Heal; int amount; };
struct Stray { static constexpr Event event = Event::Hit; float damage; };
struct Aim { Hit *at; bool is_locked; };
struct Told { Hit *at; bool is_locked; };
template <> inline constexpr bool sling::keeps_padding<Told> = true;
struct Hero { void hurt(const Hit &); };
using Chart = sling::Chart<Hero, State, Event, Hit, Heal>;
void use(Chart::Builder &b, Chart::Machine &m) { $1; }
END
}

# refuses STATEMENT TEXT_OF_THE_ERROR
refuses() {
    ! compile "$1" || fail "this compiles: $1"
    grep -q "$2" "$work/log" || { cat "$work/log" >&2 && fail "no \"$2\" for: $1"; }
    pass "refused: $1"
}

compile 'b.from(State::Idle).on<Hit>().action<&Hero::hurt>().to(State::Idle); m.send(Hit{1})' ||
    fail "right code does not compile: $(cat "$work/log")"
refuses 'b.from(Event::Go)' Event
refuses 'b.from(State::Idle).on(State::Idle)' State
refuses 'm.send(State::Idle)' 'give an event of this chart'
refuses 'm.send(Stray{1})' 'payload types that Chart<> lists'
refuses 'b.from(State::Idle).on<Heal>().action<&Hero::hurt>()' 'a callback takes the character'
refuses 'b.from(State::Idle).after(250)' 'Seconds\|duration'
refuses 'm.tick(16)' 'give a time such as 16ms'
refuses 'm.update(0.016F, 0)' 'ticks and phases are whole numbers'
refuses 'std::vector<Chart::Machine>().emplace_back()' 'keep both in a std::deque'
refuses 'm = Chart::Machine()' 'call reset'
refuses 'Chart::MachineRef agent = Chart::Agent(nullptr, 0)' deleted

compile 'sling::detail::bytes_of(Told{})' || fail "keeps_padding does not help: $(cat "$work/log")"
# Clang finds no padding beside a pointer. It must then say so.
compile 'sling::detail::bytes_of(Aim{})' || refuses 'sling::detail::bytes_of(Aim{})' keeps_padding
