using System;
using System.Collections.Generic;
using System.Linq;
using Stateling;

sealed class CrowdTests : Fixture
{
    Crowd<Actor, S, E> crowd;

    sealed class Counter : State<Actor, S, E>
    {
        int updates;

        public override void FixedUpdate(float dt) => Owner.Log.Add($"{++updates}@{dt}");
    }

    Actor Add()
    {
        var added = new Actor();
        added.Machine = crowd.CreateMachine(added);
        added.Machine.Start();
        added.Log.Clear();
        return added;
    }

    Actor[] Fill(int count)
    {
        crowd = b.Build().CreateCrowd(count);
        return Enumerable.Range(0, count).Select(_ => Add()).ToArray();
    }

    public void each_machine_sees_what_it_would_on_its_own()
    {
        b.TimeScales = true;
        b.FloatInput("speed");
        Logged(S.Parent).OnUpdate(a => a.Log.Add("p"));
        Logged(S.A).In(S.Parent).OnUpdate((a, call) => a.Log.Add($"{call.State}{call.DeltaTime}"));
        Logged(S.B).In(S.Parent).OnUpdate((a, call) => call.Machine.SendWith(E.Fire, "shot"));
        b.State<Counter>(S.C);
        b.From(S.A).When("speed > 0.8").To(S.B);
        b.From(S.B).After(0.05).To(S.A);
        b.From(S.B).On(E.Fire).When(a => a.Log.Count % 3 == 0)
            .Do((a, call) => a.Log.Add(call.Payload<string>())).To(S.C);
        b.From(S.C).On(E.Back).To(S.Parent);
        Actor[] together = Fill(300);
        Actor[] apart = together.Select(_ => Spawn(crowd.Chart)).ToArray();
        var random = new Random(3);
        for (int frame = 0; frame < 60; frame++)
        {
            for (int i = 0; i < apart.Length; i++)
            {
                float speed = (float)random.NextDouble();
                foreach (Machine<Actor, S, E> machine in new[] { together[i].Machine, apart[i].Machine })
                {
                    machine.SetFloat("speed", speed);
                    machine.TimeScale = i % 3 * 0.5f;
                    if (speed < 0.2f)
                        machine.SendDelayed(E.Back, 0.002);
                    machine.Cancel(tag: speed > 0.5f ? 0 : 9);
                }
                apart[i].Machine.Tick(0.02f);
                apart[i].Machine.Update(Phase.Fixed, 1);
            }
            crowd.Tick(0.02f);
            crowd.Update(Phase.Fixed, 1);
        }
        for (int i = 0; i < apart.Length; i++)
            Expect.Equal(string.Join(" ", apart[i].Log), string.Join(" ", together[i].Log));
        Expect.True(together.Count(a => a.Log.Contains("shot")) > 100, "many to have shot");
    }

    public void a_freed_index_is_used_again_with_nothing_left_over()
    {
        b.FloatInput("speed");
        b.IntVariable("jumps", 2);
        TwoStates();
        Actor[] actors = Fill(3);
        Expect.Refused(ErrorCode.Limit, () => Add(), "the crowd is full");
        Expect.Throws<ArgumentException>(() => crowd.CreateMachine(actor, 2), "has a machine at 2");
        actors[1].Machine.SetFloat("speed", 5);
        actors[1].Machine.SetInt("jumps", 5);
        actors[1].Machine.Send(E.Go);
        actors[1].Machine.Dispose();
        Expect.True(crowd[1] == null && crowd.Count == 2, "a free place");
        Machine<Actor, S, E> next = Add().Machine;
        actors[1].Machine.Dispose();
        Expect.Equal("1 A 0 2 ", $"{next.Index} {next.Current} {next.GetFloat("speed")} " +
                                 $"{next.GetInt("jumps")} {next.Previous}");
        Expect.Throws<ObjectDisposedException>(() => actors[1].Machine.SetFloat("speed", 1));
        Expect.True(crowd[1] == next, "the new machine in its place");
    }

    public void the_crowd_has_the_clock()
    {
        TwoStates();
        Machine<Actor, S, E> machine = Fill(1)[0].Machine;
        Expect.Refused(ErrorCode.InCrowd, () => machine.Tick(1), "call this on the crowd");
        crowd.AdvanceTicks(500);
        Expect.Equal(0.5, machine.TimeIn(S.A));
        Expect.Throws<ArgumentOutOfRangeException>(() => crowd.Chart.CreateCrowd(0));
    }

    public void all_can_be_sent_to_counted_and_listed()
    {
        TwoStates().OnExit((a, call) => a.Log.Add($"{call.Payload<int>()}"));
        Actor[] actors = Fill(3);
        actors[1].Machine.SendWith(E.Go, 1);
        var found = new List<Machine<Actor, S, E>> { null };
        crowd.GetMachinesIn(S.A, found);
        Expect.Equal("0 2", string.Join(" ", found.Select(machine => machine.Index)));
        crowd.SendAllWith(E.Go, 7);
        Expect.Equal("-A 7 +B", string.Join(" ", actors[2].Log));
        Expect.Equal(3, crowd.CountIn(S.B));
        crowd.SendAll(E.Back);
        Expect.Equal(0, crowd.CountIn(S.B));
        Expect.Throws<ArgumentException>(() => crowd.SendAllWith(E.Go, new Strike()), "reference");
        crowd.Dispose();
        Expect.Throws<ObjectDisposedException>(() => crowd.CountIn(S.A));
        Expect.Throws<ObjectDisposedException>(() => crowd.GetMachinesIn(S.A, found));
    }

    public void a_posted_chain_does_not_nest_and_a_sent_one_can_be_limited()
    {
        bool posts = true;
        b.NestingLimit = 5;
        b.State(S.A);
        b.State(S.B).OnEnter((_, call) =>
        {
            Machine<Actor, S, E> next = crowd[(call.Machine.Index + 1) % crowd.Capacity];
            _ = call.Payload<Actor>();
            if (posts)
                next.PostWith(E.Go, actor);
            else
                next.SendWith(E.Go, actor);
        });
        b.From(S.A).On(E.Go).To(S.B);
        Fill(20000)[0].Machine.PostWith(E.Go, actor);
        Expect.True(crowd.CountIn(S.B) == 20000 && crowd.CanSave, "all to be hit, and none to wait");
        posts = false;
        Expect.Refused(ErrorCode.Nesting, () => Fill(9)[0].Machine.SendWith(E.Go, actor), "Post()");
    }

    public void an_update_that_throws_does_not_stop_the_others()
    {
        b.State(S.A).OnUpdate((a, call) =>
        {
            call.Machine.Send(E.Hit); // must not rethrow another's exception
            a.Log.Add("ran");
            if (call.Machine.Index % 2 == 0)
                throw new FormatException($"{call.Machine.Index}");
        });
        Actor[] actors = Fill(5);
        AggregateException all = Expect.Throws<AggregateException>(() => crowd.Tick(0));
        Expect.Equal("024", string.Concat(all.InnerExceptions.Select(e => e.Message)));
        Expect.Equal(5, actors.Sum(a => a.Log.Count));
        Expect.True(crowd.CanSave, "the crowd to be at rest");
    }

    public void updates_may_spawn_and_dispose_of_machines()
    {
        int updates = 0;
        b.State(S.A).OnUpdate((a, call) =>
        {
            updates++;
            if (call.Machine.Index != 0)
                return;
            crowd[1].Dispose();
            call.Machine.Dispose();
            Add();
        });
        crowd = b.Build().CreateCrowd(4);
        Array.ForEach(new int[3], _ => Add());
        crowd.Tick(0);
        Expect.True(updates == 2 && crowd.Count == 2 && crowd[3].IsRunning, "two gone, one new");
        crowd.Tick(0);
        Expect.Equal(4, updates);
    }

    public void a_guard_may_dispose_of_the_whole_crowd()
    {
        bool armed = false;
        b.State(S.A).OnUpdate(_ => actor.Log.Add("update"));
        b.From(S.A).When(_ =>
        {
            if (armed)
                crowd.Dispose();
            Collect();
            return false;
        });
        Actor[] actors = Fill(2);
        armed = true;
        Expect.Equal(Status.Gone, crowd.Tick(0));
        ExpectLog("");
        Expect.True(actors.All(a => a.Machine.IsDisposed), "its machines to go with it");
        Expect.Throws<ObjectDisposedException>(() => crowd.Tick(0));
        Expect.Throws<ObjectDisposedException>(() => Add());
    }

    public void a_save_goes_back_by_index_and_listeners_hear_of_it()
    {
        TwoStates();
        Actor[] actors = Fill(3);
        actors[2].Machine.Send(E.Go);
        byte[] save = crowd.Save();
        ulong checksum = crowd.Checksum();
        actors[2].Machine.StateChanged += (from, to) => actor.Log.Add($"{from}>{to}");
        crowd.SendAll(E.Back);
        Expect.True(crowd.Checksum() != checksum, "another checksum");
        Expect.Equal(Status.Ok, crowd.Load(save));
        Expect.Equal(checksum, crowd.Checksum());
        ExpectLog("B>A A>B");

        crowd = crowd.Chart.CreateCrowd(3);
        Machine<Actor, S, E> last = crowd.CreateMachine(actor, 2);
        Expect.Equal(Status.Partial, crowd.LoadOlder(save));
        Expect.Equal(S.B, last.Current);
        Expect.Equal(S.A, Add().Machine.Current);
        last.SendDelayedWith(E.Go, 1, actor);
        Expect.Throws<InvalidOperationException>(() => crowd.Save(), "references cannot be saved");
    }

    public void a_load_whose_steps_fail_still_drops_the_agents_that_have_no_machine()
    {
        TwoStates();
        Fill(2)[1].Machine.Send(E.Go);
        byte[] save = crowd.Save();
        b.IntVariable("hp", 100);
        b.State(S.C);
        b.From(S.A).When("hp > 0").To(S.C).Do("hp = 0 / 0");
        crowd = b.Build().CreateCrowd(2);
        Machine<Actor, S, E> first = crowd.CreateMachine(actor);
        Expect.Refused(ErrorCode.Value, () => crowd.LoadOlder(save));
        Expect.Equal(S.C, first.Current);
        Expect.Equal(0, crowd.CountIn(S.B));
    }

    public void a_crowd_that_nothing_holds_is_collected()
    {
        TwoStates();
        WeakReference owner = OnAnotherThread(() => new WeakReference(Fill(2)[1], true));
        crowd = null;
        Collect();
        Expect.True(!owner.IsAlive, "the owner to be collected");
    }

    public void a_sent_chain_of_any_length_fits_the_stack()
    {
        b.State(S.A);
        b.State(S.B).OnEnter((_, call) =>
            crowd[(call.Machine.Index + 1) % crowd.Capacity].SendWith(E.Go, call.Payload<Actor>()));
        b.From(S.A).On(E.Go).To(S.B);
        Fill(20000)[0].Machine.SendWith(E.Go, actor);
        Expect.True(crowd.CountIn(S.B) == 20000 && crowd.CanSave, "all to be hit, and none to wait");
    }

    public void one_token_gives_one_attacker()
    {
        int tokens = 0;
        b.State(S.A);
        b.State(S.B).OnEnter(_ => tokens--);
        b.From(S.A).When(_ => tokens > 0).To(S.B);
        Fill(100);
        tokens = 1;
        crowd.Tick(0);
        Expect.Equal(1, crowd.CountIn(S.B));
    }

    public void a_machine_that_was_just_disposed_of_is_not_counted()
    {
        b.State(S.A);
        b.From(S.A).On(E.Hit).Do(a =>
        {
            crowd[1].Dispose();
            a.Log.Add($"{crowd.CountIn(S.A)}");
        });
        Actor first = Fill(3)[0];
        first.Machine.Send(E.Hit);
        Expect.Equal("2", string.Concat(first.Log));
    }

    public void each_machine_draws_its_own_numbers()
    {
        b.FloatVariable("roll");
        b.State(S.A).OnEnter("roll = Math.random()");
        Expect.Equal(9, Fill(9).Select(a => a.Machine.GetFloat("roll")).Distinct().Count());
    }
}
