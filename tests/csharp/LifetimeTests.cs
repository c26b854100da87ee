using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Threading.Tasks;
using Stateling;

sealed class LifetimeTests : Fixture
{
    sealed class Mortal : Actor
    {
        public Action<string> Report;

        ~Mortal()
        {
            Log.Clear();
            Machine.Stop();
            Machine.Dispose();
            Report(string.Join(" ", Log));
        }
    }

    // It closes when the native chart is freed, which each native machine holds off.
    static SafeHandle HandleOf(Chart<Actor, S, E> chart) => (SafeHandle)chart.GetType()
        .GetField("Handle", BindingFlags.NonPublic | BindingFlags.Instance).GetValue(chart);

    public void a_disposed_machine_runs_no_exits_and_refuses_calls()
    {
        TwoStates();
        Start();
        m.Dispose();
        m.Dispose();
        ExpectLog("");
        Expect.True(m.IsDisposed && !m.IsRunning, "a disposed machine");
        Expect.Throws<ObjectDisposedException>(() => m.Send(E.Go));
        Expect.Throws<ObjectDisposedException>(() => m.IsIn(S.A));
        Expect.Throws<ObjectDisposedException>(() => m.Save());
    }

    public void a_disposed_chart_lives_until_its_last_machine_goes()
    {
        TwoStates();
        Start();
        m.Chart.Dispose();
        m.Chart.Dispose();
        Collect();
        Expect.Throws<ObjectDisposedException>(() => Spawn(m.Chart));
        m.Send(E.Go);
        ExpectLog("-A +B");
        Expect.True(!HandleOf(m.Chart).IsClosed, "a live chart");
        m.Dispose();
        Expect.True(HandleOf(m.Chart).IsClosed, "a freed chart");
    }

    public void a_failing_factory_leaves_no_machine_behind()
    {
        b.State(S.A, _ => { throw new FormatException(); });
        Chart<Actor, S, E> chart = b.Build();
        Expect.Throws<FormatException>(() => Spawn(chart));
        chart.Dispose();
        Expect.True(HandleOf(chart).IsClosed, "a freed chart");
    }

    public void disposing_inside_any_callback_ends_the_callbacks()
    {
        string fatal = null;
        Func<string, bool> visit = where =>
        {
            actor.Log.Add(where);
            if (where == fatal)
            {
                m.Dispose();
                m.Chart.Dispose();
                Collect();
            }
            return true;
        };
        b.State(S.A).OnExit(_ => visit("exit")).OnUpdate(_ => { m.Send(E.Hit); visit("update"); })
            .OnEvent((_, call) => !visit("handler"))
            .OnEvent((_, call) => { m.Send(E.Go); return visit("handler2"); });
        b.State(S.B).OnEnter(_ => visit("enter")).OnEnter(_ => visit("enter2"));
        b.From(S.A).On(E.Go).When(_ => visit("guard")).When(_ => visit("guard2"))
            .Do(_ => visit("action")).To(S.B);
        b.OnTrace((_, record) => { if (record.Kind == TraceKind.Exit) visit("trace"); });

        string[] order =
            "update handler handler2 guard guard2 trace exit action enter enter2".Split(' ');
        for (int i = 0; i < order.Length; i++)
        {
            Start();
            fatal = order[i];
            Expect.Equal(Status.Gone, m.Tick(0));
            ExpectLog(string.Join(" ", order.Take(i + 1)));
            Expect.True(HandleOf(m.Chart).IsClosed, "all to be freed after " + fatal);
        }
    }

    public void a_callback_can_still_read_its_payload_and_throw_after_disposing()
    {
        TwoStates().OnExit((_, call) =>
        {
            m.Dispose();
            Expect.Throws<ObjectDisposedException>(() => m.Send(E.Go));
            throw new FormatException(call.Payload<string>());
        });
        Start();
        Expect.Throws<FormatException>(() => m.SendWith(E.Go, "last words"), "last words");
    }

    public void an_inner_machine_can_dispose_of_the_outer_one()
    {
        Actor inner = null;
        TwoStates().OnExit(a =>
        {
            if (a == actor)
                a.Log.Add(inner.Machine.Send(E.Go).ToString());
            else
                m.Dispose();
        });
        Start();
        inner = Spawn(m.Chart);
        Expect.Equal(Status.Gone, m.Send(E.Go));
        ExpectLog("-A Ok");
        Expect.Equal(S.B, inner.Machine.Current);
    }

    public void an_owner_that_holds_its_machine_is_collected_and_the_machine_freed()
    {
        TwoStates().HoldUntilReady();
        Chart<Actor, S, E> chart = b.Build();
        WeakReference owner = OnAnotherThread(() =>
        {
            Actor spawned = Spawn(chart);
            spawned.Machine.SendWith(E.Go, spawned);
            return new WeakReference(spawned, true);
        });
        chart.Dispose();
        Collect();
        Expect.True(!owner.IsAlive, "the owner to be collected");
        Expect.True(HandleOf(chart).IsClosed, "the machine to have let go of its chart");
    }

    public void an_owner_that_its_own_charts_lambdas_capture_is_collected()
    {
        int exits = 0;
        WeakReference[] owners = OnAnotherThread(() => Enumerable.Range(0, 200).Select(i =>
        {
            var owner = new Actor();
            var builder = new ChartBuilder<Actor, S, E>();
            builder.State(S.A).OnExit(_ => exits += 1 + owner.Log.Count);
            owner.Machine = builder.Build().CreateMachine(owner);
            owner.Machine.Start();
            return new WeakReference(owner, true);
        }).ToArray());
        Collect();
        Expect.Equal(0, owners.Count(owner => owner.IsAlive));
        Expect.Equal(0, exits);
    }

    public void an_owners_finalizer_can_still_stop_its_machine()
    {
        string reported = null;
        TwoStates();
        OnAnotherThread(() =>
        {
            var mortal = new Mortal { Report = log => reported = log };
            mortal.Machine = b.Build().CreateMachine(mortal);
            return mortal.Machine.Start();
        });
        Collect();
        Expect.Equal("-A", reported);
    }

    public void a_machine_that_nothing_holds_survives_its_own_call()
    {
        int entered = 0;
        b.State(S.Parent).OnEnter(_ => Collect());
        b.State(S.A).In(S.Parent).OnEnter(_ => entered++);
        b.Build().CreateMachine(new Actor()).Start();
        Expect.Equal(1, entered);
    }

    public void threads_share_a_chart()
    {
        TwoStates();
        Chart<Actor, S, E> chart = b.Build();
        Parallel.For(0, 200, i =>
        {
            Actor spawned = Spawn(chart);
            using (Machine<Actor, S, E> machine = spawned.Machine)
                for (int step = 0; step < 100; step++)
                    machine.Send(step % 2 == 0 ? E.Go : E.Back);
            Expect.Equal(200, spawned.Log.Count);
        });
        chart.Dispose();
        Expect.True(HandleOf(chart).IsClosed, "every machine to have let go of the chart");
    }

    public void a_call_with_a_bad_argument_does_not_leave_its_machine_with_the_thread()
    {
        System.Reflection.FieldInfo current =
            typeof(Machine).Assembly.GetType("Stateling.Interop.Driver").GetField("Current");
        TwoStates();
        Start();
        Action[] calls =
        {
            () => m.Cancel((E)99), () => m.Ready((S)99), () => m.CancelHold((S)99),
            () => m.SetFloat("none", 1), () => m.SetBool("none", true)
        };
        foreach (Action call in calls)
        {
            object left = "no exception";
            try
            {
                call();
            }
            catch (Exception)
            {
                left = current.GetValue(null);
            }
            Expect.Equal(null, left);
        }
    }

    static void ExpectRefusedOnAnotherThread(Action call) => OnAnotherThread(
        () => Expect.Throws<InvalidOperationException>(call, "another thread is inside a call"));

    public void a_second_thread_is_refused_during_a_call_and_welcome_after_it()
    {
        Action[] calls =
        {
            () => m.Send(E.Go), () => m.SendWith(E.Go, "text"), () => m.Tick(0), () => m.Save(),
            () => m.Dispose(), () => m.IsIn(S.A), () => m.SetInt("n", 1)
        };
        b.IntVariable("n");
        TwoStates().OnUpdate(_ => Array.ForEach(calls, ExpectRefusedOnAnotherThread));
        Start();
        Expect.Equal(Status.Ok, m.Tick(0));
        Expect.Equal(Status.Ok, OnAnotherThread(() => m.Send(E.Go)));
        ExpectLog("-A +B");
    }

    public void a_second_thread_is_refused_on_any_machine_of_a_busy_crowd()
    {
        Crowd<Actor, S, E> crowd = null;
        TwoStates().OnUpdate(_ => Array.ForEach(new Action[]
        {
            () => crowd.SendAll(E.Go), () => crowd.CreateMachine(actor), () => crowd.Dispose(),
            () => m.Start()
        }, ExpectRefusedOnAnotherThread));
        crowd = b.Build().CreateCrowd(3);
        crowd.CreateMachine(actor).Start();
        actor.Machine = crowd.CreateMachine(actor);
        Expect.Equal(Status.Ok, crowd.Tick(0));
    }

    public void a_change_that_races_with_frames_is_made_at_once_or_refused()
    {
        b.State(S.A).OnUpdate(_ => { });
        Start();
        Parallel.For(0, 2, thread =>
        {
            for (int i = 0; i < 100000; i++)
            {
                try
                {
                    if (thread == 0)
                        m.Tick(0);
                    else
                        Expect.Equal(Status.Ignored, m.ChangeState(S.A));
                }
                catch (InvalidOperationException)
                {
                    System.Threading.Thread.Yield();
                }
            }
        });
    }

    public void threads_that_race_for_a_machine_lose_no_event_that_was_accepted()
    {
        int taken = 0, accepted = 0;
        b.State(S.A).OnUpdate(_ => m.Send(E.Hit));
        b.From(S.A).On(E.Hit).Do(_ => taken++);
        Start();
        Parallel.For(0, 4, thread =>
        {
            for (int i = 0; i < 5000; i++)
            {
                try
                {
                    Expect.Equal(Status.Ok, thread % 2 == 0 ? m.Tick(0.01f) : m.SendWith(E.Hit, "text"));
                    System.Threading.Interlocked.Increment(ref accepted);
                }
                catch (InvalidOperationException)
                {
                    System.Threading.Thread.Yield();
                }
            }
        });
        Expect.Equal(accepted, taken);
    }
}
