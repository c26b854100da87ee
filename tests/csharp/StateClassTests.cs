using System;
using Stateling;

sealed class StateClassTests : Fixture
{
    class Empty : State<Actor, S, E> { }

    sealed class Counter : Empty
    {
        public int Count;

        public override void Update(float deltaTime)
        {
            if (++Count == 2)
                ChangeState(S.B, exit: false);
        }
    }

    class Talker : State<Actor, S, E>
    {
        public override void Enter() => Owner.Log.Add($"Enter:{Id}:{Call.Source}");
        public override void Exit() => Owner.Log.Add($"Exit:{Call.Target}");
        public override void Update(float dt) => Owner.Log.Add("Update" + dt);
        public override void FixedUpdate(float dt) => Owner.Log.Add("Fixed" + dt);
        public override void LateUpdate(float dt) => Owner.Log.Add("Late" + dt);
        public override void AnimationUpdate(float dt) => Owner.Log.Add("Animation" + dt);
        public override bool OnEvent(E e) => e == E.Hit;
    }

    sealed class Heir : Talker { }

    sealed class Hasty : Empty
    {
        public Hasty()
        {
            Owner.Log.Clear();
        }
    }

    sealed class AsInUnity : Talker
    {
        void Update() => Owner.Log.Clear();
    }

    class Hider : Empty
    {
        public new virtual void Enter() => Owner.Log.Clear();
    }

    sealed class HidersHeir : Hider
    {
        public override void Enter() { }
    }

    sealed class Deaf : Empty
    {
        new bool OnEvent(E e) => Owner != null && e == E.Hit;
    }

    abstract class Adapter : Empty
    {
        public sealed override void Update(float deltaTime) => Update();

        protected abstract void Update();
    }

    sealed class Adapted : Adapter
    {
        protected override void Update() => Exit("door");

        void Exit(string way) => Owner.Log.Add(way);
    }

    public void a_method_that_only_looks_like_an_override_is_refused()
    {
        State<Actor, S, E> instance = new AsInUnity();
        b.State(S.A, _ => instance);
        Expect.Throws<InvalidOperationException>(Start, "state A: the machine would never call " +
            "AsInUnity.Update; declare it as \"public override void Update(float deltaTime)\"");
        instance = new HidersHeir();
        Expect.Throws<InvalidOperationException>(Start, "Hider.Enter; declare it as \"public override void Enter()");
        instance = new Deaf();
        Expect.Throws<InvalidOperationException>(Start, "public override bool OnEvent(E e)");
    }

    public void a_namesake_that_an_override_may_call_is_allowed()
    {
        b.State<Adapted>(S.A);
        Start();
        m.Tick(0);
        ExpectLog("door");
    }

    public void every_override_runs_even_when_inherited()
    {
        b.State<Empty>(S.A);
        b.State<Heir>(S.B).OnEnter(a => a.Log.Add("lambda"));
        Start();
        m.ChangeState(S.B);
        for (int phase = 0; phase < 8; phase++)
            m.Update((Phase)phase, phase + 1);
        Expect.Equal(Status.Ok, m.Send(E.Hit));
        Expect.Equal(Status.Ignored, m.Send(E.Go));
        m.ChangeState(S.A);
        ExpectLog("Enter:B:A lambda Update1 Fixed2 Late3 Animation4 Exit:A");
    }

    public void each_machine_and_each_state_has_its_own_instance()
    {
        b.State<Counter>(S.A).OnExit(a => a.Log.Add("-A"));
        b.State<Counter>(S.B).OnExit(a => a.Log.Add("-B"));
        Start();
        Machine<Actor, S, E> other = Spawn(m.Chart).Machine;
        m.Tick(0);
        other.Tick(0);
        m.Tick(0);
        Expect.True(m.Current == S.B && other.Current == S.A, "only one machine to count to 2");
        ExpectLog("");
    }

    public void a_factory_may_pick_a_class_for_each_owner()
    {
        b.State(S.A, owner => owner == actor ? new Talker() : (State<Actor, S, E>)new Empty());
        Start();
        Actor silent = Spawn(m.Chart);
        m.Update(Phase.Late, 1);
        silent.Machine.Update(Phase.Late, 1);
        ExpectLog("Late1");
        Expect.Equal(0, silent.Log.Count);
    }

    public void an_instance_serves_one_machine_at_a_time()
    {
        var shared = new Counter();
        b.State(S.A, _ => shared);
        Start();
        Expect.Throws<InvalidOperationException>(Start, "state A: this Counter already serves");
        m.Dispose();
        Start();
        Expect.True(shared.Machine == m, "the instance to serve the new machine");
        shared = null;
        Expect.Throws<InvalidOperationException>(Start, "state A: the factory returned null");
    }

    public void using_the_owner_in_a_constructor_is_explained()
    {
        b.State(S.A, _ => new Hasty());
        Expect.Throws<InvalidOperationException>(Start, "Hasty has no machine or owner yet");
    }

    public void checking_assumes_that_classes_change_to_any_state_unless_it_is_told_which()
    {
        b.State<Counter>(S.A);
        b.State(S.B);
        b.State(S.C);
        Expect.Equal(0, b.Build().Check().Count);
        Expect.Contains("\"C\"", string.Concat(b.Build().Check(S.B)));
    }
}
