// As Saves.cs, for a crowd with variables and a payload that expressions read.
// usage: CrowdSaves.exe write|read FILE
using System;
using System.IO;
using Stateling;

static class CrowdSaves
{
    enum Mood { Calm, Angry }
    enum News { Hit }

    struct Blow { public int Points; public float Push; }

    static void Main(string[] arguments)
    {
        var b = new ChartBuilder<object, Mood, News>();
        b.IntVariable("hp", 100);
        b.FloatVariable("push");
        b.BoolVariable("alert");
        b.StringVariable("weapon");
        b.Payload<Blow>(News.Hit);
        b.State(Mood.Calm).OnEnter("weapon = 'axe'");
        b.State(Mood.Angry).OnEnter("alert = true; weapon = 'sword'");
        b.From(Mood.Calm).On(News.Hit).Do("hp -= _event.data.Points").To(Mood.Angry)
            .Do((_, call) => call.Machine.SetFloat("push", call.Payload<Blow>().Push));
        Crowd<object, Mood, News> crowd = b.Build().CreateCrowd(3);
        Machine<object, Mood, News>[] machines = { crowd.CreateMachine(b, 0), crowd.CreateMachine(b, 2) };
        if (arguments[0] == "write")
        {
            Array.ForEach(machines, machine => machine.Start());
            machines[0].SendDelayedWith(News.Hit, 1, new Blow { Points = 7, Push = 2.5f });
            machines[1].SetInt("hp", 60);
            crowd.Tick(0.5f);
            File.WriteAllBytes(arguments[1], crowd.Save());
            return;
        }
        crowd.Load(File.ReadAllBytes(arguments[1]));
        crowd.Tick(0.5f);
        Console.WriteLine(string.Join(" ", Array.ConvertAll(machines, m =>
            $"{m.Index} {m.Current} {m.GetInt("hp")} {m.GetFloat("push")} {m.GetBool("alert")} " +
            $"{m.GetString("weapon")};")));
    }
}
