using System.Runtime.CompilerServices;

namespace Stateling.Interop
{
    // Turns seconds into ticks exactly as sling_tick does, which a test holds. A call into C for
    // this would take as long as the rest of a quiet frame. Times are in 2^-32ths of a tick.
    static class TickClock
    {
        public const long Tick = 1L << 32;

        const long Fraction = Tick - 1, LongestStep = Tick << 30;
        const long Parts = 16 * 9 * 25 * 7; // the usual frame times are whole numbers of these

        // A step, or else a sum, that is a round number to a float's precision counts as that number.
        // Gives -1 for a time that only the engine can take or refuse.
        public static long Add(long fraction, double time)
        {
            if (!(time >= 0 && time < LongestStep))
                return -1;
            long step = (long)time, precision = step >> 23;
            long sum = fraction + step, whole = ToWhole(step);
            if (AreWithin(step, whole, precision))
            {
                if (fraction == ToParts(fraction))
                    return whole + fraction;
                return sum < whole ? whole : sum < whole + Tick ? sum : whole + Tick - 1;
            }
            if ((step & (Tick / 4096 - 1)) == 0)
                return sum;
            long rounded = precision < Tick / 2 / Parts ? ToParts(sum) : ToWhole(sum);
            return AreWithin(sum, rounded, precision) ? rounded : sum;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        static long ToWhole(long time) => (time + Tick / 2) & ~Fraction;

        // It divides only 32 bits, which Mono turns into a multiplication.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        static long ToParts(long time)
        {
            uint count = (uint)(((time & Fraction) * Parts + Tick / 2) >> 32);
            return (time & ~Fraction) + count * (Tick / Parts) + count * (uint)(Tick % Parts) / (uint)Parts;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        static bool AreWithin(long a, long b, long distance) =>
            unchecked((ulong)(a - b + distance)) <= (ulong)(2 * distance);
    }
}
