using System;
using System.Diagnostics.CodeAnalysis;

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

        public static Hooks<TOwner, TState, TEvent> Calling(Action<TOwner, Arguments> function)
        {
            Check.NotNull(function, nameof(function));
            return Giving(Constants.Undefined, (owner, arguments) =>
            {
                function(owner, arguments);
                return 0;
            });
        }

        public static Hooks<TOwner, TState, TEvent> Returning(
            Func<TOwner, Arguments, double> function) =>
            Giving(Constants.Double, Check.NotNull(function, nameof(function)));

        public static Hooks<TOwner, TState, TEvent> Testing(Func<TOwner, Arguments, bool> function)
        {
            Check.NotNull(function, nameof(function));
            return Giving(Constants.Bool, (owner, arguments) => function(owner, arguments) ? 1 : 0);
        }

        // A file calls it as a guard, and an expression as a function.
        public static Hooks<TOwner, TState, TEvent> Named(Condition<TOwner, TState, TEvent> guard)
        {
            var hooks = Testing((owner, arguments) => guard(owner, CallOf(arguments)));
            hooks.Guard.Full = Check.NotNull(guard, nameof(guard));
            return hooks;
        }

        // Likewise, and a file may call it as the update of any phase.
        public static Hooks<TOwner, TState, TEvent> Named(Callback<TOwner, TState, TEvent> action)
        {
            var hooks = Calling((owner, arguments) => action(owner, CallOf(arguments)));
            hooks.Action = Check.NotNull(action, nameof(action));
            hooks.Updates = new Update<TOwner, TState, TEvent>[Constants.MaxPhases];
            Array.Fill(hooks.Updates, new Update<TOwner, TState, TEvent> { Full = action });
            return hooks;
        }

        public static Callback<TOwner, TState, TEvent> Then(
            [AllowNull] Callback<TOwner, TState, TEvent> first,
            Callback<TOwner, TState, TEvent> action)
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
            [AllowNull] Condition<TOwner, TState, TEvent> first,
            Condition<TOwner, TState, TEvent> guard)
        {
            Check.NotNull(guard, nameof(guard));
            return first == null ? guard : (owner, call) =>
                first(owner, call) && !call.Machine.IsDisposed && guard(owner, call);
        }

        public static Condition<TOwner, TState, TEvent> Or(
            [AllowNull] Condition<TOwner, TState, TEvent> first,
            Condition<TOwner, TState, TEvent> handler)
        {
            Check.NotNull(handler, nameof(handler));
            return first == null ? handler : (owner, call) =>
                first(owner, call) || call.Machine.IsDisposed || handler(owner, call);
        }

        static Call<TOwner, TState, TEvent> CallOf(Arguments arguments) =>
            ((Machine<TOwner, TState, TEvent>)arguments.Machine).Call;

        static Hooks<TOwner, TState, TEvent> Giving(uint type, Func<TOwner, Arguments, double> number) =>
            new Hooks<TOwner, TState, TEvent>
            {
                Function = (owner, arguments) =>
                    new sling_value { type = type, number = number(owner, arguments) }
            };
    }
}
