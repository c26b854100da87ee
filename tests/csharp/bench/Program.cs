// Times each way to write a character, in turn with the plain C# that does the same.
using System;
using System.Diagnostics;
using System.Linq;

namespace Bench
{
    abstract class Contender
    {
        public const int Count = 1000;

        public abstract string Outcome { get; }

        public abstract void Frame(int frame);
    }

    static class Program
    {
        const int FramesInRound = 16;
        const int WarmUpRounds = 64; // in which each state is first used

        // Long enough for .NET to optimize every contender, which it does while they run.
        const int Seconds = 15;

        static int Main()
        {
            bool isFair = Race(
                Seconds,
                Row("3 states: plain C#", new Classes()),
                Row("machines, lambda guards", new Lambdas(_ => { })),
                Row("machines, lambda guards, PollOnce", new Lambdas(b => b.PollOnce = true)),
                Row("machines, state classes", new StateClasses()),
                Row("machines, variables", new Conditions(Use.Variables)),
                Row("machines, inputs", new Conditions(Use.Inputs)),
                Row("crowd, lambda guards, PollOnce", new CrowdWithLambdas()),
                Row("crowd, variables", new Conditions(Use.Crowd | Use.Variables)),
                Row("crowd, inputs", new Conditions(Use.Crowd | Use.Inputs)),
                Row("crowd, inputs, a listener on each",
                    new Conditions(Use.Crowd | Use.Inputs | Use.Listener)));
            isFair &= Race(
                Seconds / 3.0,
                Row("15 states: plain C#", new PlainFoes()),
                Row("machines, lambda guards", new ChartFoes()));
            return isFair ? 0 : 1;
        }

        static Tuple<string, Contender> Row(string name, Contender contender) =>
            Tuple.Create(name, contender);

        // Short rounds in turn, and the least of them, so that other programs disturb little.
        static bool Race(double seconds, params Tuple<string, Contender>[] rows)
        {
            double[] least = rows.Select(_ => double.MaxValue).ToArray();
            long[] garbage = new long[rows.Length];
            Stopwatch clock = Stopwatch.StartNew();
            for (int round = 0; clock.Elapsed.TotalSeconds < seconds; round++)
            {
                for (int i = 0; i < rows.Length; i++)
                {
                    least[i] = Math.Min(least[i], Time(rows[i].Item2, round, out long bytes));
                    garbage[i] += round >= WarmUpRounds ? bytes : 0;
                }
            }

            Console.WriteLine($"{"",-36} {"ns/frame",9} {"x plain",8} {"bytes",6}");
            for (int i = 0; i < rows.Length; i++)
                Console.WriteLine(
                    $"{rows[i].Item1,-36} {least[i],9:F1} {least[i] / least[0],8:F1} {garbage[i],6}");

            bool agree = rows.All(row => row.Item2.Outcome == rows[0].Item2.Outcome);
            if (!agree)
                Console.Error.WriteLine("FAIL: the contenders did not do the same");
            if (garbage.Sum() > 0)
                Console.Error.WriteLine("FAIL: a contender made garbage");
            return agree && garbage.Sum() == 0;
        }

        static double Time(Contender contender, int round, out long garbage)
        {
            long bytes = GC.GetAllocatedBytesForCurrentThread();
            long began = Stopwatch.GetTimestamp();
            for (int frame = 0; frame < FramesInRound; frame++)
                contender.Frame(round * FramesInRound + frame);
            double seconds = (double)(Stopwatch.GetTimestamp() - began) / Stopwatch.Frequency;
            garbage = GC.GetAllocatedBytesForCurrentThread() - bytes;
            return seconds * 1e9 / (FramesInRound * Contender.Count);
        }
    }
}
