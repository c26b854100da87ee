using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Threading;

namespace Stateling.Interop
{
    // What sling_quiet_plan says of a chart. Its memory lasts as long as the native chart.
    sealed unsafe class QuietPlan
    {
        public readonly sling_quiet_layout Layout;

        // Copies, as Mono's compiler copies a whole read-only struct to read one field.
        public readonly uint LeafCount, StatusMask;
        public readonly ulong FalseBits;

        public readonly double TimePerSecond; // in the units of TickClock
        public readonly bool PollsOnce;
        public readonly int StateCount, ItemCount;
        public readonly sling_quiet_item* Items;
        public readonly Dictionary<uint, int> VariableOffsets = new Dictionary<uint, int>(); // by id

        readonly IntPtr spareRoom;
        int isSpareTaken;

        public QuietPlan(ChartHandle chart, sling_options options)
        {
            sling_quiet_layout layout;
            ItemCount = (int)Native.sling_quiet_plan(chart.Pointer, &layout, null, UIntPtr.Zero);
            Items = (sling_quiet_item*)Allocate(chart, (long)ItemCount * sizeof(sling_quiet_item));
            Native.sling_quiet_plan(chart.Pointer, &layout, Items, (UIntPtr)ItemCount);
            bool areAllOurs = true; // a file's state with several updates has the loader's callback
            for (sling_quiet_item* item = Items; item != Items + ItemCount; item++)
            {
                if (item->kind == Constants.QuietVariable)
                    VariableOffsets.Add(item->variable, (int)item->offset);
                if (item->kind == Constants.QuietGuard)
                    areAllOurs &= item->guard == Callbacks.Guard;
                if (item->kind == Constants.QuietUpdate)
                    areAllOurs &= item->update == Callbacks.Update || item->update == Callbacks.Action;
            }
            if (!areAllOurs)
                layout.leaf_count = 0;

            Layout = layout;
            LeafCount = layout.leaf_count;
            StatusMask = layout.status_mask;
            FalseBits = layout.false_bits;
            TimePerSecond = (double)options.ticks_per_second * TickClock.Tick;
            PollsOnce = (options.flags & Constants.PollOnce) != 0;
            StateCount = (int)Native.sling_chart_states(chart.Pointer, null, UIntPtr.Zero);
            spareRoom = Allocate(chart, layout.room_size);
        }

        // For a callback that calls the engine. Most of the time, one is enough for all machines.
        public IntPtr TakeRoom() => Interlocked.Exchange(ref isSpareTaken, 1) == 0
            ? spareRoom
            : Marshal.AllocHGlobal((int)Layout.room_size);

        public void ReturnRoom(IntPtr room)
        {
            if (room == spareRoom)
                Volatile.Write(ref isSpareTaken, 0);
            else
                Marshal.FreeHGlobal(room);
        }

        static IntPtr Allocate(ChartHandle chart, long size)
        {
            using (var memory = new MemoryHandle(Math.Max(size, 1)))
            {
                chart.Use(memory);
                return memory.Pointer;
            }
        }
    }
}
