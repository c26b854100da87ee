// A single machine runs its frames in C#, unless it is recorded. The two ways must agree.
using System;
using System.Diagnostics;
using Stateling;

sealed class QuietTests : Fixture
{
    static readonly float[] FrameTimes = { 0, 0.02f, 1 / 60f, 1 / 128f, 1 / 144f, 0.1f, 1 / 3f, 3600 };

    static bool IsCalledFromC => new StackTrace().ToString().Contains("Interop.Callbacks");

    static string Outcome(Puppet puppet, Func<Puppet, object> deed)
    {
        object result;
        try
        {
            result = deed(puppet);
        }
        catch (Exception exception) when (exception is StatelingException || exception is AggregateException)
        {
            result = (exception as StatelingException)?.Code ??
                     (object)((AggregateException)exception).InnerExceptions.Count;
        }
        string log = string.Join(", ", puppet.Log);
        puppet.Log.Clear();
        return $"{result}: {log}; {puppet.Machine.ActivePath} {puppet.Machine.Checksum()}";
    }

    static float AnyFrameTime(Random random) => random.Next(3) == 0
        ? (float)(random.NextDouble() * 0.05)
        : FrameTimes[random.Next(FrameTimes.Length - 1)];

    static Func<Puppet, object> AnyCall(Random random, RandomChart chart)
    {
        float time = AnyFrameTime(random);
        switch (random.Next(8))
        {
            case 0: return p => p.Machine.IsRunning ? p.Machine.Update(Phase.Fixed, time) : p.Machine.Start();
            case 1: return p => p.Machine.AdvanceTicks((int)(time * 100));
            case 2: case 3: return chart.Deed();
            default: return p => p.Machine.Tick(time);
        }
    }

    public void random_charts_run_as_the_engine_runs_them()
    {
        int seeds = 300 * int.Parse(Environment.GetEnvironmentVariable("STATELING_SEEDS") ?? "1", null);
        for (int seed = 0; seed < seeds; seed++)
        {
            var random = new Random(seed);
            var description = new RandomChart(random);
            Puppet quiet = new Puppet(), recorded = new Puppet();
            using (Chart<Puppet, Node, E> chart = description.Build())
            using (var recorder = new Recorder(1 << 16))
            using (quiet.Machine = chart.CreateMachine(quiet))
            using (recorded.Machine = chart.CreateMachine(recorded))
            {
                recorder.Attach(recorded.Machine);
                foreach (Puppet p in seed % 2 == 0 ? new[] { quiet, recorded } : Array.Empty<Puppet>())
                    p.Machine.StateChanged += (from, to) => p.Log.Add($"{from}>{to}");
                for (int step = 0; step < 80; step++)
                {
                    Func<Puppet, object> call =
                        step == 0 ? p => p.Machine.Start() : AnyCall(random, description);
                    Expect.Equal($"seed {seed}, step {step}: {Outcome(recorded, call)}",
                                 $"seed {seed}, step {step}: {Outcome(quiet, call)}");
                }
            }
        }
    }

    // A checksum covers the carried fraction of a tick.
    public void seconds_become_the_same_ticks_as_in_the_engine()
    {
        var random = new Random(1);
        b.State(S.A);
        foreach (int rate in new[] { 1, 30, 50, 60, 64, 1000, 44100, 1000000 })
        {
            b.TicksPerSecond = rate;
            Start();
            Machine<Actor, S, E> recorded = Spawn(m.Chart).Machine;
            using (var recorder = new Recorder())
            {
                recorder.Attach(recorded);
                float time = 0;
                for (int step = 0; step < 4000; step++)
                {
                    time = step % 500 == 0 ? 3600 : random.Next(4) == 0 ? AnyFrameTime(random) : time;
                    m.Tick(time);
                    recorded.Tick(time);
                    Expect.Equal(recorded.Checksum(), m.Checksum());
                }
            }
        }
    }

    public void a_frame_without_a_change_has_no_call_from_c()
    {
        b.FloatVariable("heat");
        b.State(S.Parent).Parallel();
        b.State(S.A).In(S.Parent).OnUpdate(a => a.Log.Add($"{IsCalledFromC}"));
        b.State(S.B).In(S.Parent).OnUpdate(a => m.SetFloat("heat", 1));
        b.State(S.C);
        b.From(S.A).After(1).To(S.C);
        b.From(S.A).When("heat > 5").To(S.C);
        b.From(S.B).When(_ => IsCalledFromC && actor.Log.Count > 0).To(S.C);
        Start();
        m.Tick(0.1f);
        ExpectLog("False");
        Expect.Equal("Parent/(A | B)", m.ActivePath);
        using (var recorder = new Recorder())
        {
            recorder.Attach(m);
            m.Tick(0.1f);
            ExpectLog("True");
            Expect.Equal(S.C, m.Current);
        }
    }

    // As `Random.value < 0.01` is.
    public void a_guard_that_is_true_just_once_is_believed()
    {
        int asked = 0;
        TwoStates();
        b.From(S.A).When(_ => ++asked == 4).To(S.B);
        Start();
        for (int frame = 0; frame < 4; frame++)
            m.Tick(0);
        Expect.Equal(S.B, m.Current);
    }

    public void the_check_after_a_transition_has_no_call_from_c()
    {
        TwoStates();
        b.From(S.A).When(a => a.Log.Contains("go")).To(S.B);
        b.From(S.B).When(_ => IsCalledFromC).To(S.A);
        Start();
        actor.Log.Add("go");
        m.Tick(0);
        ExpectLog("go -A +B");
    }

    public void a_condition_sees_what_the_update_of_the_same_frame_has_set()
    {
        b.BoolInput("seen");
        TwoStates().OnUpdate(_ => m.SetBool("seen", true));
        b.From(S.A).When("seen").To(S.B);
        Start();
        m.Tick(0);
        ExpectLog("-A +B");
    }

    public void a_guard_cannot_change_its_machine_and_the_frame_goes_on()
    {
        b.IntVariable("n");
        TwoStates().OnUpdate(a => a.Log.Add("update"));
        b.From(S.A).When(a =>
        {
            Expect.Refused(ErrorCode.ReadOnly, () => m.SetInt("n", 1));
            Expect.Refused(ErrorCode.ReadOnly, () => m.Send(E.Go));
            return a.Log.Count > 1;
        }).To(S.B);
        Start();
        m.Tick(0);
        m.Tick(0);
        ExpectLog("update update -A +B");
    }

    public void machines_of_one_chart_may_drive_each_other_from_their_updates()
    {
        Actor other = null;
        TwoStates().OnUpdate(a =>
        {
            Expect.Equal(Status.Queued, a.Machine.Send(E.Go));
            if (a == actor)
                other.Machine.Tick(0);
            else
                Expect.Equal(Status.Queued, m.Send(E.Back));
        });
        Start();
        other = Spawn(m.Chart);
        m.Tick(0);
        ExpectLog("-A +B -B +A");
        Expect.Equal(S.B, other.Machine.Current);
    }

    public void a_recorder_cannot_be_attached_in_an_update()
    {
        using (var recorder = new Recorder())
        {
            b.State(S.A).OnUpdate(_ => recorder.Attach(m));
            Start();
            Expect.Refused(ErrorCode.Busy, () => m.Tick(0), "Attach: ");
        }
    }
}
