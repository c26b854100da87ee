// A thousand characters that stand, walk and jump. Each state has one update and two transitions
// without an event. A frame gives every character its input, and then ticks it.
using System;
using System.Diagnostics;
using System.Linq;

namespace Bench
{
    enum Pose { Idle, Walk, Air }

    sealed class Hero
    {
        public float Speed, Distance, Rest, Flight;
        public bool Grounded = true;

        // About one frame in twenty brings a change of state.
        public void ReadInput(int time)
        {
            Speed = (time & 63) < 40 ? 2 : 0;
            Grounded = (time & 127) >= 12 && (time & 127) != 90;
        }
    }

    abstract class Contender
    {
        public const int Count = 1000;
        public const float DeltaTime = 1 / 60f;

        public readonly Hero[] Heroes = Enumerable.Range(0, Count).Select(_ => new Hero()).ToArray();

        public abstract void Frame(int frame);
    }

    static class Program
    {
        const int FramesInRound = 16;

        // Long enough for .NET to optimize every contender, which it does while they run.
        const int Seconds = 15;

        static int Main()
        {
            Tuple<string, Contender>[] rows =
            {
                Row("machines, lambda guards", new Lambdas(_ => { })),
                Row("machines, lambda guards, PollOnce", new Lambdas(b => b.PollOnce = true)),
                Row("machines, variables", new Conditions(Use.Variables)),
                Row("machines, inputs", new Conditions(Use.Inputs)),
                Row("machines, inputs, PollOnce", new Conditions(Use.Inputs | Use.PollOnce)),
                Row("crowd, lambda guards, PollOnce", new CrowdWithLambdas()),
                Row("crowd, variables", new Conditions(Use.Crowd | Use.Variables)),
                Row("crowd, inputs", new Conditions(Use.Crowd | Use.Inputs)),
                Row("crowd, inputs, PollOnce", new Conditions(Use.Crowd | Use.Inputs | Use.PollOnce)),
                Row("plain C#, a class for each state", new Classes())
            };

            // Short rounds in turn, and the least of them, so that other programs disturb little.
            double[] least = rows.Select(_ => double.MaxValue).ToArray();
            long[] garbage = new long[rows.Length];
            Stopwatch clock = Stopwatch.StartNew();
            for (int round = 0; clock.Elapsed.TotalSeconds < Seconds; round++)
            {
                for (int i = 0; i < rows.Length; i++)
                {
                    least[i] = Math.Min(least[i], Time(rows[i].Item2, round, out long bytes));
                    garbage[i] += round > 0 ? bytes : 0;
                }
            }

            Console.WriteLine($"{"",-36} {"ns/frame",9} {"x plain",8} {"bytes",6}");
            for (int i = 0; i < rows.Length; i++)
                Console.WriteLine(
                    $"{rows[i].Item1,-36} {least[i],9:F1} {least[i] / least.Last(),8:F1} {garbage[i],6}");

            bool agree = rows.All(row => Outcome(row.Item2) == Outcome(rows[0].Item2));
            if (!agree)
                Console.Error.WriteLine("FAIL: the contenders did not do the same");
            if (garbage.Sum() > 0)
                Console.Error.WriteLine("FAIL: a contender made garbage");
            return agree && garbage.Sum() == 0 ? 0 : 1;
        }

        static Tuple<string, Contender> Row(string name, Contender contender) =>
            Tuple.Create(name, contender);

        static string Outcome(Contender contender) =>
            string.Concat(contender.Heroes.Select(h => $"{h.Distance} {h.Rest} {h.Flight};"));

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
