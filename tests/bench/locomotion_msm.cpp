// The chart in Boost.MSM, set up for speed: real submachines, no exception handling and no message
// queue. Events carry the agent, so that the machines hold nothing but their states.
#include "locomotion.h"

// MSM includes parts of Boost that Boost has deprecated.
#define BOOST_ALLOW_DEPRECATED_HEADERS
#define BOOST_BIND_GLOBAL_PLACEHOLDERS

#include <boost/msm/back/state_machine.hpp>
#include <boost/msm/front/functor_row.hpp>
#include <boost/msm/front/state_machine_def.hpp>

namespace
{

namespace back = boost::msm::back;
namespace front = boost::msm::front;
using boost::mpl::vector;
using front::none;
using front::Row;

template <int Id> struct Event {
    agent *target;
};
using Start = Event<0>;

template <int Id> agent *agent_of(const Event<Id> &event)
{
    return event.target;
}

// MSM wraps the event of a row that goes straight to a substate.
template <class Target, class Inner>
agent *agent_of(const back::direct_entry_event<Target, Inner> &event)
{
    return agent_of(event.m_event);
}

using Callback = void (*)(agent *);

template <class Base, Callback Enter, Callback Exit> struct WithCallbacks : Base {
    template <class E, class Fsm> void on_entry(const E &event, Fsm & /*fsm*/)
    {
        Enter(agent_of(event));
    }
    template <class E, class Fsm> void on_exit(const E &event, Fsm & /*fsm*/)
    {
        Exit(agent_of(event));
    }
};

template <Callback Enter, Callback Exit> using Leaf = WithCallbacks<front::state<>, Enter, Exit>;

template <class Derived> struct Lean : front::state_machine_def<Derived> {
    using no_exception_thrown = int;
    using no_message_queue = int;
    template <class Fsm, class E>
    void no_transition(const E & /*event*/, Fsm & /*fsm*/, int /*state*/)
    {
    }
};

struct HasStamina {
    template <class E, class... Rest> bool operator()(const E &event, Rest &.../*rest*/) const
    {
        return can_jump(event.target) != 0;
    }
};

struct TakeHit {
    template <class E, class... Rest> void operator()(const E &event, Rest &.../*rest*/) const
    {
        take_hit(event.target);
    }
};

struct Idle : Leaf<enter_idle, exit_idle> {
};
struct Walk : Leaf<enter_walk, exit_walk> {
};
struct Run : Leaf<enter_run, exit_run> {
};
struct Jump : Leaf<enter_jump, exit_jump> {
};
struct Fall : Leaf<enter_fall, exit_fall>, front::explicit_entry<0> {
};
struct Dead : Leaf<enter_dead, exit_dead> {
};

struct GroundedDef : WithCallbacks<Lean<GroundedDef>, enter_grounded, exit_grounded> {
    using initial_state = Idle;
    using transition_table = vector<Row<Idle, Event<MOVE>, Walk>, Row<Walk, Event<STOP>, Idle>,
                                    Row<Walk, Event<SPRINT>, Run>, Row<Run, Event<STOP>, Idle>,
                                    Row<Run, Event<MOVE>, Walk>>;
};
using Grounded = back::state_machine<GroundedDef>;

struct AirDef : WithCallbacks<Lean<AirDef>, enter_air, exit_air> {
    using initial_state = Jump;
    using transition_table = vector<Row<Jump, Event<APEX>, Fall>>;
};
using Air = back::state_machine<AirDef>;

struct AliveDef : WithCallbacks<Lean<AliveDef>, enter_alive, exit_alive> {
    using initial_state = Grounded;
    using transition_table =
        vector<Row<Grounded, Event<JUMP>, Air, none, HasStamina>,
               Row<Grounded, Event<LEDGE>, Air::direct<Fall>>, Row<Air, Event<LAND>, Grounded>>;
};
using Alive = back::state_machine<AliveDef>;

struct RootDef : Lean<RootDef> {
    using initial_state = Alive;
    using transition_table = vector<Row<Alive, Event<HIT>, none, TakeHit>,
                                    Row<Alive, Event<DIE>, Dead>, Row<Dead, Event<RESPAWN>, Alive>>;
};
using Root = back::state_machine<RootDef>;

// Events are types, so a number that is known only at run time needs a switch. No row has NOISE.
ALWAYS_INLINE int dispatch(Root &root, agent *a, uint32_t event)
{
    switch (event) {
    case MOVE:
        return root.process_event(Event<MOVE>{a});
    case STOP:
        return root.process_event(Event<STOP>{a});
    case SPRINT:
        return root.process_event(Event<SPRINT>{a});
    case JUMP:
        return root.process_event(Event<JUMP>{a});
    case APEX:
        return root.process_event(Event<APEX>{a});
    case LAND:
        return root.process_event(Event<LAND>{a});
    case LEDGE:
        return root.process_event(Event<LEDGE>{a});
    case HIT:
        return root.process_event(Event<HIT>{a});
    case DIE:
        return root.process_event(Event<DIE>{a});
    case RESPAWN:
        return root.process_event(Event<RESPAWN>{a});
    default:
        return back::HANDLED_FALSE;
    }
}

// Flattened, so that process_event() is not a second call behind this one.
NEVER_INLINE __attribute__((flatten)) int send(Root &root, agent *a, uint32_t event)
{
    return dispatch(root, a, event);
}

template <class State, class Fsm> bool is_in(const Fsm &fsm)
{
    return fsm.current_state()[0] == back::get_state_id<typename Fsm::stt, State>::value;
}

// An update event would reach the innermost state first, and visitors go through boost::function.
// Reading the active states keeps the order, and lets the callbacks be inlined.
ALWAYS_INLINE void update(Root &root, agent *a)
{
    if (!is_in<Alive>(root))
        return;
    auto &alive = root.get_state<Alive &>();
    update_alive(a);
    if (is_in<Grounded>(alive)) {
        const auto &grounded = alive.get_state<Grounded &>();
        update_grounded(a);
        if (is_in<Idle>(grounded))
            update_idle(a);
        else if (is_in<Walk>(grounded))
            update_walk(a);
        else
            update_run(a);
    } else {
        update_air(a);
        if (is_in<Jump>(alive.get_state<Air &>()))
            update_jump(a);
        else
            update_fall(a);
    }
}

void open_machines(world *w)
{
    auto *roots = new Root[w->count];
    for (uint32_t i = 0; i < w->count; i++)
        roots[i].start(Start{&w->agents[i]});
    w->own = roots;
}

void deliver(const world *w, const sling_message *messages, size_t count)
{
    auto *roots = static_cast<Root *>(w->own);
    agent *agents = w->agents;
    for (size_t i = 0; i < count; i++)
        dispatch(roots[messages[i].agent], &agents[messages[i].agent], messages[i].event);
}

void update_all(const world *w)
{
    auto *roots = static_cast<Root *>(w->own);
    agent *agents = w->agents;
    for (uint32_t i = 0, count = w->count; i < count; i++)
        update(roots[i], &agents[i]);
}

void close_machines(world *w)
{
    delete[] static_cast<Root *>(w->own);
    w->own = nullptr;
}

} // namespace

const crowd_driver msm_crowd = {open_machines, deliver, update_all, close_machines};

lap msm_events(const void *input, const void * /*variant*/)
{
    const event_stream stream = *static_cast<const event_stream *>(input);
    agent a = {};
    Root root;
    root.start(Start{&a});
    const double start = bench_now();
    for (size_t i = 0; i < stream.count; i++)
        send(root, &a, stream.events[i]);
    return finish_lap(start, &a, 1);
}
