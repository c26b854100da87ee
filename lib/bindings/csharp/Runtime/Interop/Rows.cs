using System;

namespace Stateling.Interop
{
    // A state as it has been described: the C row's numbers, and what C cannot hold. A struct whose
    // arrays are replaced and never changed, so that a chart's copy is safe from its builder.
    struct StateRow<TOwner, TState, TEvent>
        where TOwner : class where TState : struct where TEvent : struct
    {
        public sling_state_def Def;
        public double Hold;
        public uint[] Initial;
        public Callback<TOwner, TState, TEvent> Enter, Exit;
        public Callback<TOwner, TState, TEvent>[] Updates;
        public Condition<TOwner, TState, TEvent> Handler;
        public Func<TOwner, State<TOwner, TState, TEvent>> Factory;

        public TState Id => Ids<TState>.Member(Def.id);
    }

    // Likewise a transition.
    struct TransitionRow<TOwner, TState, TEvent>
        where TOwner : class where TState : struct where TEvent : struct
    {
        public sling_transition_def Def;
        public double After, Until;
        public uint[] Targets;
        public Condition<TOwner, TState, TEvent> Guard;
        public Callback<TOwner, TState, TEvent> Action;
        public string GuardName, ActionName;

        // For messages, in the library's manner: "Idle -> Walk".
        public override string ToString()
        {
            string from = Ids<TState>.MemberOrNull(Def.from)?.ToString() ?? "any state";
            return Targets.Length == 0 ? "from " + from
                                       : from + " -> " + Ids<TState>.Member(Targets[0]);
        }
    }
}
