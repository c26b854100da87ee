using System;
using System.ComponentModel;
using System.Diagnostics.CodeAnalysis;
using Stateling.Interop;

namespace Stateling
{
    /// <summary>A chart being described. States and transitions may come in any order. It holds
    /// nothing native, so it needs no disposing of.</summary>
    /// <typeparam name="TOwner">The character.</typeparam>
    /// <typeparam name="TState">An enum of states, with any values and underlying type.</typeparam>
    /// <typeparam name="TEvent">Likewise an enum of events, or <see cref="NoEvent"/>.</typeparam>
    public sealed partial class ChartBuilder<TOwner, TState, TEvent>
        where TOwner : class where TState : struct where TEvent : struct
    {
        internal Description<TOwner, TState, TEvent> Description =
            new Description<TOwner, TState, TEvent>();
        [AllowNull, MaybeNull] Action<TOwner, TraceRecord<TState, TEvent>> trace;
        int part; // the one that is being described

        /// <summary>Begins an empty chart.</summary>
        public ChartBuilder()
        {
            Ids<TState>.RequireEnum();
            Ids<TEvent>.RequireEnum();
        }

        /// <summary>How finely machines count time. Every time is rounded to whole ticks.</summary>
        public int TicksPerSecond { get; set; } = 1000;

        /// <summary>Events that callbacks can have queued at once.</summary>
        public int QueueLength { get; set; } = 64;

        /// <summary>Deferred, buffered and delayed events that a machine can keep.</summary>
        public int StoreLength { get; set; } = 8;

        /// <summary>The largest struct without references, in bytes, that can wait.</summary>
        public int PayloadSize { get; set; } = 64;

        /// <summary>Further steps that one step may cause.</summary>
        public int ChainLimit { get; set; } = 10000;

        /// <summary>Bytes for the events that a crowd's updates can have waiting at once.
        /// Each takes up to 24 and its payload.</summary>
        public int CrowdQueueSize { get; set; } = 65536;

        /// <summary>Machines of one crowd that may be inside callbacks at once, each called from the
        /// one before. One more throws. With 0, calls that nest deep are posted.</summary>
        public int NestingLimit { get; set; }

        /// <summary>Whether guards and conditions without an event are checked only once in each
        /// update, before its callbacks. Then each region takes one such transition at most, as in
        /// an Animator, and guards cost half as much.</summary>
        public bool PollOnce { get; set; }

        /// <summary>Has no effect: guards are always asked again for the events that wait.</summary>
        [EditorBrowsable(EditorBrowsableState.Never)]
        public bool RetryGuards { get; set; }

        /// <summary>Whether machines have a <see cref="Machine.TimeScale"/>.</summary>
        public bool TimeScales { get; set; }

        /// <summary>Has no effect: <c>PreviousIn</c> always works.</summary>
        [EditorBrowsable(EditorBrowsableState.Never)]
        public bool PreviousByRegion { get; set; }

        internal bool IsInPart => part != 0;

        /// <summary>Gives a copy of this builder, for another kind of character. There, a new
        /// transition is tried before the inherited ones, and replaces those with the same source,
        /// event and target. A constant, variable or bound name replaces the inherited one.
        /// <c>State</c> gives an inherited state to add to, and a class replaces its callbacks.
        /// </summary>
        public ChartBuilder<TOwner, TState, TEvent> Variant()
        {
            var variant = (ChartBuilder<TOwner, TState, TEvent>)MemberwiseClone();
            variant.Description = Description.Variant();
            variant.part = 0;
            return variant;
        }

        /// <summary>Adds a state, to which lambdas may be added.</summary>
        public StateBuilder<TOwner, TState, TEvent> State(TState id) => Description.States[RowOf(id)];

        /// <summary>Adds a state written as a class; each machine makes its own instance.</summary>
        public StateBuilder<TOwner, TState, TEvent> State<TClass>(TState id)
            where TClass : State<TOwner, TState, TEvent>, new() =>
            AddClass(id, _ => new TClass(), typeof(TClass));

        /// <summary>Adds a state written as a class; the factory gives each machine an instance of
        /// its own, from its owner.</summary>
        public StateBuilder<TOwner, TState, TEvent> State(
            TState id, Func<TOwner, State<TOwner, TState, TEvent>> factory) =>
            AddClass(id, Check.NotNull(factory, nameof(factory)), null);

        /// <summary>Adds a transition from a state, and so from all that is below it.</summary>
        public TransitionBuilder<TOwner, TState, TEvent> From(TState source) =>
            AddTransition(Ids<TState>.Of(source));

        /// <summary>Adds a transition from any state. The states' own are tried first.</summary>
        public TransitionBuilder<TOwner, TState, TEvent> FromAny() => AddTransition(0);

        /// <summary>Adds a set of states and transitions below a parent, so that the same set can be
        /// added below other parents too. Each copy has its own states, variables and bound names,
        /// which are called "LeftHand.Firing" and so on. Events are shared.</summary>
        /// <param name="parent">Stands in for the top of the chart, and for "any state".</param>
        /// <param name="describe">Is called at once, with this builder.</param>
        public void Part(TState parent, Action<ChartBuilder<TOwner, TState, TEvent>> describe)
        {
            Check.NotNull(describe, nameof(describe));
            int outer = part;
            part = Description.PartBelow(parent, outer);
            try
            {
                describe(this);
            }
            finally
            {
                part = outer;
            }
        }

        /// <summary>Makes the transitions on one event take these others too.</summary>
        public void Family(TEvent head, params TEvent[] members)
        {
            foreach (uint member in Ids<TEvent>.Of(members))
                Description.Families[member - 1] = Ids<TEvent>.Of(head);
        }

        /// <summary>Says where machines start: in a state at any depth, or one in each of several
        /// regions. Otherwise they start in the first top-level state.</summary>
        public void StartIn(params TState[] states)
        {
            if (IsInPart)
                throw new InvalidOperationException(
                    "a part cannot say where machines start; use Initial() on its parent");
            Description.Initial = Ids<TState>.Of(states);
        }

        /// <summary>Sets the one hook that is told each thing that any machine on the chart does.
        /// It may only read the machine. A traced chart runs without its fast paths.</summary>
        public void OnTrace(Action<TOwner, TraceRecord<TState, TEvent>> hook) =>
            trace = Check.NotNull(hook, nameof(hook));

        /// <summary>Checks and compiles the chart, or throws a <see cref="StatelingException"/>
        /// that says what to fix. The builder stays usable, and no longer affects the chart.
        /// </summary>
        public Chart<TOwner, TState, TEvent> Build()
        {
            using (var compiler = new Compiler<TOwner, TState, TEvent>(Description, Options()))
                return new Chart<TOwner, TState, TEvent>(
                    compiler, Description.States.ConvertAll(state => state.Row).ToArray(), trace);
        }

        static uint Positive(int value, string name) => Check.Range(value, 1, int.MaxValue, name);

        unsafe sling_options Options()
        {
            const int largestPayload = Constants.MaxPayloadSize - PackedPayload.LabelSize;
            uint payloadSize = Check.Range(PayloadSize, 0, largestPayload, nameof(PayloadSize));
            return new sling_options
            {
                size = (UIntPtr)sizeof(sling_options),
                trace = trace != null ? Callbacks.Trace : IntPtr.Zero,
                on_loop = Callbacks.Cause,
                on_error = Callbacks.Cause,
                on_settled = Callbacks.Settled,
                settled_switch = (UIntPtr)DriverHandle.HasListener,
                ticks_per_second = Positive(TicksPerSecond, nameof(TicksPerSecond)),
                queue_length = Positive(QueueLength, nameof(QueueLength)),
                store_length = Positive(StoreLength, nameof(StoreLength)),
                chain_limit = Positive(ChainLimit, nameof(ChainLimit)),
                batch_queue_bytes = Positive(CrowdQueueSize, nameof(CrowdQueueSize)),
                nesting_limit = Check.Range(NestingLimit, 0, int.MaxValue, nameof(NestingLimit)),
                payload_size =
                    Math.Max(payloadSize, (uint)sizeof(References.Key)) + PackedPayload.LabelSize,
                flags = (PollOnce ? Constants.PollOnce : 0) | (TimeScales ? Constants.TimeScales : 0)
            };
        }

        // Of an inherited state, or else of a new one.
        int RowOf(TState id)
        {
            uint member = Ids<TState>.Of(id);
            int generation = Description.Generation;
            int inherited = generation == 0 ? -1 : Description.States.FindIndex(state =>
                state.Row.Def.id == member && state.Row.Part == part && state.Row.Generation < generation);
            if (inherited >= 0)
                return inherited;
            Description.States.Add(new StateBuilder<TOwner, TState, TEvent>(id, part, generation));
            return Description.States.Count - 1;
        }

        StateBuilder<TOwner, TState, TEvent> AddClass(
            TState id, Func<TOwner, State<TOwner, TState, TEvent>> factory, [AllowNull] Type type)
        {
            int row = RowOf(id);
            StateBuilder<TOwner, TState, TEvent> state = Description.States[row];
            state.ClearCallbacks();
            state.Row.Factory = factory;
            StateClass.AddMethods(state, row, type);
            return state;
        }

        TransitionBuilder<TOwner, TState, TEvent> AddTransition(uint from)
        {
            var transition =
                new TransitionBuilder<TOwner, TState, TEvent>(from, part, Description.Generation);
            Description.Transitions.Add(transition);
            return transition;
        }
    }

    /// <summary>The event type of a chart that has no events.</summary>
    public enum NoEvent { }

    /// <summary>The state type of a chart from a file whose states your code never names.</summary>
    public enum NoState { }
}
