using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;

namespace Stateling.Interop
{
    // What a single machine has to itself, and the machines of a crowd share: the native object,
    // and the state of the calls into it.
    //
    // A call lies between Enter and Leave, which keep other threads out. Callbacks find the driver
    // through the thread, so the library holds no reference to any C# object, weak or strong.
    [SuppressMessage("Design", "CA1001", Justification = "It frees the handle after the last call.")]
    sealed unsafe class Driver
    {
        const int MostExceptions = 16; // a looping chart can throw thousands

        [ThreadStatic, AllowNull] public static Driver Current;

        public readonly DriverHandle Handle;
        public readonly Machine[] Machines; // by index; null where a crowd has room

        readonly Queue<Machine> scheduled = new Queue<Machine>();
        [AllowNull, MaybeNull] List<Exception> thrown; // by callbacks, during the innermost call
        [AllowNull, MaybeNull] List<Exception> held;   // until the quiet frame ends
        bool hasWork, isInAfterCall;
        int firstFree;
        int causeStatus; // of the first loop or failed expression in the outermost call, or 0
        string cause = "";
        [AllowNull, MaybeNull] Recorder recorder;

        public Driver(CompiledChart chart, int capacity, bool isCrowd)
        {
            Handle = new DriverHandle(chart, capacity, isCrowd);
            Machines = new Machine[capacity];
        }

        public bool IsDisposed { get; private set; }
        public int Count { get; private set; }
        public int Depth { get; private set; } // callbacks that are on the stack
        public long CallbacksBegun { get; private set; }

        // Whether any machine has had references or activities. Most crowds have none.
        public bool AnyNeedsAfterCall { get; set; }

        // Lives as long as this does, so that the two are finalized together, on one thread.
        [AllowNull, MaybeNull] public Recorder Recorder
        {
            get => recorder;
            set
            {
                recorder = value;
                Machines[0]?.NoteTracing();
            }
        }

        // Whether a machine that is disposed of may still be running in the native crowd.
        public bool HasMachinesToRemove => scheduled.Count > 0;

        // The lowest index without a machine; the capacity if there is none.
        public int FreeIndex
        {
            get
            {
                while (firstFree < Machines.Length && Machines[firstFree] != null)
                    firstFree++;
                return firstFree;
            }
        }

        public void Add(Machine machine)
        {
            Machines[machine.Index] = machine;
            Count++;
        }

        public void Remove(Machine machine)
        {
            Array.Clear(Machines, machine.Index, 1);
            Count--;
            firstFree = Math.Min(firstFree, machine.Index);
            if (!Handle.IsCrowd)
                IsDisposed = true;
            else if (!Handle.IsFreed)
                Handle.EraseAgent(machine.Index);
        }

        public void Close()
        {
            Enter();
            IsDisposed = hasWork = true;
            foreach (Machine machine in Machines)
                machine?.MarkDisposed();
            Leave();
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Enter()
        {
            if (!Handle.TryEnter())
                ThrowInUse();
        }

        // Throws what callbacks have thrown.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Leave()
        {
            if (hasWork)
                WorkAndRelease();
            else
                Handle.Leave();
        }

        // For a query, which is too short to be worth keeping others out.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void RequireThread()
        {
            if (Handle.IsHeldByOther)
                ThrowInUse();
        }

        // Where this is inlined, .NET 8 often uses its slow helper for a thread's fields: 80 ns.
        [MethodImpl(MethodImplOptions.NoInlining)]
        public static void SetCurrent([AllowNull] Driver driver) => Current = driver;

        public void NoteCause(int status, string text)
        {
            if (causeStatus != 0)
                return;
            causeStatus = status;
            cause = text;
        }

        // The cause of a call's error, if the library has told one. Ask before Leave.
        public string TakeCause(int status)
        {
            string text = status == causeStatus ? cause : "";
            if (Depth == 0)
                causeStatus = 0;
            return text;
        }

        // Runs the machine's AfterCall once the outermost call has returned.
        public void Schedule(Machine machine)
        {
            if (!machine.IsScheduled)
                scheduled.Enqueue(machine);
            machine.IsScheduled = hasWork = true;
        }

        // For a call that can change any machine without a callback.
        public void ScheduleAll()
        {
            for (int index = 0; AnyNeedsAfterCall && index < Machines.Length; index++)
                if (Machines[index]?.NeedsAfterCall == true)
                    Schedule(Machines[index]);
        }

        // Every callback comes through here, and no exception gets past it into C.
        public bool Run(uint index, Hook hook, sling_call* call, void* more)
        {
            // Without an answer a guard fails and a handler ends its event: no more is set off.
            bool answer = hook == Hook.Event;
            Machine machine = Machines[index];
            if (machine == null || machine.IsDisposed)
                return answer;

            // Calls that the callback makes must not rethrow what an earlier callback threw.
            var earlier = TakeThrown();
            Frame outer = machine.Frame;
            OpenFrame(machine, call);
            Depth++;
            try
            {
                answer = machine.Dispatch(hook, more);
            }
            catch (Exception exception)
            {
                earlier = Joined(earlier, exception);
            }
            Depth--;
            CloseFrame(machine, outer);
            PutThrown(earlier);
            return answer;
        }

        // As Run, for the update of each of a crowd's agents that are in one state.
        public void RunBatch(sling_call* call, uint* next, uint* end)
        {
            var earlier = TakeThrown();
            Depth++;
            for (; next != end; next++)
            {
                try
                {
                    Machines[*next]?.DispatchBatch(call, &next, end);
                    if (next == end)
                        break;
                }
                catch (Exception exception)
                {
                    earlier = Joined(earlier, exception);
                    CloseFrame(Machines[*next], default(Frame));
                }
            }
            Depth--;
            PutThrown(earlier);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void OpenFrame(Machine machine, sling_call* call)
        {
            machine.Frame.Call = call;
            machine.Frame.Number = ++CallbacksBegun;
            machine.Frame.DeltaTime = call == null ? 0 : call->dt;
        }

        public long NextCallback() => ++CallbacksBegun;

        public void BeginQuietFrame() => Depth++;

        public void Hold(Exception exception) => held = Joined(held, exception);

        // So that a call from a later callback of the frame does not rethrow them.
        public void HoldThrown() => TakeThrown()?.ForEach(Hold);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void EndQuietFrame()
        {
            Depth--;
            if (held == null)
                return;
            PutThrown(held);
            held = null;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void CloseFrame(Machine machine, Frame outer)
        {
            machine.Frame = outer;
            if (machine.NeedsAfterCall)
                Schedule(machine);
        }

        static void ThrowInUse() => throw new InvalidOperationException(
            "another thread is inside a call on this machine or its crowd; use them from one " +
            "thread at a time, such as Unity's main thread");

        static List<Exception> Joined([AllowNull] List<Exception> list, Exception exception)
        {
            list = list ?? new List<Exception>();
            if (list.Count < MostExceptions)
                list.Add(exception);
            return list;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        [return: MaybeNull]
        List<Exception> TakeThrown()
        {
            var exceptions = thrown;
            thrown = null;
            return exceptions;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        void PutThrown([AllowNull] List<Exception> exceptions)
        {
            if (exceptions == null)
                return;
            thrown = exceptions;
            hasWork = true;
        }

        void WorkAndRelease()
        {
            try
            {
                DoWork();
            }
            finally
            {
                Handle.Leave();
            }
        }

        void DoWork()
        {
            var exceptions = TakeThrown();
            if (Depth == 0 && !isInAfterCall)
            {
                isInAfterCall = true; // it runs the user's code, whose calls may add to the queue
                while (scheduled.Count > 0)
                {
                    try
                    {
                        scheduled.Dequeue().AfterCall();
                    }
                    catch (Exception exception)
                    {
                        exceptions = Joined(exceptions, exception);
                    }
                }
                isInAfterCall = hasWork = false;
                if (IsDisposed)
                {
                    Handle.Dispose(); // first, as freeing a machine may write to its recorder
                    Recorder?.Forget(this);
                }
            }
            if (exceptions?.Count == 1)
                ExceptionDispatchInfo.Capture(exceptions[0]).Throw();
            if (exceptions != null)
                throw new AggregateException(exceptions);
        }
    }

    // A machine's innermost callback, and a number that none of its others has had.
    unsafe struct Frame
    {
        public sling_call* Call; // null in the trace hook
        public long Number;
        public float DeltaTime;
    }
}
