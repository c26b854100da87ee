/** @file
 * Stateling for C++17: a typed layer over the C API, which `get()` gives you for all else.
 *
 * A callback is a lambda, as in `enter([](Hero &hero) { ... })`, or a member function, as in
 * `enter<&Hero::land>()`. It takes the character, and may take one more argument: `dt` in an
 * update, the payload of its row's event, or a `Call`. A lambda may also take nothing. An exception
 * that leaves a callback ends the program. */
#ifndef STATELING_HPP
#define STATELING_HPP

#include "stateling.h"
#include "stateling/loader.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace sling
{

/** A time. Any `std::chrono` duration converts to it. */
using Seconds = std::chrono::duration<double>;

/** The event that a payload type belongs to. Specialize it for a struct that you cannot change. */
template <class Payload> inline constexpr auto event_of = Payload::event;

/** The C API's id for a state or an event. An `enum class` may start at 0, so its ids are one
 * higher than its values. Those of a plain enum are its values. */
template <class Enum> constexpr uint32_t id(Enum value)
{
    static_assert(std::is_enum_v<Enum>, "states and events are enums");
    return static_cast<uint32_t>(value) + (std::is_convertible_v<Enum, uint32_t> ? 0U : 1U);
}

/** @cond */
namespace detail
{

struct Nothing {
};
using Closure = std::shared_ptr<void>;

/* A member as a type, so that it is inlined. Calls through pointers make a frame a quarter slower.
 */
template <auto member> struct Constant {
    template <class User, class... Arguments>
    auto operator()(User &user, const Arguments &...arguments) const
        -> std::invoke_result_t<decltype(member), User &, const Arguments &...>
    {
        /* GCC does not inline through std::invoke. */
        if constexpr (std::is_member_function_pointer_v<decltype(member)>)
            return (user.*member)(arguments...);
        else
            return std::invoke(member, user, arguments...);
    }
};

template <class Enum> std::optional<Enum> from_id(uint32_t number)
{
    if (number == 0)
        return std::nullopt;
    return static_cast<Enum>(number - id(Enum{}));
}

/* To the nearest tick, but a time above zero takes at least one. Empty if it is out of range. */
inline std::optional<uint32_t> to_ticks(Seconds time, uint32_t ticks_per_second)
{
    /* A little over a half, since a double cannot hold 25 ms exactly. */
    const double rounded = time.count() * ticks_per_second + 0.500001;
    if (!(time.count() >= 0 && rounded < 4294967296.0))
        return std::nullopt;
    return time.count() > 0 && rounded < 1 ? 1 : static_cast<uint32_t>(rounded);
}

inline uint32_t ticks_per_second(const sling_machine *machine)
{
    sling_options options{};
    options.size = sizeof options;
    options.ticks_per_second = 1;
    sling_chart_options(sling_machine_chart(machine), &options);
    return options.ticks_per_second;
}

/* Frees a machine or a crowd, and keeps its chart alive until then. */
struct Release {
    std::shared_ptr<sling_chart> chart;
    void operator()(sling_machine *machine) const { sling_machine_free(machine); }
    void operator()(sling_crowd *crowd) const { sling_crowd_free(crowd); }
    void operator()(sling_builder *builder) const { sling_builder_free(builder); }
};

} // namespace detail
/** @endcond */

/** A compiled chart, which its copies, machines and crowds share.
 *
 * `State` and `Event` are two enums. Each of `Payloads` is a struct that names its event:
 * `struct Hit { static constexpr Event event = Event::Hit; int damage; };`. */
template <class Character, class State, class Event, class... Payloads> class Chart
{
    static_assert(!std::is_same_v<State, Event>, "states and events need an enum each");
    static_assert((std::is_trivially_copyable_v<Payloads> && ...), "a payload is copied as bytes");
    static_assert(((alignof(Payloads) <= 8) && ...), "a payload is aligned to at most 8 bytes");

    static constexpr int payload_types([[maybe_unused]] Event event)
    {
        return (0 + ... + (event_of<Payloads> == event ? 1 : 0));
    }

    template <class Payload> static constexpr Event event_for()
    {
        static_assert(
            (std::is_same_v<Payload, Payloads> || ...),
            "give an event of this chart, or one of the payload types that Chart<> lists");
        static_assert(payload_types(event_of<Payload>) == 1, "an event has one payload type");
        return event_of<Payload>;
    }

public:
    class Builder;

    /** A machine that something else owns. Each call is the C function of that name.
     *
     * A `message` is an event or a payload. An event that lacks its payload is not sent, and gives
     * `SLING_ERROR_ARGUMENT`. */
    class MachineRef
    {
    public:
        explicit MachineRef(sling_machine *machine = nullptr) : machine_(machine) {}
        sling_machine *get() const { return machine_; }

        sling_status start() { return sling_start(machine_); }
        sling_status stop() { return sling_stop(machine_); }
        sling_status set_user(Character &user) { return sling_set_user(machine_, &user); }

        sling_status send(Event event)
        {
            return payload_types(event) ? SLING_ERROR_ARGUMENT : sling_send(machine_, id(event));
        }

        template <class Payload> sling_status send(const Payload &payload)
        {
            return sling_send_with(machine_, id(event_for<Payload>()), &payload, sizeof payload);
        }

        template <class Message> sling_status raise(const Message &message)
        {
            return unpack(message, [&](uint32_t event, const void *payload, size_t size) {
                return sling_raise_with(machine_, event, payload, size);
            });
        }

        template <class Message>
        sling_status send_buffered(const Message &message, Seconds lifetime)
        {
            const auto ticks = detail::to_ticks(lifetime, detail::ticks_per_second(machine_));
            return unpack(message, [&](uint32_t event, const void *payload, size_t size) {
                return ticks ? sling_send_buffered(machine_, event, *ticks, payload, size)
                             : SLING_ERROR_TIME;
            });
        }

        template <class Message>
        sling_status send_delayed(const Message &message, Seconds delay, uint32_t tag = 0)
        {
            const auto ticks = detail::to_ticks(delay, detail::ticks_per_second(machine_));
            return unpack(message, [&](uint32_t event, const void *payload, size_t size) {
                return ticks ? sling_send_delayed(machine_, event, *ticks, tag, payload, size)
                             : SLING_ERROR_TIME;
            });
        }

        sling_status cancel(Event event, uint32_t tag = 0)
        {
            return sling_cancel(machine_, id(event), tag);
        }

        sling_status change(State target, uint32_t flags = 0)
        {
            return sling_change(machine_, id(target), flags);
        }

        sling_status ready(State state) { return sling_ready(machine_, id(state)); }
        sling_status tick(float seconds) { return sling_tick(machine_, seconds); }
        sling_status tick(Seconds time) { return tick(static_cast<float>(time.count())); }
        sling_status advance(uint32_t ticks) { return sling_advance(machine_, ticks); }
        sling_status update(uint32_t phase, float dt) { return sling_update(machine_, phase, dt); }

        bool is_in(State state) const { return sling_is_in(machine_, id(state)) != 0; }

        std::optional<State> current() const
        {
            return detail::from_id<State>(sling_current(machine_));
        }

        std::optional<State> current_in(State region) const
        {
            return detail::from_id<State>(sling_current_in(machine_, id(region)));
        }

        Seconds time_in(State state) const
        {
            return Seconds(static_cast<double>(sling_time_in(machine_, id(state))) /
                           detail::ticks_per_second(machine_));
        }

    protected:
        sling_machine *machine_;
    };

    /** What a callback is told, if it asks. */
    class Call
    {
    public:
        explicit Call(const sling_call *call) : call_(call) {}
        const sling_call *get() const { return call_; }
        MachineRef machine() const { return MachineRef(call_->machine); }
        float dt() const { return call_->dt; }
        std::optional<Event> event() const { return detail::from_id<Event>(call_->event); }
        std::optional<State> source() const { return detail::from_id<State>(call_->source); }
        std::optional<State> target() const { return detail::from_id<State>(call_->target); }

        /** Null unless the event that is being handled has such a payload. */
        template <class Payload> const Payload *payload() const
        {
            const bool fits =
                call_->event == id(event_for<Payload>()) && call_->payload_size == sizeof(Payload);
            return fits ? static_cast<const Payload *>(call_->payload) : nullptr;
        }

    private:
        const sling_call *call_;
    };

    /** A character's machine, which begins stopped. If the character moves in memory, call
     * `set_user`. A callback may destroy the machine. */
    class Machine : public MachineRef
    {
    public:
        Machine() = default;
        Machine(const Chart &chart, Character &user)
            : MachineRef(sling_machine_new(chart.get(), &user)), release_{chart.chart_}
        {
        }
        Machine(Machine &&other) noexcept { swap(other); }
        Machine &operator=(Machine &&other) noexcept
        {
            Machine(std::move(other)).swap(*this);
            return *this;
        }
        ~Machine() { release_(this->machine_); }

        /** False if the chart was not built, or memory ran out. All calls then give errors. */
        explicit operator bool() const { return this->machine_ != nullptr; }

    private:
        void swap(Machine &other) noexcept
        {
            std::swap(this->machine_, other.machine_);
            std::swap(release_, other.release_);
        }

        detail::Release release_;
    };

    /** Stopped agents for an array of characters. Each call is the `sling_crowd_` function. */
    class Crowd
    {
    public:
        Crowd(const Chart &chart, Character *characters, uint32_t count)
            : crowd_(sling_crowd_new(chart.get(), count, characters, sizeof(Character)),
                     detail::Release{chart.chart_})
        {
        }
        explicit operator bool() const { return crowd_ != nullptr; }
        sling_crowd *get() const { return crowd_.get(); }

        sling_status start(uint32_t agent) { return sling_crowd_start(get(), agent); }
        sling_status stop(uint32_t agent) { return sling_crowd_stop(get(), agent); }

        template <class Message> sling_status send(uint32_t agent, const Message &message)
        {
            return unpack(message, [&](uint32_t event, const void *payload, size_t size) {
                return sling_crowd_send_with(get(), agent, event, payload, size);
            });
        }

        template <class Message> sling_status send_all(const Message &message)
        {
            return unpack(message, [&](uint32_t event, const void *payload, size_t size) {
                return sling_crowd_send_all(get(), event, payload, size);
            });
        }

        sling_status tick(float seconds) { return sling_crowd_tick(get(), seconds); }
        sling_status tick(Seconds time) { return tick(static_cast<float>(time.count())); }
        sling_status advance(uint32_t ticks) { return sling_crowd_advance(get(), ticks); }
        sling_status update(uint32_t phase, float dt)
        {
            return sling_crowd_update(get(), phase, dt);
        }

        bool is_in(uint32_t agent, State state) const
        {
            return sling_crowd_is_in(get(), agent, id(state)) != 0;
        }

    private:
        std::unique_ptr<sling_crowd, detail::Release> crowd_;
    };

    Chart() = default;
    /** Takes over a chart from the C API, such as a generated one. */
    explicit Chart(sling_chart *chart) : chart_(chart, sling_chart_free) {}

    /** False if the build failed. error() then says what is wrong, and how to fix it. */
    explicit operator bool() const { return chart_ != nullptr; }
    const char *error() const { return error_.c_str(); }
    const sling_chart *get() const { return chart_.get(); }

private:
    template <class Message, class Send>
    static sling_status unpack(const Message &message, Send send)
    {
        if constexpr (std::is_same_v<Message, Event>)
            return payload_types(message) ? SLING_ERROR_ARGUMENT : send(id(message), nullptr, 0);
        else
            return send(id(event_for<Message>()), &message, sizeof message);
    }

    std::shared_ptr<sling_chart> chart_;
    std::string error_;
};

/** Describes a chart. What `state()` and `from()` return is valid as long as the builder. */
template <class Character, class State, class Event, class... Payloads>
class Chart<Character, State, Event, Payloads...>::Builder
{
    /* A row's `data` points to its closures, which are in these places. */
    enum : size_t { GUARD = 0, ACTION = 1, ENTER = 0, EXIT = 1, FIRST_UPDATE = 2 };

    struct StateRow {
        sling_state_def def{};
        std::array<detail::Closure, size_t{FIRST_UPDATE} + size_t{SLING_MAX_PHASES}> closures;
        std::vector<sling_tag> tags;
    };

    struct TransitionRow {
        sling_transition_def def{};
        std::array<detail::Closure, 2> closures;
    };

public:
    /** Sets the members of a sling_state_def. */
    class StateBuilder
    {
    public:
        StateBuilder(Builder &builder, StateRow &row) : builder_(&builder), row_(&row) {}

        StateBuilder in(State parent) { return set(row_->def.parent, builder_->checked(parent)); }
        StateBuilder initial(State state)
        {
            return set(row_->def.initial, builder_->checked(state));
        }
        StateBuilder parallel() { return set(row_->def.kind, SLING_PARALLEL); }
        StateBuilder final() { return set(row_->def.kind, SLING_FINAL); }
        StateBuilder history() { return set(row_->def.kind, SLING_HISTORY); }
        StateBuilder deep_history() { return set(row_->def.kind, SLING_DEEP_HISTORY); }
        StateBuilder hold(Seconds time) { return set(row_->def.hold, builder_->ticks(time)); }
        StateBuilder done(Event event) { return set(row_->def.done, builder_->checked(event)); }
        StateBuilder flags(uint32_t more) { return set(row_->def.flags, row_->def.flags | more); }

        StateBuilder tag(std::string_view name, std::string_view value)
        {
            row_->tags.push_back({builder_->keep(name), builder_->keep(value)});
            return *this;
        }

        template <class F> StateBuilder enter(F callback)
        {
            row_->def.enter = run_action<F, ENTER, detail::Nothing>;
            return keep(ENTER, std::move(callback));
        }

        template <class F> StateBuilder exit(F callback)
        {
            row_->def.exit = run_action<F, EXIT, detail::Nothing>;
            return keep(EXIT, std::move(callback));
        }

        template <class F> StateBuilder update(F callback, uint32_t phase = 0)
        {
            if (phase >= SLING_MAX_PHASES) {
                builder_->mistake_ = "an update's phase is too high; give one from 0 to 7";
                return *this;
            }
            row_->def.update[phase] = run_update<F>;
            return keep(FIRST_UPDATE + phase, std::move(callback));
        }

        template <auto member> StateBuilder enter() { return enter(detail::Constant<member>{}); }
        template <auto member> StateBuilder exit() { return exit(detail::Constant<member>{}); }

        template <auto member> StateBuilder update(uint32_t phase = 0)
        {
            return update(detail::Constant<member>{}, phase);
        }

    private:
        StateBuilder set(uint32_t &member, uint32_t value)
        {
            member = value;
            return *this;
        }

        template <class F> StateBuilder keep(size_t place, F callback)
        {
            row_->closures[place] = std::make_shared<F>(std::move(callback));
            return *this;
        }

        Builder *builder_;
        StateRow *row_;
    };

    /** Sets the members of a sling_transition_def. */
    template <class Payload = detail::Nothing> class TransitionBuilder
    {
    public:
        TransitionBuilder(Builder &builder, TransitionRow &row) : builder_(&builder), row_(&row) {}

        TransitionBuilder to(State target) { return set(row_->def.to, builder_->checked(target)); }
        TransitionBuilder after(Seconds time)
        {
            return set(row_->def.after, builder_->ticks(time));
        }
        TransitionBuilder until(Seconds time)
        {
            return set(row_->def.until, builder_->ticks(time));
        }
        TransitionBuilder flags(uint32_t more)
        {
            return set(row_->def.flags, row_->def.flags | more);
        }

        template <class F> TransitionBuilder when(F guard)
        {
            row_->def.guard = run_guard<F, Payload>;
            row_->closures[GUARD] = std::make_shared<F>(std::move(guard));
            return *this;
        }

        template <class F> TransitionBuilder action(F callback)
        {
            row_->def.action = run_action<F, ACTION, Payload>;
            row_->closures[ACTION] = std::make_shared<F>(std::move(callback));
            return *this;
        }

        template <auto member> TransitionBuilder when() { return when(detail::Constant<member>{}); }
        template <auto member> TransitionBuilder action()
        {
            return action(detail::Constant<member>{});
        }

    private:
        TransitionBuilder set(uint32_t &member, uint32_t value)
        {
            member = value;
            return *this;
        }

        Builder *builder_;
        TransitionRow *row_;
    };

    /** A state that transitions leave. Each call adds one. */
    class Source
    {
    public:
        Source(Builder &builder, sling_state_id state) : builder_(&builder), state_(state) {}

        TransitionBuilder<> on(Event event) { return {*builder_, add(builder_->checked(event))}; }

        /** For the event of this payload, which the guard and the action may take. */
        template <class Payload> TransitionBuilder<Payload> on()
        {
            return TransitionBuilder<Payload>(*builder_,
                                              add(builder_->checked(event_for<Payload>())))
                .when([] { return true; });
        }

        TransitionBuilder<> after(Seconds time) { return eventless().after(time); }
        template <class F> TransitionBuilder<> when(F guard)
        {
            return eventless().when(std::move(guard));
        }
        template <auto member> TransitionBuilder<> when()
        {
            return when(detail::Constant<member>{});
        }
        TransitionBuilder<> always() { return eventless().flags(SLING_ALWAYS); }

    private:
        TransitionBuilder<> eventless() { return {*builder_, add(0)}; }

        TransitionRow &add(sling_event_id event)
        {
            TransitionRow &row = builder_->transitions_.emplace_back();
            row.def.from = state_;
            row.def.on = event;
            return row;
        }

        Builder *builder_;
        sling_state_id state_;
    };

    /** `options.size` need not be set, and `payload_size` grows to fit the payloads. */
    explicit Builder(sling_options options = {})
    {
        options.size = sizeof options;
        builder_.reset(sling_builder_new(&options));
        sling_builder_options(get(), &options);
        options.payload_size = (std::max)({options.payload_size, uint32_t{sizeof(Payloads)}...});
        sling_builder_set_options(get(), &options);
        ticks_per_second_ = options.ticks_per_second;
    }

    /** For variables, files and the rest of the C API. The rows from here are added by build(). */
    sling_builder *get() const { return builder_.get(); }

    /** Adds a state. Saves, traces and diagrams use its name. */
    StateBuilder state(State value, std::string_view name = {})
    {
        StateRow &row = states_.emplace_back();
        row.def.id = checked(value);
        row.def.name = keep(name);
        return {*this, row};
    }

    /** Names an event. */
    void event(Event value, std::string_view name)
    {
        sling_event_def row{};
        row.id = checked(value);
        row.name = keep(name);
        sling_add_events(get(), &row, 1, sizeof row);
    }

    Source from(State source) { return {*this, checked(source)}; }
    Source from_any() { return {*this, 0}; }

    /** More may be added afterwards, for another chart. */
    [[nodiscard]] Chart build()
    {
        for (; added_states_ < states_.size(); added_states_++) {
            StateRow row = states_[added_states_];
            row.tags.push_back({nullptr, nullptr});
            row.def.tags = row.tags.data();
            row.def.data = attach(row.closures);
            sling_add_states(get(), &row.def, 1, sizeof row.def);
        }
        for (; added_transitions_ < transitions_.size(); added_transitions_++) {
            TransitionRow row = transitions_[added_transitions_];
            row.def.data = attach(row.closures);
            sling_add_transitions(get(), &row.def, 1, sizeof row.def);
        }
        Chart chart(mistake_ != nullptr ? nullptr : sling_build(get()));
        if (!chart)
            chart.error_ = mistake_ != nullptr ? mistake_ : sling_builder_error(get());
        return chart;
    }

private:
    template <class F, class Argument>
    static decltype(auto) run(const sling_call *call, size_t place, const Argument &argument)
    {
        F &callback = *static_cast<F *>(static_cast<detail::Closure *>(call->data)[place].get());
        Character &user = *static_cast<Character *>(call->user);
        if constexpr (std::is_invocable_v<F &, Character &>)
            return std::invoke(callback, user);
        else if constexpr (takes<F, Argument>())
            return std::invoke(callback, user, argument);
        else if constexpr (std::is_invocable_v<F &, Character &, Call>)
            return std::invoke(callback, user, Call(call));
        else {
            static_assert(std::is_invocable_v<F &>,
                          "a callback takes the character, and then nothing, a Call, an update's "
                          "dt, or the payload of a row from on<Payload>()");
            return callback();
        }
    }

    template <class F, class Argument> static constexpr bool takes()
    {
        if constexpr (std::is_same_v<Argument, detail::Nothing>)
            return false;
        else
            return std::is_invocable_v<F &, Character &, const Argument &>;
    }

    template <class F, size_t place, class Argument>
    static void run_action(const sling_call *call) noexcept
    {
        if constexpr (std::is_same_v<Argument, detail::Nothing>)
            static_cast<void>(run<F>(call, place, Argument{}));
        else
            static_cast<void>(run<F>(call, place, *static_cast<const Argument *>(call->payload)));
    }

    template <class F> static void run_update(const sling_call *call) noexcept
    {
        static_cast<void>(run<F>(call, FIRST_UPDATE + call->phase, call->dt));
    }

    /* The C API can send an event with any bytes, so a row for a payload first checks that. */
    template <class F, class Payload> static int32_t run_guard(const sling_call *call) noexcept
    {
        if constexpr (std::is_same_v<Payload, detail::Nothing>) {
            return run<F>(call, GUARD, Payload{}) ? 1 : 0;
        } else {
            const Payload *payload = Call(call).template payload<Payload>();
            return payload && run<F>(call, GUARD, *payload) ? 1 : 0;
        }
    }

    /* Gives the charts their own share of a row's closures. */
    template <class Closures> void *attach(const Closures &closures)
    {
        auto copy = std::make_unique<Closures>(closures);
        const auto release = [](void *kept) { delete static_cast<Closures *>(kept); };
        return sling_attach(get(), copy.get(), release) == SLING_OK ? copy.release()->data()
                                                                    : nullptr;
    }

    const char *keep(std::string_view text) { return texts_.emplace_back(text).c_str(); }

    template <class Enum> uint32_t checked(Enum value)
    {
        if (id(value) == 0)
            mistake_ = "a state or an event has the id 0; use an enum class, or start at 1";
        return id(value);
    }

    uint32_t ticks(Seconds time)
    {
        const std::optional<uint32_t> count = detail::to_ticks(time, ticks_per_second_);
        if (!count)
            mistake_ = "a time is negative or too long; give one from 0 to 4294967295 ticks";
        return count.value_or(0);
    }

    std::unique_ptr<sling_builder, detail::Release> builder_;
    std::deque<StateRow> states_;
    std::deque<TransitionRow> transitions_;
    std::deque<std::string> texts_;
    size_t added_states_ = 0;
    size_t added_transitions_ = 0;
    uint32_t ticks_per_second_ = 0;
    const char *mistake_ = nullptr;
};

} // namespace sling

#endif
