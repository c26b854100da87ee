using System;
using System.Collections.Generic;
using Stateling;

sealed class MachineTests : Fixture
{
    void Family()
    {
        Logged(S.Parent);
        Logged(S.A).In(S.Parent);
        Logged(S.B).In(S.Parent);
        Logged(S.C);
    }

    void Regions()
    {
        b.State(S.Parent).Parallel().Done(E.Done);
        b.State(S.Left).In(S.Parent);
        b.State(S.Right).In(S.Parent);
        Logged(S.A).In(S.Left);
        Logged(S.B).In(S.Left).Final();
        Logged(S.X).In(S.Right);
        Logged(S.Y).In(S.Right).Final();
    }

    public void frames_and_events_after_the_end_are_ignored_and_a_change_is_refused()
    {
        b.State(S.A);
        b.State(S.B).Final();
        b.From(S.A).After(1).To(S.B);
        Start();
        m.Tick(2);
        foreach (Status status in new[]
                 {
                     m.Tick(1), m.Update(Phase.Fixed, 1), m.AdvanceTicks(1), m.Send(E.Go),
                     m.SendBufferedWith(E.Go, 1, 5), m.SendDelayed(E.Go, 1), m.Ready(S.A), m.Stop()
                 })
            Expect.Equal(Status.Ignored, status);
        Expect.Refused(ErrorCode.Stopped, () => m.ChangeState(S.A));
        Expect.Equal(S.B, m.Finished);
    }

    public void a_late_ready_does_not_count_for_the_next_stay()
    {
        b.State(S.A);
        b.State(S.B).HoldUntilReady();
        Start();
        Expect.Equal(Status.Ignored, m.Ready(S.B));
        m.ChangeState(S.B);
        Expect.True(m.IsHeld(), "a hold");
    }

    public void events_bubble_and_callbacks_see_the_whole_call()
    {
        Family();
        b.From(S.Parent).On(E.Go).To(S.C).Do((a, call) => a.Log.Add(
            $"{call.State},{call.Source},{call.Target},{call.Event},{call.Machine == m}"));
        Start();
        ExpectActive("Parent A");
        Expect.Equal(null, m.Previous);
        Expect.Equal(Status.Ignored, m.Send(E.Back));
        Expect.Equal(Status.Ok, m.Send(E.Go));
        ExpectLog("-A -Parent Parent,Parent,C,Go,True +C");
        Expect.True(m.IsIn(S.C) && !m.IsIn(S.Parent), "to be in C alone");
    }

    public void change_state_can_skip_the_exit_or_reenter()
    {
        Family();
        Start();
        m.ChangeState(S.B, exit: false);
        ExpectLog("+B");
        Expect.Equal(Status.Ignored, m.ChangeState(S.B));
        m.ChangeState(S.B, reenter: true);
        ExpectLog("-B +B");
        m.ChangeState(S.C);
        ExpectLog("-B -Parent +C");
        Expect.Refused(ErrorCode.NotSiblings, () => m.ChangeState(S.A, exit: false));
    }

    public void each_transition_flag_has_its_effect()
    {
        Family();
        b.From(S.A).On(E.Go).To(S.B).SkipExit();
        b.From(S.Parent).On(E.Back).To(S.B).Reenter();
        b.From(S.Parent).On(E.Hit).To(S.B).Local();
        b.From(S.Parent).On(E.Fire).To(S.B).External();
        b.FromAny().OnAnyEvent().To(S.C);
        b.From(S.C).Always().To(S.A);
        Start();
        foreach (E e in new[] { E.Go, E.Back, E.Hit, E.Fire, E.Done })
        {
            m.Send(e);
            actor.Log.Add("|");
        }
        ExpectLog("+B | -B +B | -B +B | -B -Parent +Parent +B | -B -Parent +C -C +Parent +A |");
    }

    public void requests_from_a_callback_wait_their_turn()
    {
        TwoStates().OnUpdate(a =>
        {
            Expect.Equal(Status.Queued, m.Send(E.Hit));
            Expect.Equal(Status.Queued, m.Raise(E.Fire));
            Expect.Equal(Status.Queued, m.ChangeState(S.B));
            Expect.Equal(Status.Ignored, m.ChangeState(S.A, reenter: true));
            a.Log.Add("asked");
        });
        b.FromAny().OnAnyEvent().Do((a, call) => a.Log.Add(call.Event.ToString()));
        Start();
        m.Tick(0);
        ExpectLog("asked -A +B Fire Hit");
    }

    public void each_phase_runs_its_own_callback()
    {
        StateBuilder<Actor, S, E> state = b.State(S.A);
        for (int i = 0; i < 8; i++)
        {
            int phase = i;
            state.OnUpdate((Phase)phase, (a, call) => a.Log.Add($"{phase}:{call.DeltaTime}"));
        }
        Start();
        for (int i = 7; i >= 0; i--)
            m.Update((Phase)i, 10 + i);
        m.Update(Phase.Late, 1);
        m.Tick(2);
        ExpectLog("7:17 6:16 5:15 4:14 3:13 2:12 1:11 0:10 2:1 0:2");
    }

    public void a_refused_update_does_not_disturb_the_running_phase()
    {
        b.State(S.Parent)
            .OnUpdate(Phase.Fixed, _ => Expect.Refused(ErrorCode.Busy, () => m.Tick(0)));
        b.State(S.A).In(S.Parent).OnUpdate(Phase.Fixed, a => a.Log.Add("fixed"))
            .OnUpdate(a => a.Log.Add("frame"));
        Start();
        m.Update(Phase.Fixed, 0);
        ExpectLog("fixed");
    }

    public void errors_name_the_call_and_change_nothing()
    {
        TwoStates();
        Start();
        Expect.Refused(ErrorCode.Started, () => m.Start(), "Start: the machine is started");
        Expect.Refused(ErrorCode.UnknownState, () => m.ChangeState(S.C), "ChangeState(C): ");
        Expect.Refused(ErrorCode.Phase, () => m.Update((Phase)(-1), 0));
        Expect.Refused(ErrorCode.Time, () => m.Tick(float.NaN));
        Expect.Throws<ArgumentOutOfRangeException>(() => m.AdvanceTicks(-1));
        Expect.Throws<ArgumentNullException>(() => m.GetActiveStates(null));
        Expect.Throws<ArgumentNullException>(() => m.Chart.CreateMachine(null));
        ExpectLog("");
        m.Stop();
        ExpectLog("-A");
        Expect.Equal(null, m.Current);
        Expect.Refused(ErrorCode.Stopped, () => m.Send(E.Go), "Send(Go): ");
    }

    public void regions_run_together_and_finish_together()
    {
        Regions();
        b.State(S.End).Final();
        b.From(S.A).On(E.Go).To(S.B);
        b.From(S.X).On(E.Go).To(S.Y);
        b.From(S.Parent).On(E.Done).To(S.End);
        Start();
        ExpectActive("Parent Left A Right X");
        Expect.Equal(S.X, m.CurrentIn(S.Right));
        Expect.Equal(null, m.CurrentIn(S.End));
        Expect.True(m.IsRunning && m.Finished == null, "a running machine");
        m.Send(E.Go);
        ExpectLog("-X -A +B +Y -Y -B");
        Expect.True(!m.IsRunning && m.Finished == S.End, "a finished machine");
    }

    public void several_targets_reach_several_regions()
    {
        Regions();
        b.State(S.C).Initial(S.Memory);
        b.State(S.End).In(S.C);
        b.State(S.Memory).In(S.C);
        b.From(S.Parent).On(E.Go).To(S.C);
        b.From(S.C).On(E.Go).To(S.A, S.Y);
        b.StartIn(S.X, S.B);
        Start();
        ExpectActive("Parent Left B Right X");
        m.Send(E.Go);
        Expect.Equal(S.Memory, m.Current);
        m.Send(E.Go);
        ExpectActive("Parent Left A Right Y");
    }

    public void shallow_history_recalls_the_child_and_deep_history_the_leaf()
    {
        b.State(S.C);
        b.State(S.Parent);
        b.State(S.A).In(S.Parent);
        b.State(S.B).In(S.Parent);
        b.State(S.X).In(S.B);
        b.State(S.Y).In(S.B);
        b.State(S.Memory).In(S.Parent).DeepHistory();
        b.State(S.Left).In(S.Parent).History();
        Start();
        foreach (S target in new[] { S.Memory, S.Y, S.C, S.Memory, S.C, S.Left })
        {
            m.ChangeState(target);
            actor.Log.Add(m.Current.ToString());
        }
        ExpectLog("A Y C Y C X");
    }

    public void a_transition_takes_its_events_family()
    {
        TwoStates();
        b.Family(E.Go, E.Hit, E.Fire);
        Start();
        m.Send(E.Fire);
        ExpectLog("-A +B");
    }

    public void a_call_cannot_be_read_after_its_callback()
    {
        var kept = default(Call<Actor, S, E>);
        Action read = () =>
            Expect.Throws<InvalidOperationException>(() => kept.Payload<int>(), "own");
        TwoStates().OnExit((_, call) => kept = call).OnUpdate(_ => read());
        Start();
        m.Tick(0);
        m.SendWith(E.Go, 1);
        read();
        m.Send(E.Back);
        m.Tick(0);
    }

    static bool IsAlive(Actor a) => true;

    public void trace_records_are_typed_and_can_be_formatted_later()
    {
        var records = new List<TraceRecord<S, E>>();
        string longName = new string('é', 300);
        TwoStates();
        b.From(S.A).On(E.Hit).When(IsAlive).When(_ => true, longName).To(S.B);
        b.OnTrace((a, record) => { if (a == actor) records.Add(record); });
        Start();
        Spawn(m.Chart).Machine.Dispose();
        Expect.Equal(1, records.FindAll(record => record.Kind == TraceKind.Enter).Count);
        m.SendWith(E.Hit, 1);
        Collect();

        TraceRecord<S, E> guard = records.Find(record => record.Kind == TraceKind.Guard);
        Expect.Equal("A A B Hit 2 True", $"{guard.State} {guard.Source} {guard.Target} " +
                                         $"{guard.Event} {guard.Transition} {guard.Result}");
        Expect.Contains("IsAlive && " + longName, guard.ToString());
        Expect.Equal(null, records.Find(record => record.Kind == TraceKind.Event).Transition);
        TraceRecord<S, E> exit = records.Find(record => record.Kind == TraceKind.Exit);
        Expect.Equal("exit A", exit.ToString());
        m.Chart.Dispose();
        m.Dispose();
        Expect.Equal("Exit A", exit.ToString());
    }
}
