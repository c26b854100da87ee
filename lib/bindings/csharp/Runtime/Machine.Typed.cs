using System;
using System.Runtime.CompilerServices;
using Stateling.Interop;

namespace Stateling
{
    /// <summary>One character's place in a chart. Make one with
    /// <see cref="Chart{TOwner, TState, TEvent}.CreateMachine"/>, or in a crowd.</summary>
    /// <typeparam name="TOwner">The character.</typeparam>
    /// <typeparam name="TState">The enum of states.</typeparam>
    /// <typeparam name="TEvent">The enum of events.</typeparam>
    public sealed unsafe partial class Machine<TOwner, TState, TEvent> : Machine
        where TOwner : class where TState : struct where TEvent : struct
    {
        readonly Hooks<TOwner, TState, TEvent>[] hooks;

        internal Machine(Chart<TOwner, TState, TEvent> chart, TOwner owner, Driver driver, int index)
            : base(chart.Compiled, driver, index)
        {
            Chart = chart;
            Owner = owner;
            hooks = chart.Hooks;
            steps = chart.Steps;
            Instances = chart.HasStateClasses
                ? new State<TOwner, TState, TEvent>[chart.States.Length]
                : Array.Empty<State<TOwner, TState, TEvent>>();
            try
            {
                for (int i = 0; i < Instances.Length; i++)
                    if (chart.States[i].Factory != null)
                        Instances[i] = CreateInstance(chart.States[i]);
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        /// <summary>The chart that the machine runs.</summary>
        public Chart<TOwner, TState, TEvent> Chart { get; }

        /// <summary>The character, which every callback is given.</summary>
        public TOwner Owner { get; }

        // This machine's own object for each state that is a class, by row.
        internal State<TOwner, TState, TEvent>[] Instances { get; }

        internal Call<TOwner, TState, TEvent> Call
        {
            get
            {
                if (Frame.Number == 0 && Frame.Call != null) // a quiet frame leaves this until now
                {
                    Frame.Number = Driver.NextCallback();
                    Frame.DeltaTime = IsInQuietUpdate ? FrameTime : 0;
                }
                return new Call<TOwner, TState, TEvent>(this, Frame.Number);
            }
        }

        /// <summary>As <see cref="Machine.Start"/>, but in a state at any depth, or one in each of
        /// several regions. Other regions start as usual.</summary>
        public Status StartIn(params TState[] states)
        {
            uint[] ids = Array.ConvertAll(Check.NotNull(states, nameof(states)), IdForCommand);
            fixed (uint* list = ids)
                return Finish(Native.sling_start_in(Begin(), list, (UIntPtr)ids.Length));
        }

        internal override bool Dispatch(Hook hook, void* more)
        {
            if (hook == Hook.Trace)
                return Trace((sling_trace*)more);
            ref Hooks<TOwner, TState, TEvent> row = ref hooks[(int)Frame.Call->data];
            if (hook == Hook.Guard)
                return row.Guard.Plain != null ? row.Guard.Plain(Owner) : Ask(row.Guard.Full);
            if (hook == Hook.Event)
                return Ask(row.Handler);
            if (hook == Hook.Update)
                RunUpdate(ref row.Updates[Frame.Call->phase]);
            else if (hook == Hook.Function)
                RunFunction(row.Function, (HostCall*)more);
            else
                Run(hook == Hook.Enter ? row.Enter : hook == Hook.Exit ? row.Exit : row.Action);
            return true;
        }

        // These are apart, so that no callback pays for the structs that others keep on the stack.
        [MethodImpl(MethodImplOptions.NoInlining)]
        bool Ask(Condition<TOwner, TState, TEvent> condition) => condition(Owner, Call);

        [MethodImpl(MethodImplOptions.NoInlining)]
        void Run(Callback<TOwner, TState, TEvent> callback) => callback(Owner, Call);

        [MethodImpl(MethodImplOptions.NoInlining)]
        void RunFunction(Func<TOwner, Arguments, sling_value> function, HostCall* host) =>
            *host->Result = function(Owner, new Arguments(this, host));

        [MethodImpl(MethodImplOptions.NoInlining)]
        bool Trace(sling_trace* record)
        {
            Chart.Trace?.Invoke(Owner, new TraceRecord<TState, TEvent>(Chart.Handle, record));
            return true;
        }

        // Goes on from `*next`, which is left at the machine whose callback has thrown.
        internal override void DispatchBatch(sling_call* call, uint** next, uint* end)
        {
            Update<TOwner, TState, TEvent> update = hooks[(int)call->data].Updates[call->phase];
            Machine[] machines = Driver.Machines;
            for (uint* agent = *next; agent != end; *next = ++agent)
            {
                var machine = (Machine<TOwner, TState, TEvent>)machines[*agent];
                if (machine == null || machine.IsDisposed)
                    continue;
                Driver.OpenFrame(machine, call);
                machine.RunUpdate(ref update);
                Driver.CloseFrame(machine, default(Frame));
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        void RunUpdate(ref Update<TOwner, TState, TEvent> update)
        {
            if (update.Plain != null)
                update.Plain(Owner);
            else
                Run(update.Full);
        }

        State<TOwner, TState, TEvent> CreateInstance(StateRow<TOwner, TState, TEvent> row)
        {
            State<TOwner, TState, TEvent> instance = row.Factory(Owner);
            if (instance == null)
                throw new InvalidOperationException($"state {row.Id}: the factory returned null");
            string mistake = StateClass.MistakeIn(instance.GetType(), typeof(State<TOwner, TState, TEvent>));
            if (mistake.Length > 0)
                throw new InvalidOperationException($"state {row.Id}: {mistake}");
            instance.Attach(this, row.Id);
            return instance;
        }
    }
}
