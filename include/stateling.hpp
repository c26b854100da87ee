/** @file
 * Stateling for C++17: a typed layer over the C API. For the rest of that API, `get()` gives the C
 * object.
 *
 * A callback is a lambda, as in `enter([](Hero &hero) { ... })`, or a member function, as in
 * `enter<&Hero::land>()`. It takes the character, and may take one more argument: `dt` in an
 * update, the payload of its row's event, or a `Call`. A lambda may also take nothing. An exception
 * that leaves a callback ends the program. */
#ifndef STATELING_HPP
#define STATELING_HPP

#if __cplusplus < 201703L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 201703L)
#error "stateling.hpp needs C++17; in CMake, add target_compile_features(game PRIVATE cxx_std_17)"
#endif

#include "stateling.h"
#include "stateling/loader.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <cstring>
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

/** Whether a payload is sent byte for byte. Otherwise its padding is cleared, so that equal games
 * have equal saves and checksums. Specialize it only if the compiler asks you to. */
template <class Payload>
inline constexpr bool keeps_padding = std::has_unique_object_representations_v<Payload>;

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

/* A member as a type, so that the compiler can inline it. */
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

/* The compiler writes the value in this function's signature: `State::Idle`, or `(State)9` if no
 * enumerator has it. With `auto value`, older MSVC confuses equal values of two enums. */
template <class Enum, Enum value> constexpr auto enumerator_name()
{
#if defined(_MSC_VER) && !defined(__clang__)
    constexpr std::string_view signature = __FUNCSIG__;
#else
    constexpr std::string_view signature = __PRETTY_FUNCTION__;
#endif
    const std::string_view text = signature.substr(0, signature.find_last_of("]>"));
    const size_t before = text.find_last_of(":) ,");
    return text[before] == ':' ? text.substr(before + 1) : std::string_view();
}

template <class Enum, size_t... values>
std::string_view name_among(size_t value, std::index_sequence<values...> /*all*/)
{
    static constexpr std::string_view names[] = {
        enumerator_name<Enum, static_cast<Enum>(values)>()...};
    return value < sizeof...(values) ? names[value] : std::string_view();
}

/* Empty for a plain enum, since a value outside its range does not compile. */
template <class Enum> std::string_view name_of([[maybe_unused]] uint32_t number)
{
    if constexpr (std::is_convertible_v<Enum, uint32_t>)
        return {};
    else
        return name_among<Enum>(number - 1, std::make_index_sequence<256>());
}

template <class Payload> struct Bytes {
    alignas(Payload) unsigned char at[sizeof(Payload)];
};

#if defined(__clang__)
/* Clang has no builtin for this. But in a constant expression, a value's padding is unknown. */
template <class Payload> constexpr Bytes<Payload> value_mask()
{
    const auto bytes =
        __builtin_bit_cast(Bytes<Payload>, __builtin_bit_cast(Payload, Bytes<Payload>{}));
    Bytes<Payload> mask{};
    for (size_t i = 0; i < sizeof mask; i++)
        mask.at[i] = __builtin_constant_p(bytes.at[i]) ? 0xFF : 0;
    return mask;
}

template <class Payload, unsigned char = value_mask<Payload>().at[0]>
void clear_padding(Bytes<Payload> *bytes)
{
    static constexpr Bytes<Payload> mask = value_mask<Payload>();
    for (size_t i = 0; i < sizeof mask; i++)
        bytes->at[i] &= mask.at[i];
}
#elif defined(__GNUC__) && __GNUC__ >= 11
template <class Payload> void clear_padding(Bytes<Payload> *bytes)
{
    __builtin_clear_padding(reinterpret_cast<Payload *>(bytes));
}
#elif defined(_MSC_VER) && _MSC_VER >= 1927
template <class Payload> void clear_padding(Bytes<Payload> *bytes)
{
    __builtin_zero_non_value_bits(reinterpret_cast<Payload *>(bytes));
}
#endif

/* It is chosen only if none of those is. */
template <class Other> void clear_padding(Other * /*bytes*/)
{
    static_assert(
        std::is_void_v<Other>,
        "this compiler cannot find the payload's padding; make its constructors constexpr, and "
        "replace its pointers, unions and bit-fields. If it has no padding, or you compare no "
        "checksums or saves, add: "
        "template <> inline constexpr bool sling::keeps_padding<YourPayload> = true;");
}

template <class Payload> Bytes<Payload> bytes_of(const Payload &payload)
{
    Bytes<Payload> bytes;
    std::memcpy(bytes.at, &payload, sizeof payload);
    if constexpr (!keeps_padding<Payload>)
        clear_padding(&bytes);
    return bytes;
}

template <class Time> float to_seconds(Time time)
{
    static_assert(!std::is_integral_v<Time>, "give a time such as 16ms, or seconds as a float");
    return static_cast<float>(Seconds(time).count());
}

template <class Number> uint32_t to_whole(Number number)
{
    static_assert(std::is_integral_v<Number> || std::is_enum_v<Number>,
                  "ticks and phases are whole numbers; to pass a time, call tick()");
    return static_cast<uint32_t>(number);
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

template <class Object, class Save>
std::vector<unsigned char> save(const Object *object, Save write)
{
    size_t size = 0;
    write(object, nullptr, 0, &size);
    std::vector<unsigned char> bytes(size);
    if (write(object, bytes.data(), bytes.size(), &size) != SLING_OK)
        bytes.clear();
    return bytes;
}

template <class Object, class Load>
sling_status load(Object *object, Load read, const std::vector<unsigned char> &bytes,
                  uint32_t flags)
{
    sling_mapping mapping{};
    mapping.size = sizeof mapping;
    mapping.flags = flags | SLING_MAP_WHOLE;
    return read(object, bytes.data(), bytes.size(), &mapping);
}

inline std::optional<std::string_view> optional_text(const char *text)
{
    if (text == nullptr)
        return std::nullopt;
    return text;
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
    class Agent;

    /** A machine that something else owns. Each call is the C function of that name.
     *
     * A `message` is an event or a payload. If an event has a payload type, send that: the event
     * alone gives `SLING_ERROR_ARGUMENT`. */
    class MachineRef
    {
    public:
        explicit MachineRef(sling_machine *machine = nullptr) : machine_(machine) {}
        MachineRef(Agent &&) = delete; /**< It would outlive the agent. Write `auto`. */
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
            return sling_send_with(machine_, id(event_for<Payload>()), detail::bytes_of(payload).at,
                                   sizeof payload);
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

        /** `time` is a duration, or seconds as a float. */
        template <class Time> sling_status tick(Time time)
        {
            return sling_tick(machine_, detail::to_seconds(time));
        }

        template <class Ticks> sling_status advance(Ticks ticks)
        {
            return sling_advance(machine_, detail::to_whole(ticks));
        }

        template <class Phase> sling_status update(Phase phase, float dt)
        {
            return sling_update(machine_, detail::to_whole(phase), dt);
        }

        /** Empty where sling_save() is refused, as inside a callback. */
        std::vector<unsigned char> save() const { return detail::save(machine_, sling_save); }

        /** With `SLING_MAP_CALLBACKS`, it runs the exits and enters that lead to the saved states.
         */
        sling_status load(const std::vector<unsigned char> &bytes, uint32_t flags = 0)
        {
            return detail::load(machine_, sling_load_mapped, bytes, flags);
        }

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

        /** As sling_active_tag_in(): in one region, or else in the whole machine. */
        std::optional<std::string_view> tag(const char *name,
                                            std::optional<State> region = {}) const
        {
            return detail::optional_text(region ? sling_active_tag_in(machine_, id(*region), name)
                                                : sling_active_tag(machine_, name));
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
        std::optional<State> state() const { return detail::from_id<State>(call_->state); }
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

    /** A character's machine, which begins stopped. A callback may destroy it.
     *
     * It points to its character, so it moves only if you say where that is now. A character that
     * holds its machine can live in a `std::deque` or a `std::unique_ptr`. For a `std::vector`, use
     * `machine(std::move(other.machine), *this)` in the character's move constructor. */
    class Machine : public MachineRef
    {
    public:
        Machine() = default;
        Machine(const Chart &chart, Character &user)
            : MachineRef(sling_machine_new(chart.get(), &user)), release_{chart.chart_}
        {
        }
        Machine(Machine &&other, Character &user) noexcept
            : MachineRef(std::exchange(other.machine_, nullptr)),
              release_(std::move(other.release_))
        {
            this->set_user(user);
        }
        ~Machine() { release_(this->machine_); }

        /** @cond */
        /* Not deleted, because a container would then fail without this advice. */
        Machine(Machine && /*other*/) noexcept
        {
            static_assert(std::is_void_v<Character>,
                          "a moved machine would point to the old character; keep both in a "
                          "std::deque, or write Machine(std::move(other), character)");
        }
        Machine &operator=(Machine && /*other*/) noexcept
        {
            static_assert(std::is_void_v<Character>,
                          "a moved machine would point to the old character; call reset(chart, "
                          "character) or reset(std::move(other), character)");
            return *this;
        }
        /** @endcond */

        /** Frees the machine, and becomes what a constructor makes of these arguments. */
        template <class... Arguments> void reset(Arguments &&...arguments)
        {
            Machine other(std::forward<Arguments>(arguments)...);
            std::swap(this->machine_, other.machine_);
            std::swap(release_, other.release_);
        }

        /** False if the chart was not built, or memory ran out. All calls then give errors. */
        explicit operator bool() const { return this->machine_ != nullptr; }

    private:
        detail::Release release_;
    };

    /** One agent of a crowd, as a machine. */
    class Agent : public MachineRef
    {
    public:
        Agent(sling_crowd *crowd, uint32_t index)
        {
            this->machine_ = sling_crowd_machine(crowd, index, &room_);
        }
        Agent(const Agent &) = delete;
        Agent &operator=(const Agent &) = delete;

    private:
        sling_stand_in room_{};
    };

    /** Stopped agents for an array of characters, which may be of a derived class. Each call is the
     * `sling_crowd_` function of that name. */
    class Crowd
    {
    public:
        template <class Element>
        Crowd(const Chart &chart, Element *characters, size_t count)
            : crowd_(sling_crowd_new(chart.get(),
                                     count > SLING_MAX_AGENTS ? 0 : static_cast<uint32_t>(count),
                                     first(characters), sizeof(Element)),
                     detail::Release{chart.chart_})
        {
        }
        explicit operator bool() const { return crowd_ != nullptr; }
        sling_crowd *get() const { return crowd_.get(); }

        Agent operator[](uint32_t agent) { return {get(), agent}; }

        /** Call it when the array has moved. */
        template <class Element> sling_status set_users(Element *characters)
        {
            return sling_crowd_set_users(get(), first(characters), sizeof(Element));
        }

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

        template <class Time> sling_status tick(Time time)
        {
            return sling_crowd_tick(get(), detail::to_seconds(time));
        }

        template <class Ticks> sling_status advance(Ticks ticks)
        {
            return sling_crowd_advance(get(), detail::to_whole(ticks));
        }

        template <class Phase> sling_status update(Phase phase, float dt)
        {
            return sling_crowd_update(get(), detail::to_whole(phase), dt);
        }

        std::vector<unsigned char> save() const { return detail::save(get(), sling_crowd_save); }

        sling_status load(const std::vector<unsigned char> &bytes, uint32_t flags = 0)
        {
            return detail::load(get(), sling_crowd_load_mapped, bytes, flags);
        }

        bool is_in(uint32_t agent, State state) const
        {
            return sling_crowd_is_in(get(), agent, id(state)) != 0;
        }

    private:
        /* A base class need not be at the start of its element. */
        static Character *first(Character *characters) { return characters; }

        std::unique_ptr<sling_crowd, detail::Release> crowd_;
    };

    Chart() = default;
    /** Takes over a chart from the C API, such as a generated one. */
    explicit Chart(sling_chart *chart) : chart_(chart, sling_chart_free) {}

    /** False if the build failed. error() then says what is wrong, and how to fix it. */
    explicit operator bool() const { return chart_ != nullptr; }
    const char *error() const { return error_.c_str(); }
    const sling_chart *get() const { return chart_.get(); }

    /** A state's name, or "" if it has none. */
    const char *name(State state) const
    {
        const char *text = sling_state_name(get(), id(state));
        return text != nullptr ? text : "";
    }

private:
    template <class Message, class Send>
    static sling_status unpack(const Message &message, Send send)
    {
        if constexpr (std::is_same_v<Message, Event>)
            return payload_types(message) ? SLING_ERROR_ARGUMENT : send(id(message), nullptr, 0);
        else
            return send(id(event_for<Message>()), detail::bytes_of(message).at, sizeof message);
    }

    std::shared_ptr<sling_chart> chart_;
    std::string error_;
};

/** Describes a chart. What `state()` and `from()` return is valid until `build()`. */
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
        StateBuilder hold(Seconds time) { return set(row_->def.hold, ticks(time)); }
        StateBuilder done(Event event)
        {
            return set(row_->def.done, builder_->event_row(event).id);
        }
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
                refuse("an update's phase is too high; give one from 0 to 7");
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

        void refuse(const char *reason) { builder_->refuse("state ", row_->def.id, reason); }
        uint32_t ticks(Seconds time) { return builder_->ticks(time, "state ", row_->def.id); }

        template <class F> StateBuilder keep(size_t place, F callback)
        {
            if (row_->closures[place])
                refuse("enter, exit or update is given twice; call both from one lambda");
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

        TransitionBuilder to(State target)
        {
            if (row_->def.to != 0)
                refuse("to() is given twice; give one target");
            return set(row_->def.to, builder_->checked(target));
        }

        TransitionBuilder after(Seconds time) { return set(row_->def.after, ticks(time)); }
        TransitionBuilder until(Seconds time) { return set(row_->def.until, ticks(time)); }

        TransitionBuilder blend(Seconds time)
        {
            row_->def.blend = detail::to_seconds(time);
            return *this;
        }

        TransitionBuilder flags(uint32_t more)
        {
            return set(row_->def.flags, row_->def.flags | more);
        }

        template <class F> TransitionBuilder when(F guard)
        {
            row_->def.guard = run_guard<F, Payload>;
            return keep(GUARD, std::move(guard));
        }

        template <class F> TransitionBuilder action(F callback)
        {
            row_->def.action = run_action<F, ACTION, Payload>;
            return keep(ACTION, std::move(callback));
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

        static constexpr const char *where = "transition from ";
        void refuse(const char *reason) { builder_->refuse(where, row_->def.from, reason); }
        uint32_t ticks(Seconds time) { return builder_->ticks(time, where, row_->def.from); }

        template <class F> TransitionBuilder keep(size_t place, F callback)
        {
            if (row_->closures[place])
                refuse("when() or action() is given twice; call both from one lambda");
            row_->closures[place] = std::make_shared<F>(std::move(callback));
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

        TransitionBuilder<> on(Event event)
        {
            return {*builder_, add(builder_->event_row(event).id)};
        }

        /** For the event of this payload, which the guard and the action may take. */
        template <class Payload> TransitionBuilder<Payload> on()
        {
            TransitionRow &row = add(builder_->event_row(event_for<Payload>()).id);
            row.def.guard = has_payload<Payload>;
            return {*builder_, row};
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

    /** Adds a state. Saves, errors, traces and diagrams use its name. By default that is the name
     * in the source, for the values 0 to 255 of an `enum class`. */
    StateBuilder state(State value, std::string_view name = {})
    {
        StateRow &row = states_.emplace_back();
        row.def.id = checked(value);
        row.def.name = keep(name.empty() ? detail::name_of<State>(row.def.id) : name);
        return {*this, row};
    }

    /** Gives an event another name than the one in the source. Give "" if rows from `get()` name
     * it. */
    void event(Event value, std::string_view name) { event_row(value).name = keep(name); }

    /** Sets sling_options.on_settled. The callback takes the character and a Call. */
    template <class F> void on_settled(F callback)
    {
        sling_options options{};
        options.size = sizeof options;
        sling_builder_options(get(), &options);
        options.on_settled = run_action<F, 0, detail::Nothing>;
        options.settled_data =
            attach(std::array<detail::Closure, 1>{std::make_shared<F>(std::move(callback))});
        sling_builder_set_options(get(), &options);
    }

    Source from(State source) { return {*this, checked(source)}; }
    Source from_any() { return {*this, 0}; }

    /** Compiles the chart. You may then add more, and build another. */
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
        for (; added_events_ < events_.size(); added_events_++) {
            if (*events_[added_events_].name != '\0')
                sling_add_events(get(), &events_[added_events_], 1, sizeof(sling_event_def));
        }
        Chart chart(mistake_.empty() ? sling_build(get()) : nullptr);
        if (!chart)
            chart.error_ = mistake_.empty() ? explained(sling_builder_error(get())) : mistake_;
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
                          "dt, or the payload of a row from on<Payload>(). It cannot be a text");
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
    template <class Payload> static int32_t has_payload(const sling_call *call) noexcept
    {
        return Call(call).template payload<Payload>() != nullptr ? 1 : 0;
    }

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

    sling_event_def &event_row(Event value)
    {
        for (sling_event_def &row : events_) {
            if (row.id == id(value))
                return row;
        }
        sling_event_def &row = events_.emplace_back();
        row.id = checked(value);
        row.name = keep(detail::name_of<Event>(row.id));
        return row;
    }

    uint32_t ticks(Seconds time, const char *where, sling_state_id state)
    {
        const std::optional<uint32_t> count = detail::to_ticks(time, ticks_per_second_);
        if (!count)
            refuse(where, state, "a time is negative or too long; give 0 to 4294967295 ticks");
        return count.value_or(0);
    }

    static std::string label(sling_state_id state)
    {
        const std::string_view name = state == 0 ? "any state" : detail::name_of<State>(state);
        return name.empty() ? "#" + std::to_string(state) : std::string(name);
    }

    void refuse(const char *where, sling_state_id state, const char *reason)
    {
        if (mistake_.empty())
            mistake_ = where + label(state) + ": " + reason;
    }

    /* The C builder knows only the id of a state that was never added. */
    static std::string explained(std::string error)
    {
        for (const std::string_view words : {"unknown state #", "its parent #"}) {
            const size_t found = error.find(words);
            if (found == std::string::npos)
                continue;
            const size_t mark = found + words.size() - 1;
            char *end = nullptr;
            const auto state = static_cast<uint32_t>(std::strtoul(&error[mark + 1], &end, 10));
            error.replace(mark, static_cast<size_t>(end - &error[mark]), label(state));
        }
        return error;
    }

    std::unique_ptr<sling_builder, detail::Release> builder_;
    std::deque<StateRow> states_;
    std::deque<TransitionRow> transitions_;
    std::vector<sling_event_def> events_;
    std::deque<std::string> texts_;
    size_t added_states_ = 0;
    size_t added_transitions_ = 0;
    size_t added_events_ = 0;
    uint32_t ticks_per_second_ = 0;
    std::string mistake_;
};

} // namespace sling

#endif
