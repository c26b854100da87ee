using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using Stateling.Interop;

namespace Stateling
{
    // Follows the lists of a quiet frame: see Machine.Frames.cs.
    public sealed unsafe partial class Machine<TOwner, TState, TEvent>
    {
        readonly QuietSteps<TOwner> steps;
        bool hasPassed; // the step at which Follow stopped is a test, and it has passed

        internal override void RunPhase(uint phase)
        {
            if (!IsQuiet)
                return;
            if (Plan.LeafCount > 1 || IsOverdue)
            {
                CheckRows();
                RunUpdates(phase);
                return;
            }
            var first = steps.WholeFrame(*Leaves, phase);
            var stop = first;
            HasWritten = false;
            try
            {
                stop = Follow(first);
            }
            catch (Exception exception)
            {
                stop = Thrower(first, exception);
            }
            if (stop != null)
                stop = GoOnFrom(stop);
            if (stop != null && stop.IsInFirstCheck)
                RunUpdates(phase);
            else if (HasWritten && stop == null && first?.LacksLastCheck == true)
                CheckRows();
        }

        void CheckRows()
        {
            if (IsOverdue)
                CheckInEngine(Constants.QuietCheck, null);
            else
                for (int region = 0; region < Plan.LeafCount; region++)
                    if (GoOnFrom(TryFollow(steps.Tests(Leaves[region]))) != null)
                        return;
        }

        // With the check that follows them.
        void RunUpdates(uint phase)
        {
            for (int region = 0; region < Plan.LeafCount; region++)
                if (!IsQuiet || GoOnFrom(TryFollow(steps.Updates(Leaves[region], phase))) != null)
                    return;
            if (!Plan.PollsOnce)
                CheckRows();
        }

        // Takes up a list where Follow has stopped. Gives the step from which the engine did the rest,
        // or null if the list has ended here.
        [return: MaybeNull]
        Step<TOwner> GoOnFrom([AllowNull] Step<TOwner> stop, uint check = Constants.QuietCheck)
        {
            for (var step = stop; step != null; step = TryFollow(step.Next))
            {
                bool passed = hasPassed, wasInterrupted = !IsQuiet;
                hasPassed = false;
                if (wasInterrupted)
                    CloseCallback(step.Item);
                if (!IsQuiet || (wasInterrupted && step.Item->kind == Constants.QuietUpdate))
                    return step;
                if (!passed)
                    continue;
                if (CheckInEngine(check, step.Item) && IsQuiet)
                    GoOnFrom(TryFollow(steps.Tests(*Leaves)), Constants.QuietRecheck);
                return step;
            }
            return null;
        }

        [return: MaybeNull]
        Step<TOwner> TryFollow([AllowNull] Step<TOwner> first)
        {
            try
            {
                return Follow(first);
            }
            catch (Exception exception)
            {
                return Thrower(first, exception);
            }
        }

        [return: MaybeNull]
        Step<TOwner> Thrower([AllowNull] Step<TOwner> first, Exception exception)
        {
            Hold(exception);
            var step = first;
            while (step != null && (sling_call*)step.Item != Frame.Call)
                step = step.Next;
            return step;
        }

        // Gives the first step that passes its test or calls the engine; or null. It has no `try`,
        // which would keep its variables out of the registers.
        [return: MaybeNull]
        [MethodImpl(MethodImplOptions.NoInlining)]
        Step<TOwner> Follow([AllowNull] Step<TOwner> first)
        {
            var step = first;
            for (; step != null; step = step.Next)
            {
                StepKind kind = step.Kind;
                if (kind >= StepKind.Field8)
                {
                    ulong bits = kind == StepKind.Field8 ? Character[step.Offset]
                        : kind == StepKind.Field32 ? *(uint*)(Character + step.Offset)
                        : *(ulong*)(Block + step.Offset);
                    if ((unchecked(bits - step.Low) & step.Mask) <= step.Span)
                        break;
                    continue;
                }
                Frame.Call = (sling_call*)step.Item;
                Frame.Number = 0;
                if (kind == StepKind.Guard)
                {
                    if (step.Guard(Owner))
                        break;
                }
                else if (kind == StepKind.Update)
                    step.Update(Owner);
                else if (kind == StepKind.Class)
                    Instances[step.Offset].Update(FrameTime);
                else if (RunHook(step.Item))
                    break;
                if (!IsQuiet)
                    return step;
            }
            hasPassed = step != null;
            return step;
        }

        bool RunHook(sling_quiet_item* item)
        {
            ref Hooks<TOwner, TState, TEvent> row = ref hooks[(int)item->call.data];
            if (item->kind == Constants.QuietGuard)
                return Ask(row.Guard.Full);
            Run(row.Updates[item->call.phase].Full);
            return false;
        }
    }
}
