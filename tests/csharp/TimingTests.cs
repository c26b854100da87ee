using System;
using Stateling;

sealed class TimingTests : Fixture
{
    public void a_timer_that_is_tuned_to_zero_fires_at_once()
    {
        b.State(S.A);
        b.State(S.B);
        b.From(S.A).After(0).To(S.B);
        Start();
        Expect.Equal(S.B, m.Current);
    }

    public void a_held_button_that_fills_the_store_is_told_a_remedy_that_works()
    {
        TwoStates();
        Start();
        for (int frame = 0; frame < b.StoreLength; frame++)
            m.SendBuffered(E.Back, 0.2);
        Expect.Refused(ErrorCode.StoreFull, () => m.SendBuffered(E.Back, 0.2), "every frame, call Cancel()");
        for (int frame = 0; frame < 100; frame++)
        {
            m.Cancel(E.Back);
            m.SendBuffered(E.Back, 0.2);
            m.Tick(0.01f);
        }
        m.Send(E.Go);
        m.Send(E.Go);
        ExpectLog("-A +B -B +A -A +B");
    }

    public void a_timer_fires_at_its_deadline()
    {
        TwoStates();
        b.From(S.A).After(0.25f).To(S.B);
        Start();
        m.AdvanceTicks(249);
        ExpectLog("");
        m.AdvanceTicks(11);
        ExpectLog("-A +B");
        Expect.Equal(0.01, m.TimeIn(S.B));
    }

    public void five_of_unitys_fixed_steps_fire_a_timer_of_a_tenth_of_a_second()
    {
        TwoStates();
        b.From(S.A).After(0.1f).To(S.B);
        b.From(S.B).After(0.7f).To(S.A);
        foreach (int rate in new[] { 1000, 60, 50 })
        {
            b.TicksPerSecond = rate;
            Start();
            for (int step = 1; step <= 5; step++)
            {
                m.Tick(0.02f);
                ExpectLog(step == 5 ? "-A +B" : "");
            }
            m.Tick(0.7f);
            ExpectLog("-B +A");
        }
    }

    public void seconds_become_the_nearest_tick_but_never_none()
    {
        TwoStates();
        b.From(S.A).After(0.001).To(S.B);
        b.From(S.B).After(0.095f).To(S.A);
        b.TicksPerSecond = 60; // it may come after the times
        Start();
        m.AdvanceTicks(1 + 5);
        ExpectLog("-A +B");
        Expect.Equal(5 / 60.0, m.TimeIn(S.B));
        m.AdvanceTicks(1);
        ExpectLog("-B +A");
        foreach (double bad in new[] { -0.001, double.NaN, double.PositiveInfinity, 1e9 })
            Expect.Throws<ArgumentOutOfRangeException>(() => m.SendDelayed(E.Go, bad));
    }

    public void time_goes_on_past_32_bits()
    {
        TwoStates();
        Start();
        for (int i = 0; i < 5; i++)
            m.AdvanceTicks(1000000000);
        Expect.Equal(5e6, m.TimeIn(S.A));
    }

    public void a_window_opens_and_closes()
    {
        b.State(S.A);
        b.From(S.A).On(E.Hit).After(1).Until(3).Do(a => a.Log.Add("hit" + m.TimeIn(S.A)));
        Start();
        for (; m.TimeIn(S.A) < 5; m.Tick(1))
            m.Send(E.Hit);
        ExpectLog("hit1 hit2");
    }

    public void a_hold_blocks_until_its_time_is_up_and_it_is_ready()
    {
        TwoStates().Hold(0.1f).HoldUntilReady();
        Start();
        Expect.Equal(Status.Blocked, m.Send(E.Go));
        Expect.Equal(Status.Ok, m.Ready(S.A));
        Expect.True(m.IsHeld() && m.IsHeld(S.A) && !m.IsHeld(S.B), "only A to be held");
        m.AdvanceTicks(100);
        ExpectLog("-A +B");
    }

    public void a_hold_can_be_cancelled_forced_or_waited_on_no_more()
    {
        TwoStates().Hold(0.1f);
        b.From(S.A).On(E.Hit).To(S.B).Force();
        Start();
        m.Send(E.Go);
        Expect.Equal(Status.Ok, m.CancelWaiting());
        m.CancelHold(S.A);
        ExpectLog("");
        Expect.Equal(Status.Ok, m.Send(E.Go));
        m.Send(E.Back);
        Expect.Equal(Status.Ok, m.Send(E.Hit));
        m.Send(E.Back);
        Expect.Equal(Status.Blocked, m.ChangeState(S.B));
        Expect.Equal(Status.Ok, m.ChangeState(S.B, force: true));
    }

    public void a_buffered_event_waits_for_its_lifetime()
    {
        TwoStates();
        Start();
        Expect.Equal(Status.Kept, m.SendBuffered(E.Back, 0.05f));
        m.AdvanceTicks(49);
        m.Send(E.Go);
        ExpectLog("-A +B -B +A");
        m.SendBuffered(E.Back, 0.05f);
        m.AdvanceTicks(50);
        m.Send(E.Go);
        ExpectLog("-A +B");
    }

    public void delayed_events_can_be_cancelled_by_event_or_tag()
    {
        b.StoreLength = 4;
        b.State(S.A);
        b.FromAny().OnAnyEvent().Do((a, call) => a.Log.Add($"{call.Event}@{m.TimeIn(S.A)}"));
        Start();
        m.SendDelayed(E.Go, 1, tag: -1);
        m.SendDelayed(E.Hit, 1);
        m.SendDelayed(E.Go, 2, tag: 2);
        m.SendDelayedWith(E.Fire, 1, 5, tag: 3);
        Expect.Refused(ErrorCode.StoreFull, () => m.SendDelayed(E.Go, 1), "raise StoreLength");
        m.Cancel(tag: -1);
        m.Cancel(E.Hit);
        Expect.Equal(Status.Ignored, m.Cancel(E.Fire, 2));
        m.Tick(3);
        ExpectLog("Fire@1 Go@2");
    }
}
