using System;
using System.Diagnostics.CodeAnalysis;
using Stateling.Interop;

namespace Stateling
{
    /// <summary>A transition being described. Those of one state are tried in the order in which
    /// they were added.</summary>
    public sealed class TransitionBuilder<TOwner, TState, TEvent>
        where TOwner : class where TState : struct where TEvent : struct
    {
        internal TransitionRow<TOwner, TState, TEvent> Row;

        internal TransitionBuilder(uint from, int part, int generation)
        {
            Row.Part = part;
            Row.Generation = generation;
            Row.Def.from = from;
            Row.Targets = Array.Empty<uint>();
        }

        /// <summary>Names the event. Without one, the transition is taken when its guard holds or
        /// its time is up.</summary>
        public TransitionBuilder<TOwner, TState, TEvent> On(TEvent e)
        {
            if (Row.Def.on != 0)
                throw new InvalidOperationException(
                    $"transition {Row}: it has an event already; add another transition for {e}");
            Row.Def.on = Ids<TEvent>.Of(e);
            return this;
        }

        /// <summary>Takes every event.</summary>
        public TransitionBuilder<TOwner, TState, TEvent> OnAnyEvent() => Flag(Constants.AnyEvent);

        /// <summary>Names the target, or one in each of several regions. Without one, the action
        /// runs and the state stays.</summary>
        public TransitionBuilder<TOwner, TState, TEvent> To(params TState[] states)
        {
            if (Row.Targets.Length > 0)
                throw new InvalidOperationException(
                    $"transition {Row}: it has a target already; name all targets in one To");
            Row.Targets = Ids<TState>.Of(states);
            return this;
        }

        /// <summary>Applies once the source has been active for this many seconds. Without an
        /// event, that makes a timer.</summary>
        public TransitionBuilder<TOwner, TState, TEvent> After(double seconds)
        {
            Row.After = Duration<TOwner>.Of(seconds);
            return this;
        }

        /// <summary>The same, for an expression that gives seconds, such as a variable. It is
        /// worked out as the source enters.</summary>
        public TransitionBuilder<TOwner, TState, TEvent> After(string seconds)
        {
            Row.After = Duration<TOwner>.Of(seconds);
            return this;
        }

        /// <summary>The same, for seconds that the owner gives as the source enters.</summary>
        public TransitionBuilder<TOwner, TState, TEvent> After(Func<TOwner, double> seconds)
        {
            Row.After = Duration<TOwner>.Of(seconds);
            return this;
        }

        /// <summary>Stops applying once the source has been active for this many seconds, which
        /// must be more than 0.</summary>
        public TransitionBuilder<TOwner, TState, TEvent> Until(double seconds)
        {
            // To the library 0 means "for ever", the opposite of what a window tuned to 0 means.
            if (seconds == 0)
                throw new ArgumentOutOfRangeException(
                    nameof(seconds), $"transition {Row}: it would never apply; leave it out");
            Row.Until = Duration<TOwner>.Of(seconds);
            return this;
        }

        /// <summary>The same, for an expression that gives seconds, such as a variable. It is
        /// worked out as the source enters.</summary>
        public TransitionBuilder<TOwner, TState, TEvent> Until(string seconds)
        {
            Row.Until = Duration<TOwner>.Of(seconds);
            return this;
        }

        /// <summary>The same, for seconds that the owner gives as the source enters.</summary>
        public TransitionBuilder<TOwner, TState, TEvent> Until(Func<TOwner, double> seconds)
        {
            Row.Until = Duration<TOwner>.Of(seconds);
            return this;
        }

        /// <summary>Adds a condition, such as "speed > 0.1". The library tests it without calling
        /// C#, and before any guard.</summary>
        public TransitionBuilder<TOwner, TState, TEvent> When(string condition)
        {
            Check.Text(condition, nameof(condition));
            Row.Condition = Row.Condition == null ? condition : $"({Row.Condition}) && ({condition})";
            return this;
        }

        /// <summary>Adds a guard, which may only read the machine; all guards must hold. The name
        /// is for traces, and defaults to the method's.</summary>
        public TransitionBuilder<TOwner, TState, TEvent> When(
            Condition<TOwner, TState, TEvent> guard, [AllowNull] string name = null) =>
            AddGuard(guard, null, name ?? NameOf(guard));

        /// <summary>The same, for a guard that needs only the owner.</summary>
        public TransitionBuilder<TOwner, TState, TEvent> When(
            Func<TOwner, bool> guard, [AllowNull] string name = null) =>
            AddGuard(Lambdas<TOwner, TState, TEvent>.Widen(guard), guard, name ?? NameOf(guard));

        /// <summary>Adds an action, which runs between the exits and the entries. The name is for
        /// traces, and defaults to the method's.</summary>
        public TransitionBuilder<TOwner, TState, TEvent> Do(
            Callback<TOwner, TState, TEvent> action, [AllowNull] string name = null) =>
            AddAction(action, name ?? NameOf(action));

        /// <summary>The same, for an action that needs only the owner.</summary>
        public TransitionBuilder<TOwner, TState, TEvent> Do(
            Action<TOwner> action, [AllowNull] string name = null) =>
            AddAction(Lambdas<TOwner, TState, TEvent>.Widen(action), name ?? NameOf(action));

        /// <summary>Adds a script, such as "jumps--". Scripts run before actions.</summary>
        public TransitionBuilder<TOwner, TState, TEvent> Do(string script)
        {
            Row.Script = Rows.Then(Row.Script, script);
            return this;
        }

        /// <summary>Gives the seconds that animations should cross-fade for, which
        /// <see cref="Machine{TOwner, TState, TEvent}.RegionChanged"/> passes on.</summary>
        public TransitionBuilder<TOwner, TState, TEvent> Blend(double seconds)
        {
            Row.Def.blend = (float)Check.Seconds(seconds);
            return this;
        }

        /// <summary>Is tried before the transitions of the states below its source. From any state,
        /// it then comes first, as in an Animator.</summary>
        public TransitionBuilder<TOwner, TState, TEvent> First() => Flag(Constants.First);

        /// <summary>Drops the exit callback of the sibling that is being left.</summary>
        public TransitionBuilder<TOwner, TState, TEvent> SkipExit() => Flag(Constants.SkipExit);

        /// <summary>Makes a target that is active exit and enter again.</summary>
        public TransitionBuilder<TOwner, TState, TEvent> Reenter() => Flag(Constants.Reenter);

        /// <summary>With a target below the source: all below the source exits.</summary>
        public TransitionBuilder<TOwner, TState, TEvent> Local() => Flag(Constants.Local);

        /// <summary>With a target below the source: the source exits and enters too.</summary>
        public TransitionBuilder<TOwner, TState, TEvent> External() => Flag(Constants.External);

        /// <summary>Goes through holds.</summary>
        public TransitionBuilder<TOwner, TState, TEvent> Force() => Flag(Constants.Force);

        /// <summary>Says that the transition is meant to have no event, guard or time.</summary>
        public TransitionBuilder<TOwner, TState, TEvent> Always() => Flag(Constants.Always);

        /// <summary>Keeps the event, and offers it again after each change of state.</summary>
        public TransitionBuilder<TOwner, TState, TEvent> Defer() => Flag(Constants.Defer);

        internal TransitionBuilder<TOwner, TState, TEvent> Copy() =>
            (TransitionBuilder<TOwner, TState, TEvent>)MemberwiseClone();

        // The compiler's names for lambdas begin with '<', and would tell a reader nothing.
        [return: MaybeNull]
        static string NameOf(Delegate callback)
        {
            var name = callback?.Method.Name;
            return name == null || name.Contains('<') ? null : name;
        }

        [return: MaybeNull]
        static string Join([AllowNull] string first, string separator, [AllowNull] string name) =>
            name == null ? first : (first == null ? "" : first + separator) + Check.Text(name, nameof(name));

        TransitionBuilder<TOwner, TState, TEvent> AddGuard(
            Condition<TOwner, TState, TEvent> guard, [AllowNull] Func<TOwner, bool> plain,
            [AllowNull] string name)
        {
            Row.GuardName = Join(Row.GuardName, " && ", name);
            Row.Hooks.Guard.Plain = Row.Hooks.Guard.Full == null ? plain : null;
            Row.Hooks.Guard.Full = Lambdas<TOwner, TState, TEvent>.And(Row.Hooks.Guard.Full, guard);
            return this;
        }

        TransitionBuilder<TOwner, TState, TEvent> AddAction(
            Callback<TOwner, TState, TEvent> action, [AllowNull] string name)
        {
            Row.ActionName = Join(Row.ActionName, "; ", name);
            Row.Hooks.Action = Lambdas<TOwner, TState, TEvent>.Then(Row.Hooks.Action, action);
            return this;
        }

        TransitionBuilder<TOwner, TState, TEvent> Flag(uint flag)
        {
            Row.Def.flags |= flag;
            return this;
        }
    }
}
