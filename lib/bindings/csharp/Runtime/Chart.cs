using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using Stateling.Interop;

namespace Stateling
{
    /// <summary>A compiled chart. It never changes, so build it once and share it between
    /// characters and threads.</summary>
    public sealed class Chart<TOwner, TState, TEvent> : IDisposable
        where TOwner : class where TState : struct where TEvent : struct
    {
        internal readonly ChartHandle Handle;
        internal readonly CompiledChart Compiled;
        internal readonly Hooks<TOwner, TState, TEvent>[] Hooks;
        internal readonly StateRow<TOwner, TState, TEvent>[] States;
        internal readonly QuietSteps<TOwner> Steps;
        internal readonly bool HasStateClasses;
        [AllowNull, MaybeNull] internal readonly Action<TOwner, TraceRecord<TState, TEvent>> Trace;
        readonly string[] fileWarnings;
        volatile bool disposed;

        internal Chart(Compiler<TOwner, TState, TEvent> compiler,
                       StateRow<TOwner, TState, TEvent>[] states,
                       [AllowNull] Action<TOwner, TraceRecord<TState, TEvent>> trace)
        {
            Compiled = compiler.Compile();
            Handle = Compiled.Handle;
            Hooks = compiler.Hooks;
            Steps = QuietSteps.Of(Compiled.Plan, Hooks);
            fileWarnings = compiler.Warnings;
            States = states;
            HasStateClasses = Array.Exists(states, state => state.Factory != null);
            Trace = trace;
        }

        /// <summary>Ticks in a second of game time.</summary>
        public int TicksPerSecond => Compiled.TicksPerSecond;

        /// <summary>A hash of all that decides what the chart does, for a handshake between peers:
        /// its states, transitions, constants and options. It cannot see into C# code.</summary>
        public ulong Hash()
        {
            RequireOpen();
            using (Lease lease = Handle.Borrow())
                return Native.sling_chart_hash(lease.Pointer);
        }

        /// <summary>Makes a stopped machine for a character, with its own instance of each state
        /// class. It may be called inside callbacks.</summary>
        public Machine<TOwner, TState, TEvent> CreateMachine(TOwner owner)
        {
            RequireOpen();
            Interop.Check.NotNull(owner, nameof(owner));
            return new Machine<TOwner, TState, TEvent>(this, owner, new Driver(Compiled, 1, false), 0);
        }

        /// <summary>Makes an empty crowd, which has room for this many machines and updates them
        /// all in one call.</summary>
        public Crowd<TOwner, TState, TEvent> CreateCrowd(int capacity)
        {
            RequireOpen();
            Interop.Check.Range(capacity, 1, Constants.MaxAgents, nameof(capacity));
            return new Crowd<TOwner, TState, TEvent>(this, new Driver(Compiled, capacity, true));
        }

        /// <summary>Lists likely mistakes, one line for each: states that nothing leads to,
        /// transitions that are never taken, endless loops, variables that no expression reads,
        /// and the warnings of a file.</summary>
        /// <param name="changedTo">The states that your code passes to <c>ChangeState</c> or
        /// <c>StartIn</c>, since the check cannot see into it. Without them, it assumes that state
        /// classes change to every state.</param>
        public IReadOnlyList<string> Check(params TState[] changedTo)
        {
            RequireOpen();
            var findings = new List<string>(fileWarnings);
            uint[] members = Ids<TState>.Of(changedTo);
            findings.AddRange(Checker.Run(Compiled, members, HasStateClasses && members.Length == 0));
            return findings;
        }

        /// <summary>The chart as a Mermaid diagram, which GitHub and many editors show.</summary>
        public string ToMermaid() => Draw(Constants.Mermaid);

        /// <summary>The chart as a diagram for Graphviz's <c>dot</c>.</summary>
        public string ToDot() => Draw(Constants.Dot);

        /// <summary>Frees the chart once its last machine has gone. Those machines work on, but no
        /// more can be made. It may be called again.</summary>
        public void Dispose()
        {
            disposed = true;
            Handle.Dispose();
        }

        string Draw(uint format)
        {
            RequireOpen();
            using (Handle.Borrow())
                return Compiled.Draw(IntPtr.Zero, format);
        }

        void RequireOpen()
        {
            if (disposed)
                Interop.Check.ThrowDisposed("Chart");
        }
    }
}
