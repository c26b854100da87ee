using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using Stateling.Interop;

// A call between C# and C costs more than most frames do. So a single machine runs its frames here,
// from the lists that the engine has made, and calls the engine only when something happens.
namespace Stateling
{
    public abstract unsafe partial class Machine
    {
        internal readonly QuietPlan Plan;
        internal bool MayRunQuietly; // not in a crowd, traced, recorded or disposed of
        internal bool IsQuiet;       // a frame is running here, and the engine takes it to be at rest
        internal float FrameTime;
        internal ushort* Leaves;

        ushort* statusBits;
        ulong* now, deadline;
        uint* fraction;
        bool isEventful; // this frame has involved the driver
        int firstError;
        uint keptTarget; // of a change that the running update has asked for, and the engine not heard of
        IntPtr room; // while the engine knows of the callback that was called from here

        // Whether the engine must look at more than the tests.
        internal bool IsOverdue
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => (*statusBits & Plan.StatusMask) != 0;
        }

        internal bool IsInQuietUpdate => ((sling_quiet_item*)Frame.Call)->kind == Constants.QuietUpdate;

        // Between calls and in a quiet update, the engine would do no more than store a variable.
        bool MayWriteInPlace
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => MayRunQuietly && ((handle.Holder == 0 && *Leaves != 0) || IsCalledByQuietUpdate);
        }

        // The thread comes first: to any other, the frame can begin or end between two reads.
        bool IsCalledByQuietUpdate
        {
            [MethodImpl(MethodImplOptions.NoInlining)]
            get => handle.Holder == ThreadId.Current && IsQuiet && IsInQuietUpdate;
        }

        /// <summary>A frame's one call: advances by this many seconds, carrying the fraction of a
        /// tick, then runs <see cref="Phase.Update"/>. Refused inside a callback, and in a crowd.
        /// </summary>
        public Status Tick(float seconds)
        {
            if (!TryBeginQuietly())
                return TickInEngine(seconds);
            FrameTime = seconds;
            long time = TickClock.Add(*fraction, seconds * Plan.TimePerSecond);
            if (time < 0)
            {
                FinishQuietly();
                return TickInEngine(seconds);
            }
            *fraction = unchecked((uint)time);
            Advance((uint)(time >> 32));
            RunPhase(0);
            return isEventful ? FinishEventful() : FinishQuietly();
        }

        /// <summary>Runs one phase's callbacks, outermost state first, and checks the transitions
        /// without an event before and after. Moves no clock. Refused inside a callback.</summary>
        public Status Update(Phase phase, float deltaTime)
        {
            uint number = unchecked((uint)phase);
            bool isValid = number < Constants.MaxPhases && deltaTime >= 0 && deltaTime <= float.MaxValue;
            if (!isValid || !TryBeginQuietly())
                return UpdateInEngine(number, deltaTime);
            FrameTime = deltaTime;
            RunPhase(number);
            return isEventful ? FinishEventful() : FinishQuietly();
        }

        /// <summary>Moves time on by exactly this many ticks, firing each timer and delayed event
        /// at its own deadline, and runs no updates. Refused inside a callback, and in a crowd.
        /// </summary>
        public Status AdvanceTicks(int ticks)
        {
            uint count = Check.Range(ticks, 0, int.MaxValue, nameof(ticks));
            if (!TryBeginQuietly())
                return Finish(UnlessLate(Native.sling_advance(Begin(), count)));
            Advance(count);
            return isEventful ? FinishEventful() : FinishQuietly();
        }

        internal abstract void RunPhase(uint phase);

        internal void NoteTracing() => MayRunQuietly =
            !IsDisposed && !handle.IsCrowd && Driver.Recorder == null && Plan.LeafCount > 0;

        // Gives whether the engine has taken a row, and left the next check to the caller.
        internal bool CheckInEngine(uint action, sling_quiet_item* passed)
        {
            int status = Native.sling_quiet_run(EnterEngine(), action, passed, 0, 0, IntPtr.Zero);
            LeaveEngine(status);
            return status == (int)Status.Queued;
        }

        // A change is all that most updates ask for. Kept until the update returns, it costs one call
        // into C where it would cost three.
        internal bool TryKeepChange(uint target)
        {
            if (!IsCalledByQuietUpdate || !Compiled.Parts.Has(target))
                return false;
            Interrupt();
            keptTarget = target;
            return true;
        }

        // Ends a callback that has called the engine, or has disposed of the machine.
        internal void CloseCallback(sling_quiet_item* item)
        {
            IntPtr taken = room;
            uint target = keptTarget;
            if (taken == IntPtr.Zero && target == 0)
                return;
            room = IntPtr.Zero;
            keptTarget = 0;
            uint action = target != 0 ? Constants.QuietChange : Constants.QuietClose;
            LeaveEngine(Native.sling_quiet_run(EnterEngine(), action, item, FrameTime, target, taken));
            if (taken != IntPtr.Zero)
                Plan.ReturnRoom(taken);
        }

        internal void Hold(Exception exception)
        {
            MarkEventful();
            Driver.Hold(exception);
        }

        void FindPlaces(sling_quiet_layout layout)
        {
            Leaves = (ushort*)(Block + layout.leaves);
            statusBits = (ushort*)(Block + layout.status);
            now = (ulong*)(Block + layout.now);
            fraction = (uint*)(Block + layout.fraction);
            deadline = (ulong*)(Block + layout.deadline);
            NoteTracing();
        }

        // The engine then queues or refuses what the callback asks for, as it does for its own.
        void OpenCallback()
        {
            Interrupt();
            room = Plan.TakeRoom();
            _ = Native.sling_quiet_run(
                (IntPtr)Block, Constants.QuietOpen, (sling_quiet_item*)Frame.Call, 0, 0, room);
            if (keptTarget != 0)
                _ = Native.sling_change_with((IntPtr)Block, keptTarget, 0, null, UIntPtr.Zero);
            keptTarget = 0;
        }

        // These are apart, as .NET makes a method that calls C slower to enter.
        [MethodImpl(MethodImplOptions.NoInlining)]
        Status TickInEngine(float seconds) =>
            Finish(UnlessLate(Native.sling_tick(Begin(), seconds)), nameof(Tick));

        [MethodImpl(MethodImplOptions.NoInlining)]
        Status UpdateInEngine(uint phase, float deltaTime) =>
            Finish(UnlessLate(Native.sling_update(Begin(), phase, deltaTime)), nameof(Update));

        [MethodImpl(MethodImplOptions.NoInlining)]
        void AdvanceInEngine(uint ticks) => LeaveEngine(Native.sling_advance(EnterEngine(), ticks));

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        bool TryBeginQuietly()
        {
            if (!handle.TryTake())
                return false;
            if (MayRunQuietly && !handle.IsFreed && *Leaves != 0)
                return IsQuiet = true;
            handle.Release();
            return false;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        Status FinishQuietly()
        {
            IsQuiet = false;
            Frame.Call = null;
            handle.Release();
            return Status.Ok;
        }

        Status FinishEventful([CallerMemberName] string method = "")
        {
            IsQuiet = false;
            Frame.Call = null;
            int status = firstError;
            firstError = 0;
            isEventful = false;
            Driver.EndQuietFrame();
            return Finish(status, method);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        void Advance(uint ticks)
        {
            ulong until = *now + ticks;
            if (until < *deadline)
                *now = until;
            else
                AdvanceInEngine(ticks);
        }

        void MarkEventful()
        {
            if (!isEventful)
                Driver.BeginQuietFrame();
            isEventful = true;
        }

        void Interrupt()
        {
            MarkEventful();
            IsQuiet = false;
        }

        IntPtr EnterEngine()
        {
            Interrupt();
            Driver.SetCurrent(Driver);
            return (IntPtr)Block;
        }

        void LeaveEngine(int status)
        {
            Driver.HoldThrown();
            if (firstError == 0 && status < 0)
                firstError = status;
            IsQuiet = !IsDisposed && *Leaves != 0;
        }
    }
}
