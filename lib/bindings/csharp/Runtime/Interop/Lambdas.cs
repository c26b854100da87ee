using System;

namespace Stateling.Interop
{
    // Makes the user's lambdas into one callback of the full form. Where two are joined the first
    // may be null, and the second does not run if the first has disposed of the machine.
    static class Lambdas<TOwner, TState, TEvent>
        where TOwner : class where TState : struct where TEvent : struct
    {
        public static Callback<TOwner, TState, TEvent> Widen(Action<TOwner> action)
        {
            Check.NotNull(action, nameof(action));
            return (owner, _) => action(owner);
        }

        public static Condition<TOwner, TState, TEvent> Widen(Func<TOwner, bool> guard)
        {
            Check.NotNull(guard, nameof(guard));
            return (owner, _) => guard(owner);
        }

        public static Callback<TOwner, TState, TEvent> Then(
            Callback<TOwner, TState, TEvent> first, Callback<TOwner, TState, TEvent> action)
        {
            Check.NotNull(action, nameof(action));
            if (first == null)
                return action;
            return (owner, call) =>
            {
                first(owner, call);
                if (!call.Machine.IsDisposed)
                    action(owner, call);
            };
        }

        public static Condition<TOwner, TState, TEvent> And(
            Condition<TOwner, TState, TEvent> first, Condition<TOwner, TState, TEvent> guard)
        {
            Check.NotNull(guard, nameof(guard));
            return first == null ? guard : (owner, call) =>
                first(owner, call) && !call.Machine.IsDisposed && guard(owner, call);
        }

        public static Condition<TOwner, TState, TEvent> Or(
            Condition<TOwner, TState, TEvent> first, Condition<TOwner, TState, TEvent> handler)
        {
            Check.NotNull(handler, nameof(handler));
            return first == null ? handler : (owner, call) =>
                first(owner, call) || call.Machine.IsDisposed || handler(owner, call);
        }
    }
}
