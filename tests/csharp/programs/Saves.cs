// Writes a save with payloads that wait, or loads one and delivers them. Each release has run it to
// write its files in ../saves, so the chart must not change. usage: Saves.exe write|read FILE
using System;
using System.IO;
using Stateling;

static class Saves
{
    enum Mood { Calm, Angry }
    enum News { Pair, Nested, Plain, Date }

#if EDITED
    struct Blow { public float Angle; public int Points; }
#else
    struct Blow { public int Points; public float Angle; }
#endif
    struct Holder { public byte Tag; public (byte, long, short?) Rest; }

    static void Main(string[] arguments)
    {
        var b = new ChartBuilder<object, Mood, News>();
        b.State(Mood.Calm);
        b.State(Mood.Angry);
        b.From(Mood.Angry).After(2).To(Mood.Calm);
        Print<(int, long)>(b, News.Pair, pair => pair);
        Print<Holder>(b, News.Nested, holder => (holder.Tag, holder.Rest));
        Print<Blow>(b, News.Plain, blow => blow.Points + blow.Angle);
        Print<DateTime>(b, News.Date, date => date.DayOfYear);
        Machine<object, Mood, News> machine = b.Build().CreateMachine(new object());
        if (arguments[0] == "write")
        {
            machine.Start();
            machine.ChangeState(Mood.Angry);
            machine.SendDelayedWith(News.Pair, 1, (7, 9L));
            machine.SendDelayedWith(News.Nested, 1, new Holder { Tag = 1, Rest = (2, 3, 4) });
            machine.SendDelayedWith(News.Plain, 1, new Blow { Points = 4, Angle = 1 });
            machine.SendDelayedWith(News.Date, 1, new DateTime(2024, 1, 6));
            machine.Tick(0.5f);
            File.WriteAllBytes(arguments[1], machine.Save());
            return;
        }
        machine.Load(File.ReadAllBytes(arguments[1]));
        machine.Tick(1.5f);
        Console.WriteLine(machine.Current);
    }

    static void Print<T>(ChartBuilder<object, Mood, News> b, News news, Func<T, object> show) =>
        b.FromAny().On(news).Do((_, call) => Console.Write($"{show(call.Payload<T>())} "));
}
