using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;

namespace Stateling.Interop
{
    // Callbacks come first: lambdas of the owner, a state class's Update, and any other. The rest
    // test a range of bits.
    enum StepKind { Guard, Update, Class, Hook, Field8, Field32, Word }

    // An item of a quiet plan, joined with the user's code for it.
    sealed unsafe class Step<TOwner>
    {
        public StepKind Kind;
        public int Offset; // of the bits; for a class, its row
        public ulong Low, Span, Mask;
        public bool IsInFirstCheck;
        public bool LacksLastCheck; // the frame that it begins needs that only if an update sets a variable
        public sling_quiet_item* Item;
        [AllowNull] public Func<TOwner, bool> Guard;
        [AllowNull] public Action<TOwner> Update;
        [AllowNull, MaybeNull] public Step<TOwner> Next;

        public Step<TOwner> Copy() => (Step<TOwner>)MemberwiseClone();
    }

    // The first step of each leaf's lists, or null.
    sealed unsafe class QuietSteps<TOwner>
    {
        readonly Step<TOwner>[] tests;
        readonly Step<TOwner>[] updates, frames; // by leaf, and then by phase

        public QuietSteps(QuietPlan plan, Func<int, Step<TOwner>> stepOfItem)
        {
            tests = new Step<TOwner>[plan.StateCount + 1];
            updates = new Step<TOwner>[tests.Length * Constants.MaxPhases];
            for (int i = plan.ItemCount - 1; i >= 0 && plan.LeafCount > 0; i--)
            {
                sling_quiet_item* item = plan.Items + i;
                if (item->kind == Constants.QuietUpdate)
                    Prepend(ref updates[Index(item->leaf, item->call.phase)], stepOfItem(i));
                else if (item->kind != Constants.QuietVariable)
                    Prepend(ref tests[item->leaf], stepOfItem(i));
            }

            frames = new Step<TOwner>[updates.Length];
            for (uint i = 0; plan.LeafCount == 1 && i < frames.Length; i++)
            {
                Step<TOwner> check = tests[i / Constants.MaxPhases];
                bool checksTwice = updates[i] != null && !plan.PollsOnce;
                bool onlyTestsBits = OnlyTestsBits(check);
                if (checksTwice && !onlyTestsBits)
                    frames[i] = check;
                PrependCopy(ref frames[i], updates[i]);
                PrependCopy(ref frames[i], check);
                if (checksTwice)
                    frames[i].LacksLastCheck = onlyTestsBits;
            }
        }

        [return: MaybeNull]
        public Step<TOwner> Tests(uint leaf) => tests[leaf];

        [return: MaybeNull]
        public Step<TOwner> Updates(uint leaf, uint phase) => updates[Index(leaf, phase)];

        // For a chart without regions: the tests, the updates and the tests again.
        [return: MaybeNull]
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Step<TOwner> WholeFrame(uint leaf, uint phase) => frames[leaf * Constants.MaxPhases + phase];

        static uint Index(uint leaf, uint phase) => leaf * Constants.MaxPhases + phase;

        static bool OnlyTestsBits([AllowNull] Step<TOwner> list)
        {
            for (var step = list; step != null; step = step.Next)
                if (step.Kind < StepKind.Field8)
                    return false;
            return true;
        }

        static void Prepend(ref Step<TOwner> first, Step<TOwner> step)
        {
            step.Next = first;
            first = step;
        }

        static void PrependCopy(ref Step<TOwner> first, [AllowNull] Step<TOwner> list)
        {
            var copies = new Stack<Step<TOwner>>();
            for (var step = list; step != null; step = step.Next)
                copies.Push(step.Copy());
            foreach (Step<TOwner> copy in copies)
            {
                copy.IsInFirstCheck = copy.Item->kind != Constants.QuietUpdate;
                Prepend(ref first, copy);
            }
        }
    }

    static unsafe class QuietSteps
    {
        public static QuietSteps<TOwner> Of<TOwner, TState, TEvent>(
            QuietPlan plan, Hooks<TOwner, TState, TEvent>[] hooks)
            where TOwner : class where TState : struct where TEvent : struct =>
            new QuietSteps<TOwner>(plan, index => StepOf(plan.Items + index, hooks));

        static Step<TOwner> StepOf<TOwner, TState, TEvent>(
            sling_quiet_item* item, Hooks<TOwner, TState, TEvent>[] hooks)
            where TOwner : class where TState : struct where TEvent : struct
        {
            var step = new Step<TOwner> { Item = item, Kind = StepKind.Word }; // which always passes
            if (item->kind == Constants.QuietUpdate)
            {
                Update<TOwner, TState, TEvent> update = hooks[(int)item->call.data].Updates[item->call.phase];
                step.Update = update.Plain;
                step.Offset = update.ClassRow ?? 0;
                step.Kind = update.Plain != null ? StepKind.Update
                    : update.ClassRow.HasValue ? StepKind.Class : StepKind.Hook;
            }
            else if (item->kind == Constants.QuietGuard)
            {
                step.Guard = hooks[(int)item->call.data].Guard.Plain;
                step.Kind = step.Guard != null ? StepKind.Guard : StepKind.Hook;
            }
            else if (item->kind == Constants.QuietField || item->kind == Constants.QuietWord)
            {
                if (item->kind == Constants.QuietField) // an input has one byte or four
                    step.Kind = item->size == 1 ? StepKind.Field8 : StepKind.Field32;
                step.Offset = (int)item->offset;
                step.Low = item->low;
                step.Span = item->span;
                step.Mask = ulong.MaxValue >> (64 - 8 * (int)item->size);
            }
            return step;
        }
    }
}
