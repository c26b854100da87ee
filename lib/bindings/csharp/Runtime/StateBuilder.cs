using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using Stateling.Interop;

namespace Stateling
{
    /// <summary>A state being described. Callbacks of one kind run as one, in the order in which
    /// they were added, after the method of the state's class. Every machine on the chart shares
    /// them.</summary>
    public sealed partial class StateBuilder<TOwner, TState, TEvent>
        where TOwner : class where TState : struct where TEvent : struct
    {
        internal StateRow<TOwner, TState, TEvent> Row;

        internal StateBuilder(TState id, int part, int generation)
        {
            Row.Part = part;
            Row.Generation = generation;
            Row.Tags = Array.Empty<KeyValuePair<string, string>>();
            Row.Def.id = Ids<TState>.Of(id);
            Row.Initial = Array.Empty<uint>();
            ClearCallbacks();
        }

        /// <summary>Makes this state a child of another. Children keep the order in which they were
        /// added.</summary>
        public StateBuilder<TOwner, TState, TEvent> In(TState parent)
        {
            Row.Def.parent = Ids<TState>.Of(parent);
            return this;
        }

        /// <summary>Names the descendant to enter by default, or one in each of several regions;
        /// otherwise it is the first child. For a history state, where to go while nothing is
        /// recorded.</summary>
        public StateBuilder<TOwner, TState, TEvent> Initial(params TState[] states)
        {
            Row.Initial = Ids<TState>.Of(states);
            return this;
        }

        /// <summary>Makes all of this state's children, the regions, active together.</summary>
        public StateBuilder<TOwner, TState, TEvent> Parallel() => Kind(Constants.Parallel);

        /// <summary>Makes this a leaf that completes its parent or, at the top, the
        /// machine.</summary>
        public StateBuilder<TOwner, TState, TEvent> Final() => Kind(Constants.Final);

        /// <summary>Makes this a target that stands for the child that its parent was last left
        /// in.</summary>
        public StateBuilder<TOwner, TState, TEvent> History() => Kind(Constants.History);

        /// <summary>Makes this a target that stands for the leaves that its parent was last left
        /// in.</summary>
        public StateBuilder<TOwner, TState, TEvent> DeepHistory() => Kind(Constants.DeepHistory);

        /// <summary>Makes a history state go on with the clocks and timers of the states that it
        /// remembers, from where they were.</summary>
        public StateBuilder<TOwner, TState, TEvent> Resume()
        {
            Row.Def.flags |= Constants.Resume;
            return this;
        }

        /// <summary>Labels the state, for <see cref="Machine.GetTag(string)"/> and
        /// <see cref="Machine.HasTag"/>. A later value replaces an earlier one.</summary>
        public StateBuilder<TOwner, TState, TEvent> Tag(string name, string value = "")
        {
            var tag = new KeyValuePair<string, string>(
                Check.Text(name, nameof(name)), Check.Text(value, nameof(value)));
            Row.Tags = Rows.Append(Array.FindAll(Row.Tags, earlier => earlier.Key != name), tag);
            return this;
        }

        /// <summary>Names the event that is raised when a final child enters or, for a parallel
        /// state, when every region is in one.</summary>
        public StateBuilder<TOwner, TState, TEvent> Done(TEvent e)
        {
            Row.Def.done = Ids<TEvent>.Of(e);
            return this;
        }

        /// <summary>Holds the exit for this many seconds: a transition out of the state
        /// waits.</summary>
        public StateBuilder<TOwner, TState, TEvent> Hold(double seconds)
        {
            Row.Hold = Duration<TOwner>.Of(seconds);
            return this;
        }

        /// <summary>The same, for an expression that gives seconds, such as a variable. It is
        /// worked out as the state enters.</summary>
        public StateBuilder<TOwner, TState, TEvent> Hold(string seconds)
        {
            Row.Hold = Duration<TOwner>.Of(seconds);
            return this;
        }

        /// <summary>The same, for seconds that the owner gives as the state enters.</summary>
        public StateBuilder<TOwner, TState, TEvent> Hold(Func<TOwner, double> seconds)
        {
            Row.Hold = Duration<TOwner>.Of(seconds);
            return this;
        }

        /// <summary>Holds the exit until <see cref="Machine{TOwner, TState, TEvent}.Ready(TState)"/>
        /// is called.</summary>
        public StateBuilder<TOwner, TState, TEvent> HoldUntilReady()
        {
            Row.Def.flags |= Constants.HoldUntilReady;
            return this;
        }

        /// <summary>Adds a callback that runs on entry, with the state active.</summary>
        public StateBuilder<TOwner, TState, TEvent> OnEnter(
            Callback<TOwner, TState, TEvent> action)
        {
            Row.Hooks.Enter = Lambdas<TOwner, TState, TEvent>.Then(Row.Hooks.Enter, NotAsync(action));
            return this;
        }

        /// <summary>The same, for a callback that needs only the owner.</summary>
        public StateBuilder<TOwner, TState, TEvent> OnEnter(Action<TOwner> action) =>
            OnEnter(Lambdas<TOwner, TState, TEvent>.Widen(NotAsync(action)));

        /// <summary>Adds a script, such as "jumps = 2". Scripts run before callbacks.</summary>
        public StateBuilder<TOwner, TState, TEvent> OnEnter(string script)
        {
            Row.EnterScript = Rows.Then(Row.EnterScript, script);
            return this;
        }

        /// <summary>Adds a callback that runs on exit, with the state still active.</summary>
        public StateBuilder<TOwner, TState, TEvent> OnExit(
            Callback<TOwner, TState, TEvent> action)
        {
            Row.Hooks.Exit = Lambdas<TOwner, TState, TEvent>.Then(Row.Hooks.Exit, action);
            return this;
        }

        /// <summary>The same, for a callback that needs only the owner.</summary>
        public StateBuilder<TOwner, TState, TEvent> OnExit(Action<TOwner> action) =>
            OnExit(Lambdas<TOwner, TState, TEvent>.Widen(action));

        /// <summary>Adds a script that runs on exit, before the callbacks.</summary>
        public StateBuilder<TOwner, TState, TEvent> OnExit(string script)
        {
            Row.ExitScript = Rows.Then(Row.ExitScript, script);
            return this;
        }

        /// <summary>Adds a callback for <see cref="Phase.Update"/>.</summary>
        public StateBuilder<TOwner, TState, TEvent> OnUpdate(
            Callback<TOwner, TState, TEvent> action) => OnUpdate(Phase.Update, action);

        /// <summary>The same, for a callback that needs only the owner.</summary>
        public StateBuilder<TOwner, TState, TEvent> OnUpdate(Action<TOwner> action) =>
            OnUpdate(Phase.Update, action);

        /// <summary>Adds a callback for a phase.</summary>
        public StateBuilder<TOwner, TState, TEvent> OnUpdate(
            Phase phase, Callback<TOwner, TState, TEvent> action) =>
            AddUpdate(phase, NotAsync(action), null);

        /// <summary>The same, for a callback that needs only the owner.</summary>
        public StateBuilder<TOwner, TState, TEvent> OnUpdate(Phase phase, Action<TOwner> action) =>
            AddUpdate(phase, Lambdas<TOwner, TState, TEvent>.Widen(NotAsync(action)), action);

        /// <summary>Adds a handler for the events that none of this state's transitions took. It
        /// returns true if it has handled the event, and false to pass it on.</summary>
        public StateBuilder<TOwner, TState, TEvent> OnEvent(
            Condition<TOwner, TState, TEvent> handler)
        {
            Row.Hooks.Handler = Lambdas<TOwner, TState, TEvent>.Or(Row.Hooks.Handler, handler);
            return this;
        }

        internal StateBuilder<TOwner, TState, TEvent> Copy() =>
            (StateBuilder<TOwner, TState, TEvent>)MemberwiseClone();

        internal void ClearCallbacks() => Row.Hooks = new Hooks<TOwner, TState, TEvent>
        {
            Updates = new Update<TOwner, TState, TEvent>[Constants.MaxPhases]
        };

        StateBuilder<TOwner, TState, TEvent> AddUpdate(
            Phase phase, Callback<TOwner, TState, TEvent> action, [AllowNull] Action<TOwner> plain)
        {
            uint index = Check.Range((int)phase, 0, Constants.MaxPhases - 1, nameof(phase));
            var updates = (Update<TOwner, TState, TEvent>[])Row.Hooks.Updates.Clone();
            updates[index].Plain = updates[index].Full == null ? plain : null;
            updates[index].ClassRow = null;
            updates[index].Full = Lambdas<TOwner, TState, TEvent>.Then(updates[index].Full, action);
            Row.Hooks.Updates = updates;
            return this;
        }

        T NotAsync<T>(T action) where T : class =>
            Async.IsAsync(((Delegate)(object)Check.NotNull(action, nameof(action))).Method)
                ? throw Async.Refusal(Row.Id)
                : action;

        StateBuilder<TOwner, TState, TEvent> Kind(uint kind)
        {
            if (Row.Def.kind != 0 && Row.Def.kind != kind)
                throw new InvalidOperationException(
                    $"state {Row.Id}: choose one of Parallel, Final, History and DeepHistory");
            Row.Def.kind = kind;
            return this;
        }
    }
}
