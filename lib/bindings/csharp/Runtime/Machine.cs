using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using Stateling.Interop;

namespace Stateling
{
    /// <summary>One character's place in a chart: the part that needs no type arguments, for code
    /// that drives or saves machines of many kinds. One thread at a time may use it; a second
    /// gets an <see cref="InvalidOperationException"/>.</summary>
    /// <remarks>A call that the library refuses throws <see cref="StatelingException"/>. A call
    /// that runs callbacks completes its steps even if one of them throws, and then rethrows the
    /// exception, or an <see cref="AggregateException"/> of several. It gives
    /// <see cref="Status.Gone"/> if one disposed of the machine.</remarks>
    public abstract unsafe partial class Machine : IDisposable
    {
        internal readonly CompiledChart Compiled;
        internal readonly Driver Driver;
        internal readonly byte* Block; // the native machine
        internal Frame Frame;
        internal bool NeedsAfterCall; // it has references or activities, or is disposed of
        internal bool IsScheduled;    // it waits in its driver's queue

        readonly DriverHandle handle;
        [AllowNull, MaybeNull] References references;
        [AllowNull, MaybeNull] Activities activities;
        bool isRemoved;

        internal Machine(CompiledChart chart, Driver driver, int index)
        {
            Compiled = chart;
            Driver = driver;
            Index = index;
            handle = driver.Handle;
            Block = (byte*)handle.Machine(index);
            Character = handle.Character(index);
            quickSlots = chart.QuickSlots;
            Plan = chart.Plan;
            FindPlaces(Plan.Layout);
            driver.Add(this);
        }

        /// <summary>Whether <see cref="Dispose"/> has been called.</summary>
        public bool IsDisposed { get; private set; }

        /// <summary>Whether the machine has started, and not stopped, finished or been disposed
        /// of since.</summary>
        public bool IsRunning => !IsDisposed && Alive(Native.sling_is_in(Pointer, 0)) != 0;

        /// <summary>The machine's place in its crowd; 0 for one that is on its own.</summary>
        public int Index { get; }

        /// <summary>How fast time runs for this machine: 0.5 is slow motion, and 0 is a pause.
        /// Setting it needs a running machine and the builder's <c>TimeScales</c>. Starting sets it
        /// to 1.</summary>
        public float TimeScale
        {
            get => Alive(Native.sling_time_scale(Pointer));
            set => Finish(Native.sling_set_time_scale(Begin(), value));
        }

        // Pass what a query gives through Alive, and what any other call gives through Finish.
        internal IntPtr Pointer
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get
            {
                RequireOpen();
                return (IntPtr)Block;
            }
        }

        // The handle closes early only if it is finalized before an owner whose finalizer runs.
        bool IsClosed
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => IsDisposed || handle.IsFreed;
        }

        internal Activities Activities
        {
            get
            {
                RequestAfterCall();
                return activities ?? (activities = new Activities());
            }
        }

        /// <summary>Enters the initial states, with no history and no previous state. Needs a
        /// stopped machine. Refused inside a callback.</summary>
        public Status Start() => Finish(Native.sling_start(Begin()));

        /// <summary>Exits every active state, held or not, and discards all that waits. Inside a
        /// callback it is queued.</summary>
        public Status Stop() => Finish(UnlessLate(Native.sling_stop(Begin())));

        /// <summary>Frees the machine, or its place in a crowd, and cancels its coroutines and
        /// tasks. It runs no exits; call <see cref="Stop"/> first for those. Safe inside any
        /// callback: no further one runs. It may be called again.</summary>
        [SuppressMessage("Usage", "CA1816", Justification = "Only the handle has a finalizer.")]
        public void Dispose()
        {
            if (IsDisposed)
                return;
            Driver.Enter();
            MarkDisposed();
            Driver.Leave();
        }

        // Runs the user's code for the callback in Frame, and gives a guard's or a handler's answer.
        internal abstract bool Dispatch(Hook hook, void* more);

        // Runs an update for machines of this one's crowd.
        internal abstract void DispatchBatch(sling_call* call, uint** next, uint* end);

        internal void RequestAfterCall() => NeedsAfterCall = Driver.AnyNeedsAfterCall = true;

        internal void MarkDisposed()
        {
            IsDisposed = NeedsAfterCall = true;
            MayRunQuietly = false;
            if (IsQuiet)
                Interrupt();
            quickSlots = Array.Empty<Slot>();
            Driver.Schedule(this);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal void RequireOpen()
        {
            if (IsClosed)
                Check.ThrowDisposed(nameof(Machine));
            Driver.RequireThread();
        }

        // Nothing may throw between this and Finish, or the thread would keep the machine.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal IntPtr Begin()
        {
            Enter();
            if (IsQuiet || keptTarget != 0)
                OpenCallback();
            Driver.SetCurrent(Driver);
            return (IntPtr)Block;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal void Enter()
        {
            Driver.Enter();
            if (!IsClosed)
                return;
            Driver.Leave();
            Check.ThrowDisposed(nameof(Machine));
        }

        // Keeps the machine from being finalized until a query has given its result.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal T Alive<T>(T result)
        {
            GC.KeepAlive(this);
            return result;
        }

        // Turns the end of a native call into a result or an exception.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal Status Finish(int status, [CallerMemberName] string method = "")
        {
            if (status < 0)
                return Refuse(status, method);
            End();
            return IsDisposed ? Status.Gone : (Status)status;
        }

        // The chart decides when a state is left and when the machine ends, so the game's frames,
        // events and animation events may come after that. They are no mistake.
        internal int UnlessLate(int status) =>
            status == Constants.ErrorNotActive ||
            (status == (int)ErrorCode.Stopped && Native.sling_finished((IntPtr)Block) != 0)
                ? (int)Status.Ignored
                : status;

        internal Status FinishFor<T>(T subject, int status, [CallerMemberName] string method = "") =>
            status < 0 ? Refuse(status, $"{method}({subject})") : Finish(status);

        internal References.Key Keep<T>(T payload)
        {
            RequestAfterCall();
            return (references ?? (references = new References())).Add(payload);
        }

        internal bool TryGetKept<T>(sling_call* call, [MaybeNullWhen(false)] out T payload)
        {
            payload = default(T);
            return references != null && references.TryGet(call->payload, call->payload_size, out payload);
        }

        // Frees, cancels and reports what a call has left. It runs only between calls.
        internal void AfterCall()
        {
            IsScheduled = NeedsAfterCall = false;
            if (IsDisposed)
            {
                if (!isRemoved)
                    Driver.Remove(this);
                isRemoved = true;
                references?.Clear();
                activities?.CancelStale(IntPtr.Zero, 0);
                return;
            }
            references?.ReleaseDelivered((IntPtr)Block);
            NeedsAfterCall = WaitingType != null || activities?.IsEmpty == false;
            try
            {
                activities?.CancelStale((IntPtr)Block, loadedAfter);
            }
            finally
            {
                ReportChanges();
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        void End()
        {
            if (NeedsAfterCall)
                Driver.Schedule(this);
            Driver.SetCurrent(null);
            Driver.Leave();
        }

        Status Refuse(int status, string what)
        {
            string cause = Driver.TakeCause(status);
            End();
            return IsDisposed ? Status.Gone : throw StatelingException.From(status, what, cause);
        }
    }
}
