using System;
using System.Collections;
using System.Threading;
using System.Threading.Tasks;
using Stateling;

sealed class ActivityTests : Fixture
{
    static IEnumerator Attack(Actor a)
    {
        try
        {
            a.Log.Add("wind");
            yield return 0.1f;
            a.Log.Add("swing");
            yield return Recover(a);
            a.Log.Add("end");
        }
        finally
        {
            a.Log.Add("outer");
        }
    }

    static IEnumerator Recover(Actor a)
    {
        try
        {
            yield return null;
        }
        finally
        {
            a.Log.Add("inner");
        }
    }

    static IEnumerator Yield(object what)
    {
        yield return what;
    }

    void StartAttack()
    {
        b.State(S.A);
        b.State(S.B).RunCoroutine(Attack, done: E.Done);
        b.From(S.B).On(E.Done).To(S.A);
        Start();
        m.ChangeState(S.B);
        ExpectLog("wind");
    }

    public void a_coroutine_waits_on_the_machines_clock_and_then_raises_its_event()
    {
        StartAttack();
        for (int frame = 0; frame < 4; frame++)
            m.Tick(0.02f);
        ExpectLog("");
        m.Tick(0.02f);
        ExpectLog("swing");
        m.Tick(0);
        ExpectLog("inner end outer");
        Expect.Equal(S.A, m.Current);
    }

    public void every_way_out_of_the_state_stops_its_coroutine()
    {
        byte[] save = null;
        Action[] ways =
        {
            () => m.ChangeState(S.A), () => m.ChangeState(S.A, exit: false), () => m.Stop(),
            () => m.Dispose(), () => m.Load(save)
        };
        foreach (Action leave in ways)
        {
            b = new ChartBuilder<Actor, S, E>();
            StartAttack();
            save = m.Save();
            m.Tick(0.1f);
            leave();
            ExpectLog("swing inner outer");
        }
        m.Tick(0);
        ExpectLog("wind"); // the loaded stay begins its own
        m.ChangeState(S.B, reenter: true);
        ExpectLog("outer wind");
    }

    public void a_load_whose_steps_fail_still_stops_the_coroutine()
    {
        StartAttack();
        byte[] save = m.Save();
        b.IntVariable("hp", 100);
        b.FloatInput("input");
        b.From(S.B).When("input > 0").Do("input = 0; hp = 0 / 0");
        Start();
        m.ChangeState(S.B);
        m.SetFloat("input", 1);
        Expect.Refused(ErrorCode.Value, () => m.LoadOlder(save));
        ExpectLog("wind outer");
    }

    public void a_coroutine_may_wait_for_a_task_but_not_for_what_only_unity_knows()
    {
        var source = new TaskCompletionSource<int>();
        b.State(S.A).RunCoroutine(_ => Yield(source.Task), done: E.Done);
        b.State(S.B).RunCoroutine(_ => Yield(new Version()), done: E.Done);
        b.FromAny().On(E.Done).Do(a => a.Log.Add("done"));
        Start();
        m.Tick(1);
        ExpectLog("");
        source.SetResult(0);
        m.Tick(0);
        m.Tick(0);
        ExpectLog("done");
        Expect.Throws<InvalidOperationException>(() => m.ChangeState(S.B), "wait for a Version");
        m.Tick(0);
        ExpectLog("");
    }

    public void a_task_is_cancelled_before_the_next_state_enters()
    {
        b.State(S.A).RunTask(async (a, token) =>
        {
            token.Register(() => a.Log.Add("cancelled"));
            await Task.Delay(Timeout.Infinite, token);
        }, done: E.Done);
        Logged(S.B);
        b.FromAny().On(E.Done).Do(a => a.Log.Add("done"));
        Start();
        m.Tick(1);
        m.ChangeState(S.B);
        m.Tick(1);
        ExpectLog("cancelled +B");
    }

    public void a_tasks_end_and_its_failure_come_in_an_update()
    {
        var source = new TaskCompletionSource<int>();
        b.State(S.A).RunTask((_, token) => source.Task, done: E.Done);
        b.From(S.A).On(E.Done).Do(a => a.Log.Add("done"));
        Start();
        source.SetResult(0);
        ExpectLog("");
        m.Tick(0);
        ExpectLog("done");

        source = new TaskCompletionSource<int>();
        m.ChangeState(S.A, reenter: true);
        source.SetException(new FormatException());
        Expect.Throws<FormatException>(() => m.Tick(0));
        m.Tick(0);
        ExpectLog("");
    }

    public void the_machines_of_a_crowd_each_have_their_own()
    {
        b.State(S.B).RunCoroutine(Attack);
        Crowd<Actor, S, E> crowd = b.Build().CreateCrowd(2);
        crowd.CreateMachine(actor).Start();
        crowd.Tick(0.05f);
        crowd.CreateMachine(actor).Start();
        crowd.Tick(0.05f);
        ExpectLog("wind wind swing");
        crowd.Dispose();
        ExpectLog("inner outer outer");
    }

    abstract class Dozer : State<Actor, S, E>
    {
        public override async void Enter() => await Task.Yield();
    }

    sealed class Sleeper : Dozer
    {
        public override void Enter() => base.Enter();
    }

    // check.sh holds that the compiler refuses the usual forms.
    public void an_async_enter_or_update_is_refused_where_the_compiler_cannot_see_it()
    {
        Action<Actor> action = async _ => await Task.Yield();
        StateBuilder<Actor, S, E> state = b.State(S.A);
        Expect.Throws<InvalidOperationException>(() => state.OnEnter(action), "state A: an async");
        Expect.Throws<InvalidOperationException>(
            () => state.OnUpdate(Phase.Late, async (_, call) => await Task.Yield()), "RunTask");
        b.State(S.B, _ => new Sleeper());
        Expect.Throws<InvalidOperationException>(() => b.Build().CreateMachine(new Actor()), "state B: an async");
    }

    public void an_async_exit_goes_on_after_its_state()
    {
        var source = new TaskCompletionSource<int>();
        b.State(S.A).OnExit(async a => a.Log.Add("faded" + await source.Task));
        b.State(S.B);
        Start();
        m.ChangeState(S.B);
        source.SetResult(1);
        ExpectLog("faded1");
    }

    public void a_task_that_something_else_cancels_has_failed()
    {
        var source = new TaskCompletionSource<int>();
        b.State(S.A).RunTask((_, token) => source.Task, done: E.Done);
        b.State(S.B).RunCoroutine(_ => Yield(source.Task), done: E.Done);
        b.State(S.C).RunTask((_, token) => null);
        b.FromAny().On(E.Done).Do(a => a.Log.Add("done"));
        Start();
        source.SetCanceled();
        Expect.Throws<TaskCanceledException>(() => m.Tick(0));
        m.ChangeState(S.B);
        Expect.Throws<TaskCanceledException>(() => m.Tick(0));
        Expect.Throws<ArgumentNullException>(() => m.ChangeState(S.C), "task");
        ExpectLog("");
    }

    static IEnumerator Die(Actor a)
    {
        yield return null;
        a.Machine.Dispose();
    }

    static IEnumerator DieAndGoOn(Actor a)
    {
        yield return Die(a);
        a.Log.Add("goes on");
    }

    public void a_coroutine_does_not_go_on_once_an_inner_one_has_disposed_of_the_machine()
    {
        b.State(S.A).RunCoroutine(DieAndGoOn);
        Start();
        Expect.Equal(Status.Gone, m.Tick(0));
        ExpectLog("");
    }
}
