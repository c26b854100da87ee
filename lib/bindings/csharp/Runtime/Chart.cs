using System;
using Stateling.Interop;

namespace Stateling
{
    /// <summary>A compiled chart. It never changes, so build it once and share it between
    /// characters and threads.</summary>
    public sealed class Chart<TOwner, TState, TEvent> : IDisposable
        where TOwner : class where TState : struct where TEvent : struct
    {
        internal readonly ChartHandle Handle;
        internal readonly StateRow<TOwner, TState, TEvent>[] States;
        internal readonly TransitionRow<TOwner, TState, TEvent>[] Transitions;
        internal readonly Action<TOwner, TraceRecord<TState, TEvent>> Trace;
        volatile bool disposed;

        internal Chart(ChartHandle handle, int ticksPerSecond,
                       StateRow<TOwner, TState, TEvent>[] states,
                       TransitionRow<TOwner, TState, TEvent>[] transitions,
                       Action<TOwner, TraceRecord<TState, TEvent>> trace)
        {
            Handle = handle;
            TicksPerSecond = ticksPerSecond;
            States = states;
            Transitions = transitions;
            Trace = trace;
        }

        /// <summary>Ticks in a second of game time.</summary>
        public int TicksPerSecond { get; }

        /// <summary>Makes a stopped machine for a character, with its own instance of each state
        /// class. It may be called inside callbacks.</summary>
        public Machine<TOwner, TState, TEvent> CreateMachine(TOwner owner)
        {
            if (disposed)
                throw new ObjectDisposedException("Chart");
            return new Machine<TOwner, TState, TEvent>(this, Check.NotNull(owner, nameof(owner)));
        }

        /// <summary>Frees the chart once its last machine has gone. Those machines work on, but no
        /// more can be made. It may be called again.</summary>
        public void Dispose()
        {
            disposed = true;
            Handle.Dispose();
        }
    }
}
