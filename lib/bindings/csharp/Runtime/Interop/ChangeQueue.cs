using System;
using System.Collections.Generic;

namespace Stateling.Interop
{
    // What the library has told of one region. The states are ids.
    struct Move
    {
        public uint Region, From, To;
        public float Blend;
    }

    // The moves that wait for a machine's listeners. A machine may settle several times in one
    // call, and they hear of each region once.
    sealed unsafe class ChangeQueue
    {
        readonly List<Move> moves = new List<Move>(1);

        public void Add(Move move)
        {
            int index = IndexOf(move.Region);
            if (index < 0)
            {
                moves.Add(move);
                return;
            }
            move.From = moves[index].From;
            moves[index] = move;
            if (move.From == 0 && move.To == 0)
                moves.RemoveAt(index);
        }

        public bool TryTake(out Move move)
        {
            move = moves.Count > 0 ? moves[0] : default(Move);
            if (moves.Count == 0)
                return false;
            moves.RemoveAt(0);
            return true;
        }

        // The library does not tell of a load without callbacks. So this is called before and after
        // one, and each leaf is left and then entered. A leaf that stays is no change.
        public void AddLoad(IntPtr machine, CompiledChart chart, bool isAfter)
        {
            int count = (int)Native.sling_active_leaves(machine, null, UIntPtr.Zero);
            uint* leaves = stackalloc uint[count + 1];
            Native.sling_active_leaves(machine, leaves, (UIntPtr)count);
            for (int i = 0; i < count; i++)
            {
                uint leaf = leaves[i], region = chart.RegionOf(leaf);
                Add(new Move { Region = region, From = isAfter ? 0 : leaf, To = isAfter ? leaf : 0 });
                int index = IndexOf(region);
                if (isAfter && moves[index].From == leaf)
                    moves.RemoveAt(index);
            }
        }

        int IndexOf(uint region)
        {
            int index = moves.Count - 1;
            while (index >= 0 && moves[index].Region != region)
                index--;
            return index;
        }
    }
}
