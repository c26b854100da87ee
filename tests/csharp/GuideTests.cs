// Runs the code of doc/unity.md, and holds our side of its differences.
using System.Linq;
using Stateling;
using UnityEngine;

sealed class GuideTests : Fixture
{
    static Machine<Guard, GuardState, GuardEvent> InMidSwing()
    {
        Machine<Guard, GuardState, GuardEvent> guard = Guard.Chart.CreateMachine(new Guard { Distance = 1 });
        guard.Start();
        guard.Send(GuardEvent.Noise);
        guard.Tick(0);
        guard.Tick(0.6f);
        Expect.Equal("Fight/Windup", guard.ActivePath);
        return guard;
    }

    static string StatesOf(Machine<Guard, GuardState, GuardEvent> guard, int frames) => string.Join(
        " ", Enumerable.Range(0, frames).Select(_ => guard.Tick(0.02f)).Select(_ => guard.Current).Distinct());

    public void the_guard_waits_three_seconds_at_each_post()
    {
        Machine<Guard, GuardState, GuardEvent> guard = Guard.Chart.CreateMachine(new Guard());
        guard.Start();
        Expect.Equal("Patrol 1", $"{StatesOf(guard, 299)} {guard.Owner.Post}");
        guard.Tick(0.02f);
        Expect.Equal(2, guard.Owner.Post);
    }

    public void the_guard_ends_its_swing_before_it_chases()
    {
        Machine<Guard, GuardState, GuardEvent> guard = InMidSwing();
        guard.Owner.Distance = 20;
        Expect.Equal("Windup Hit Chase", StatesOf(guard, 100));
    }

    public void an_event_in_mid_swing_waits_for_its_end()
    {
        Machine<Guard, GuardState, GuardEvent> guard = InMidSwing();
        Expect.Equal(Status.Kept, guard.Send(GuardEvent.Recalled));
        Expect.Equal("Windup Hit Patrol", StatesOf(guard, 100));
    }

    public void death_does_not_wait()
    {
        Machine<Guard, GuardState, GuardEvent> guard = InMidSwing();
        guard.Send(GuardEvent.Killed);
        Expect.Equal(GuardState.Dead, guard.Current);
    }

    public void a_hold_blocks_the_parents_transitions_and_ready_lasts_but_a_guard_is_asked_again()
    {
        bool isFar = true;
        b.State(S.Parent);
        b.State(S.A).In(S.Parent).HoldUntilReady();
        b.State(S.B);
        b.From(S.Parent).When(_ => isFar).To(S.B);
        Start();
        m.Tick(0);
        isFar = false;
        m.Ready(S.A);
        m.Tick(0);
        Expect.Equal(S.A, m.Current);
        isFar = true;
        m.Tick(0);
        Expect.Equal(S.B, m.Current);
    }

    public void an_exit_time_asks_its_condition_once_at_any_frame_rate()
    {
        b.BoolInput("combo");
        TwoStates();
        b.From(S.A).After(0.4).Until(0.401).When("combo").To(S.B);
        foreach (float frame in new[] { 0.001f, 1 / 60f, 0.15f })
        {
            foreach (bool isInTime in new[] { true, false })
            {
                Start();
                while (m.Current == S.A && m.TimeIn(S.A) < 1)
                {
                    m.SetBool("combo", isInTime || m.TimeIn(S.A) >= 0.4);
                    m.Tick(frame);
                }
                Expect.Equal(isInTime ? S.B : S.A, m.Current);
            }
        }
    }

    public void by_default_transitions_chain_from_the_leaf_and_exits_come_before_the_action()
    {
        Logged(S.Parent);
        Logged(S.A).In(S.Parent);
        Logged(S.B);
        Logged(S.C);
        b.FromAny().On(E.Go).To(S.C);
        b.From(S.A).On(E.Go).Do(a => a.Log.Add("do")).To(S.B);
        b.From(S.B).When(_ => true).To(S.C);
        Start();
        m.Send(E.Go);
        ExpectLog("-A -Parent do +B -B +C");
    }

    public void the_fighter_tells_the_animator_what_to_play()
    {
        var animator = new Animator();
        Machine<Fighter, Clip, Order> fighter = Fighter.Create(new Fighter(), animator);
        fighter.Start();
        fighter.SetFloat("speed", 1);
        fighter.Tick(0);
        fighter.Send(Order.Attack);
        fighter.Tick(0.2f);
        fighter.Send(Order.Attack);
        Expect.Equal("Run Swing", $"{fighter.GetTag("anim", Clip.Legs)} {fighter.GetTag("anim", "Arms")}");
        fighter.Tick(0.4f);
        fighter.Stop();
        Expect.Equal("0:Idle~0 1:Empty~0 0:Run~0.2 1:Swing~0 1:Swing~0 1:Empty~0.1",
                     string.Join(" ", animator.Played));
    }
}
