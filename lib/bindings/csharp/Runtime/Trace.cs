using System;
using System.Diagnostics.CodeAnalysis;
using Stateling.Interop;

namespace Stateling
{
    /// <summary>What a trace record reports. Later releases may add kinds.</summary>
    public enum TraceKind
    {
        /// <summary>The event is about to be offered to the active states.</summary>
        Event = 1,
        /// <summary>A deferred or buffered event is offered again.</summary>
        Retry = 2,
        /// <summary>The state did not take the event, which bubbles on.</summary>
        Passed = 3,
        /// <summary>The guard of the transition was asked.</summary>
        Guard = 4,
        /// <summary>The transition is outside its window.</summary>
        Window = 5,
        /// <summary>The handler of the state handled the event.</summary>
        Handled = 6,
        /// <summary>Nothing handled the event.</summary>
        Ignored = 7,
        /// <summary>The transition lost a conflict with one of another region.</summary>
        Preempted = 8,
        /// <summary>The transition would exit the state, which is held.</summary>
        Blocked = 9,
        /// <summary>The transition, or a change, is taken.</summary>
        Transition = 10,
        /// <summary>The state exits, whether or not it has a callback.</summary>
        Exit = 11,
        /// <summary>The state is left without its exit callback.</summary>
        SkippedExit = 12,
        /// <summary>The action of the transition runs.</summary>
        Action = 13,
        /// <summary>The state enters, whether or not it has a callback.</summary>
        Enter = 14,
        /// <summary>The event is deferred or buffered.</summary>
        Kept = 15,
        /// <summary>A buffered event ran out of time.</summary>
        Expired = 16,
        /// <summary>A waiting transition was replaced, or cannot be taken.</summary>
        Dropped = 17,
        /// <summary>The machine has ended in the top-level final state.</summary>
        Finished = 18,
        /// <summary>A chain passed its limit. The text names the states that loop.</summary>
        Loop = 19,
        /// <summary>The transition's condition gave the result.</summary>
        Condition = 20,
        /// <summary>A variable has been assigned.</summary>
        Assign = 21,
        /// <summary>An expression has failed. The text gives the cause.</summary>
        Error = 22
    }

    /// <summary>One thing that a machine did. It may be kept, and turned into text later.</summary>
    public unsafe struct TraceRecord<TState, TEvent> where TState : struct where TEvent : struct
    {
        readonly ChartHandle chart;
        readonly sling_trace record;
        [AllowNull, MaybeNull] readonly string text; // of a Loop or an Error, whose payload does not last

        internal TraceRecord(ChartHandle chart, sling_trace* live)
        {
            this.chart = chart;
            record = *live;
            record.machine = record.user = record.payload = IntPtr.Zero; // these do not last
            bool hasText = record.kind == (uint)TraceKind.Loop || record.kind == (uint)TraceKind.Error;
            text = hasText ? Utf8.Format(live) : null;
        }

        /// <summary>What happened.</summary>
        public TraceKind Kind => (TraceKind)record.kind;

        /// <summary>The state that the kind speaks of, or else the transition's source.</summary>
        public TState? State => Ids<TState>.State(record.state);

        /// <summary>The transition's source; the current leaf for a change or a stop.</summary>
        public TState? Source => Ids<TState>.State(record.source);

        /// <summary>The state that the transition or the change names, or null.</summary>
        public TState? Target => Ids<TState>.State(record.target);

        /// <summary>The event being handled, or null.</summary>
        public TEvent? Event => Ids<TEvent>.Event(record.@event);

        /// <summary>Which transition, counted from 0 in the order added; or null.</summary>
        public int? Transition => record.row == Constants.NoRow ? (int?)null : (int)record.row;

        /// <summary>A guard's or a condition's answer.</summary>
        public bool Result => record.result != 0;

        /// <summary>The record as a line of text, such as "exit Idle". Once the chart and its
        /// machines have all been disposed of, only the kind and the state.</summary>
        public override string ToString()
        {
            if (text != null || chart == null || chart.IsClosed)
                return text ?? $"{Kind} {State}";
            sling_trace copy = record;
            using (chart.Borrow())
                return Utf8.Format(&copy);
        }
    }
}
