// Each of the engine's options reaches it from C#. The engine's own tests hold the details.
using System;
using System.IO;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;
using Stateling;

sealed class FeatureTests : Fixture
{
    sealed class FullDisk : MemoryStream
    {
        public override void Write(ReadOnlySpan<byte> bytes) => throw new IOException("full");
    }

    void Regions()
    {
        b.State(S.Parent).Parallel().Tag("anim", "any").Tag("alive");
        b.State(S.Left).In(S.Parent);
        b.State(S.A).In(S.Left);
        b.State(S.B).In(S.Left).Tag("anim", "b");
        b.State(S.Right).In(S.Parent);
        b.State(S.X).In(S.Right);
        b.State(S.Y).In(S.Right);
        b.State(S.End);
        b.From(S.A).On(E.Go).To(S.B);
        b.From(S.X).On(E.Go).To(S.Y);
    }

    void LogChanges(Machine<Actor, S, E> machine) =>
        machine.StateChanged += (from, to) => actor.Log.Add($"{from}>{to}");

    public void polling_once_takes_one_step_in_an_update()
    {
        b.PollOnce = true;
        Array.ForEach(new[] { S.A, S.B, S.C }, state => b.State(state));
        b.From(S.A).When(_ => true).To(S.B);
        b.From(S.B).When("true").To(S.C);
        Start();
        m.Tick(0);
        Expect.Equal(S.B, m.Current);
    }

    public void a_first_transition_wins_over_the_states_own()
    {
        TwoStates();
        b.State(S.C);
        b.FromAny().On(E.Go).First().To(S.C);
        Start();
        m.Send(E.Go);
        Expect.Equal(S.C, m.Current);
    }

    public void a_buffered_event_is_tried_again_while_its_guard_may_change()
    {
        bool open = false;
        TwoStates();
        b.From(S.A).On(E.Hit).When(_ => open).To(S.B);
        Start();
        m.SendBuffered(E.Hit, 1);
        open = true;
        m.Tick(0.1f);
        Expect.Equal(S.B, m.Current);
    }

    public void a_resuming_history_goes_on_with_its_clock()
    {
        b.State(S.Parent);
        b.State(S.A).In(S.Parent);
        b.State(S.Memory).In(S.Parent).History().Resume();
        b.State(S.B);
        b.From(S.B).On(E.Back).To(S.Memory);
        Start();
        m.Tick(0.5f);
        m.ChangeState(S.B);
        m.Tick(2);
        m.Send(E.Back);
        Expect.Equal(0.5, m.TimeIn(S.A));
    }

    public void a_time_scale_slows_clocks_and_updates()
    {
        b.State(S.A).OnUpdate((a, call) => a.Log.Add($"{call.DeltaTime}"));
        Start();
        Expect.Refused(ErrorCode.NoTimeScale, () => m.TimeScale = 2, "set TimeScales on its builder");
        b.TimeScales = true;
        Start();
        m.TimeScale = 0.5f;
        m.SendDelayed(E.Go, 3, tag: 4);
        m.Tick(2);
        ExpectLog("1");
        Expect.Equal("0.5 1 2 0", $"{m.TimeScale} {m.TimeIn(S.A)} {m.DelayLeft(E.Go, 4)} {m.DelayLeft(E.Hit)}");
    }

    public void a_machine_starts_in_the_states_that_it_is_given()
    {
        Regions();
        Start();
        m.Send(E.Go);
        Expect.Equal(S.A, m.PreviousIn(S.Left));
        m.Stop();
        Expect.Refused(ErrorCode.NotTogether, () => m.StartIn(S.A, S.B));
        m.StartIn(S.Y);
        ExpectActive("Parent Left A Right Y");
    }

    public void tags_and_the_active_path_follow_the_states()
    {
        Regions();
        Start();
        Expect.Equal("Parent/(Left/A | Right/X) any", $"{m.ActivePath} {m.GetTag("anim")}");
        m.Send("Go");
        Expect.True(m.GetTag("anim") == "b" && m.HasTag("alive") && m.IsIn("B"), "B and its tags");
        m.ChangeState("End");
        Expect.True(m.GetTag("anim") == null && !m.HasTag("alive"), "no tags");
        Expect.Refused(ErrorCode.UnknownState, () => m.IsIn("end"), "no state \"end\"");
        m.Stop();
        Expect.Equal("", m.ActivePath);
    }

    public void state_changed_tells_of_each_region_and_of_starts_stops_and_loads()
    {
        Regions();
        actor.Machine = b.Build().CreateMachine(actor);
        LogChanges(m);
        m.Start();
        byte[] save = m.Save();
        m.Send(E.Go);
        m.Send(E.Go);
        ExpectLog(">A >X A>B X>Y");
        m.ChangeState(S.End);
        m.Load(save);
        m.Stop();
        ExpectLog("B> >End Y> End> >A >X A> X>");
    }

    public void a_listener_may_drive_the_machine_and_hears_changes_in_order()
    {
        TwoStates();
        Start();
        Action<S?, S?> bounce = (_, to) => m.Send(E.Back);
        m.StateChanged += bounce;
        LogChanges(m);
        m.Send(E.Go);
        ExpectLog("-A +B -B +A A>B B>A");
        m.StateChanged -= bounce;
        m.StateChanged += (_, to) => m.Dispose();
        Expect.Equal(Status.Gone, m.Send(E.Go));
        ExpectLog("-A +B A>B");
    }

    public void a_listeners_exception_comes_out_of_the_call_and_it_goes_on_listening()
    {
        TwoStates();
        Start();
        m.StateChanged += (_, to) => { throw new FormatException(to.ToString()); };
        Expect.Throws<FormatException>(() => m.Send(E.Go), "B");
        Expect.Throws<FormatException>(() => m.Send(E.Back), "A");
    }

    public void checking_finds_what_nothing_leads_to_unless_code_does()
    {
        TwoStates();
        Expect.Equal(0, b.Build().Check().Count);
        b.State(S.C);
        Expect.Contains("\"C\" has no transition to it; add one, or pass", b.Build().Check()[0]);
        Expect.Equal(0, b.Build().Check(S.C).Count);
    }

    public void diagrams_show_the_chart_and_where_a_machine_is()
    {
        TwoStates();
        Start();
        Expect.Contains("stateDiagram-v2", m.Chart.ToMermaid());
        Expect.Contains("digraph", m.Chart.ToDot());
        Expect.True(m.ToMermaid() != m.Chart.ToMermaid() && m.ToDot() != m.Chart.ToDot(), "a highlight");
        m.Chart.Dispose();
        Expect.Throws<ObjectDisposedException>(() => m.Chart.ToDot());
    }

    public void a_recorder_writes_what_its_machines_did()
    {
        TwoStates();
        Start();
        using (var recorder = new Recorder())
        using (FileStream file = File.Create("csharp-hero.rec"))
        {
            recorder.Attach(m, "héro");
            recorder.Tick(0.02f);
            m.Send(E.Go);
            recorder.Flush(file);
            recorder.Detach(m);
            recorder.Flush(file);
            long length = file.Length;
            m.Send(E.Back);
            recorder.Flush(file);
            Expect.True(length > 0 && file.Length == length && recorder.Lost == 0, "no more records");
        }
        Expect.Contains("héro", File.ReadAllText("csharp-hero.rec"));
        ExpectLog("-A +B -B +A");
    }

    public void each_stream_gets_a_whole_recording_and_its_exception_comes_through()
    {
        TwoStates();
        Start();
        var recorder = new Recorder(16384, polls: true, bubbling: true);
        recorder.Attach(m);
        Expect.Throws<IOException>(() => recorder.Flush(new FullDisk()), "full");
        for (int i = 0; i < 2; i++)
        {
            var stream = new MemoryStream();
            m.Send(E.Hit);
            recorder.Flush(stream);
            Expect.Contains("LING-REC", Encoding.ASCII.GetString(stream.ToArray()));
        }
    }

    public void a_recorder_and_its_machines_may_go_in_any_order()
    {
        TwoStates();
        Start();
        var first = new Recorder();
        var second = new Recorder();
        first.Attach(m);
        Expect.Refused(ErrorCode.Attached, () => second.Attach(m), "its Detach()");
        first.Dispose();
        Expect.Throws<ObjectDisposedException>(() => first.Tick(0));
        second.Attach(m);
        m.Send(E.Go);
        m.Dispose();
        m.Chart.Dispose();
        Collect();
        var stream = new MemoryStream();
        second.Flush(stream);
        Expect.Contains("Back", Encoding.ASCII.GetString(stream.ToArray()));
    }

    public void a_recorder_that_is_disposed_of_in_a_callback_does_no_harm()
    {
        var recorder = new Recorder();
        TwoStates().OnExit(_ => recorder.Dispose());
        Start();
        recorder.Attach(m);
        m.Send(E.Go);
        Collect();
        m.Send(E.Back);
        ExpectLog("-A +B -B +A");
    }

    public void a_recorder_frees_its_memory_while_its_machine_lives_on()
    {
        TwoStates();
        Start();
        var recorder = new Recorder();
        var memory = (SafeHandle)typeof(Recorder)
            .GetField("memory", BindingFlags.NonPublic | BindingFlags.Instance).GetValue(recorder);
        recorder.Attach(m);
        recorder.Dispose();
        Expect.True(memory.IsClosed, "the memory to be freed");
        Expect.Equal(Status.Ok, m.Send(E.Go));
    }

    public void detaching_leaves_other_recorders_and_disposed_machines_alone()
    {
        TwoStates();
        Crowd<Actor, S, E> crowd = b.Build().CreateCrowd(1);
        Machine machine = crowd.CreateMachine(actor);
        using (Recorder first = new Recorder(), second = new Recorder())
        {
            first.Attach(machine);
            first.Detach(machine);
            second.Attach(machine);
            first.Detach(machine);
            Expect.Refused(ErrorCode.Attached, () => first.Attach(machine));
            machine.Dispose();
            second.Detach(machine);
        }
    }

    public void a_misspelt_event_throws_unless_a_transition_takes_any()
    {
        TwoStates();
        Start();
        Expect.Refused(ErrorCode.NoEvent, () => m.Send("Og"), "no event \"Og\"; use one of these: Go, Back");
        Expect.Equal(Status.Ignored, m.Send("Fire"));
        b.From(S.A).OnAnyEvent().To(S.B);
        Start();
        Expect.Equal(Status.Ok, m.Send("Og"));
    }

    public void a_recording_can_be_read_while_it_is_written()
    {
        TwoStates();
        Start();
        using (var recorder = new Recorder())
        using (FileStream file = Recorder.CreateFile("live.rec"))
        {
            recorder.Attach(m, "follow me");
            recorder.Flush(file);
            using (var reader = new StreamReader(
                new FileStream("live.rec", FileMode.Open, FileAccess.Read, FileShare.ReadWrite)))
                Expect.Contains("follow me", reader.ReadToEnd());
        }
    }

    public void a_region_is_reported_once_for_a_tick_with_the_last_blend()
    {
        Array.ForEach(new[] { S.A, S.B, S.C }, state => b.State(state));
        b.From(S.A).After(0.1).Blend(1).To(S.B);
        b.From(S.B).When(_ => m.TimeIn(S.B) > 0).Blend(2).To(S.C);
        Start();
        m.RegionChanged += change => actor.Log.Add($"{change.Region}:{change.From}>{change.To}~{change.Blend}");
        m.Tick(0.2f);
        m.Tick(0.2f);
        ExpectLog(":A>C~2");
    }

    public void a_load_reports_only_the_regions_that_differ()
    {
        Regions();
        Start();
        Crowd<Actor, S, E> crowd = m.Chart.CreateCrowd(2);
        Machine<Actor, S, E> agent = crowd.CreateMachine(actor);
        agent.Start();
        byte[] save = m.Save(), crowdSave = crowd.Save();
        LogChanges(m);
        LogChanges(agent);
        foreach (bool runCallbacks in new[] { false, true })
        {
            m.ChangeState(S.Y);
            m.Load(save, runCallbacks);
            agent.ChangeState(S.B);
            crowd.Load(crowdSave, runCallbacks);
            ExpectLog("X>Y Y>X A>B B>A");
        }
    }
}
