// Describes a random chart whose callbacks log what they see, change what guards read, and drive
// their machine. They depend on nothing but their owner, so two machines can be compared.
using System;
using System.Collections.Generic;
using System.Linq;
using Stateling;

enum Node { N0, N1, N2, N3, N4, N5, N6, N7, N8, N9, N10, N11 }

sealed class Puppet
{
    public readonly List<string> Log = new List<string>();
    public Machine<Puppet, Node, E> Machine;
    public int Mood;
}

sealed class RandomChart
{
    static readonly string[] Conditions =
    {
        "speed > 0.5", "speed <= 0.1", "flag", "!flag", "count == 2", "heat >= 0.3", "lit",
        "level < 1", "flag && heat > 0.6", "lit || speed < 0", "count + level == 3",
        "timeIn('N0') > 45", "since('N1') >= 30 && flag"
    };

    readonly Random random;
    readonly ChartBuilder<Puppet, Node, E> b = new ChartBuilder<Puppet, Node, E>();
    readonly int count;

    sealed class Walker : State<Puppet, Node, E>
    {
        public override void Update(float deltaTime)
        {
            Owner.Log.Add($"class {Id} {deltaTime} {Call.State}");
            if (Owner.Mood % 5 == 0)
                Owner.Log.Add(ChangeState(Node.N0).ToString());
            if (Owner.Mood % 3 == 0)
                Owner.Log.Add(ChangeState(Node.N1).ToString());
        }
    }

    public RandomChart(Random random)
    {
        this.random = random;
        count = random.Next(2, 13);
        b.PollOnce = Chance(4);
        b.ChainLimit = Pick(20, 20, 21, 1);
        b.TicksPerSecond = Pick(1000, 1000, 60, 128);
        b.FloatInput("speed");
        b.BoolInput("flag");
        b.IntInput("count");
        b.FloatVariable("heat");
        b.BoolVariable("lit");
        b.IntVariable("level");
        AddStates();
        for (int rows = random.Next(2 * count); rows >= 0; rows--)
            AddTransition();
    }

    public Chart<Puppet, Node, E> Build() => b.Build();

    // Something for a callback or the game to do. It gives what is to be compared.
    public Func<Puppet, object> Deed()
    {
        int number = random.Next(4);
        float value = Pick(0, 0.1f, 0.3f, 0.7f, -1, float.NaN);
        Node node = AnyNode();
        var e = (E)random.Next(3);
        switch (random.Next(16))
        {
            case 0: return p => p.Machine.Send(e);
            case 1: return p => p.Machine.ChangeState(node, force: number == 0);
            case 2: return p => p.Machine.SendBuffered(e, 0.05 * number);
            case 3: return p => p.Machine.SendDelayed(e, 0.03 * number);
            case 4: return p => p.Machine.Ready(node);
            case 5: return p => Set(() => p.Machine.SetFloat("speed", value));
            case 6: return p => Set(() => p.Machine.SetFloat("heat", value));
            case 7: return p => Set(() => p.Machine.SetBool("flag", number < 2));
            case 8: return p => Set(() => p.Machine.SetBool("lit", number < 2));
            case 9: return p => Set(() => p.Machine.SetInt(value > 0 ? "count" : "level", number));
            case 10: return p => $"{p.Machine.TimeIn(node)} {p.Machine.GetFloat("heat")} {p.Machine.CanSave}";
            case 11: return p => number == 0 && p.Mood % 3 == 0 ? p.Machine.Stop() : p.Machine.Cancel(e);
            default: return p => p.Mood += number + 1;
        }
    }

    static string Set(Action set)
    {
        set();
        return "set";
    }

    bool Chance(int oneIn) => random.Next(oneIn) == 0;

    T Pick<T>(params T[] choices) => choices[random.Next(choices.Length)];

    Node AnyNode() => (Node)random.Next(count);

    void AddStates()
    {
        int[] parents = Enumerable.Range(0, count)
            .Select(n => n == 0 || Chance(3) ? -1 : random.Next(n)).ToArray();
        for (int n = 0; n < count; n++)
        {
            var node = (Node)n;
            StateBuilder<Puppet, Node, E> state = Chance(6) ? b.State<Walker>(node) : b.State(node);
            if (parents[n] >= 0)
                state.In((Node)parents[n]);
            if (parents.Contains(n) && Chance(3))
                state.Parallel();
            if (Chance(8))
                state.Hold(0.04);
            if (Chance(16))
                state.HoldUntilReady();
            state.OnEnter(p => p.Log.Add("+" + node)).OnExit(p => p.Log.Add("-" + node));
            AddUpdate(state, node, Phase.Update);
            AddUpdate(state, node, Phase.Fixed);
        }
    }

    void AddUpdate(StateBuilder<Puppet, Node, E> state, Node node, Phase phase)
    {
        Func<Puppet, object> deed = Deed(), otherDeed = Deed();
        Action<Puppet> update = p => p.Log.Add($"{node} {deed(p)} {(p.Mood % 2 == 0 ? otherDeed(p) : "")}");
        if (Chance(2))
            state.OnUpdate(phase, update);
        else if (Chance(2))
            state.OnUpdate(phase, (p, call) =>
            {
                p.Log.Add($"{call.State} {call.Source} {call.Target} {call.Event} {call.DeltaTime}");
                update(p);
            });
    }

    void AddTransition()
    {
        TransitionBuilder<Puppet, Node, E> row = Chance(8) ? b.FromAny() : b.From(AnyNode());
        int modulus = random.Next(2, 7), kind = random.Next(8);
        Node target = AnyNode();
        if (kind < 2)
            row.On((E)random.Next(3));
        if (kind == 2)
            row.After(Pick(0.02, 0.05, 0.1));
        if (kind == 3 || kind == 4 || Chance(4))
            row.When(Pick(Conditions));
        if (kind == 5)
            row.When((p, call) => p.Mood % modulus == 1 && call.Target == target && call.DeltaTime == 0);
        if (kind > 5 || Chance(4))
            row.When(p => p.Mood % modulus == 1);
        if (kind != 2 && Chance(8))
            row.Until(0.06);
        if (Chance(8))
            row.First();
        row.Do(p => p.Log.Add($"row {p.Mood++}")).To(target);
    }
}
