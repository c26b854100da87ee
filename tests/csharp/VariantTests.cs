using System.Text;
using Stateling;

sealed class VariantTests : Fixture
{
    sealed class Shouter : State<Actor, S, E>
    {
        public override void Update(float deltaTime) => Owner.Log.Add("shout");
    }

    public void its_transitions_win_and_the_base_stays_as_it_was()
    {
        TwoStates();
        b.From(S.B).After(1).To(S.A);
        ChartBuilder<Actor, S, E> original = b;
        b = b.Variant();
        Logged(S.C);
        b.From(S.A).On(E.Go).When(a => a == actor).To(S.C);
        b = b.Variant();
        b.From(S.B).After(3).To(S.A);
        Start();
        m.Send(E.Go);
        ExpectLog("-A +C");

        foreach (ChartBuilder<Actor, S, E> builder in new[] { b, original })
        {
            Machine<Actor, S, E> other = Spawn(builder.Build()).Machine;
            other.Send(E.Go);
            Expect.Equal(builder == b ? 3 : 1, other.TimerLeft(S.B));
        }
    }

    public void it_replaces_constants_names_tags_and_classes_and_adds_lambdas()
    {
        b.TicksPerSecond = 60;
        b.Constant("REACH", 2);
        b.BindAction("cry", a => a.Log.Add("growl"));
        b.State(S.A).Tag("anim", "walk").OnEnter("cry()").OnUpdate(a => a.Log.Add("walk"));
        Logged(S.B);
        ChartBuilder<Actor, S, E> original = b;
        b = b.Variant();
        b.Constant("REACH", 5);
        b.BindAction("cry", a => a.Log.Add("roar"));
        b.State<Shouter>(S.A).Tag("anim", "stomp");
        b.State(S.B).OnEnter(a => a.Log.Add("more"));

        foreach (ChartBuilder<Actor, S, E> builder in new[] { b, original })
        {
            actor.Machine = builder.Build().CreateMachine(actor);
            m.Start();
            m.Tick(0);
            actor.Log.Add($"{m.GetInt("REACH")} {m.GetTag("anim")} {m.Chart.TicksPerSecond}");
            m.ChangeState(S.B);
            ExpectLog(builder == b ? "roar shout 5 stomp 60 +B more" : "growl walk 2 walk 60 +B");
        }
    }

    public void it_overrides_a_file()
    {
        b.LoadScxml(Encoding.UTF8.GetBytes(@"<scxml xmlns='http://www.w3.org/2005/07/scxml' version='1.0'>
            <state id='A'><transition event='go' target='B'/></state><state id='B'/><state id='C'/>
            </scxml>"));
        b = b.Variant();
        b.From(S.A).On(E.Go).To(S.C);
        Start();
        m.Send(E.Go);
        Expect.Equal(S.C, m.Current);
    }
}
