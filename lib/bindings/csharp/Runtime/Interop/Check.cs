using System;

namespace Stateling.Interop
{
    // Checks on arguments that would lose their meaning on the way to C.
    static class Check
    {
        public static T NotNull<T>(T value, string name) where T : class
        {
            if (value == null)
                throw new ArgumentNullException(name);
            return value;
        }

        public static uint Range(int value, int least, int most, string name)
        {
            if (value < least || value > most)
                throw new ArgumentOutOfRangeException(
                    name, value, $"must be from {least} to {most}");
            return (uint)value;
        }

        public static string Name(string name)
        {
            if (name != null && name.IndexOf('\0') >= 0)
                throw new ArgumentException("a name cannot hold U+0000", nameof(name));
            return name;
        }

        public static double Seconds(double seconds)
        {
            if (!(seconds >= 0) || double.IsInfinity(seconds))
                throw new ArgumentOutOfRangeException(
                    nameof(seconds), seconds, "must be finite and not negative");
            return seconds;
        }

        public static uint Ticks(double seconds, int perSecond)
        {
            double ticks = Math.Round(Seconds(seconds) * perSecond, MidpointRounding.AwayFromZero);
            if (ticks > uint.MaxValue)
                throw new ArgumentOutOfRangeException(
                    nameof(seconds), seconds, "must be under 2^32 ticks; lower TicksPerSecond");
            // To the library 0 ticks means "no time given", which a short time does not.
            return seconds > 0 ? Math.Max(1, (uint)ticks) : 0;
        }
    }
}
