using System;
using System.Collections.Generic;
using Stateling;

sealed class PartTests : Fixture
{
    enum Old { Parent, Left, Right, Ready, B }

    // A is ready and B fires, which takes a shot and lasts until it says so.
    static void Weapon(ChartBuilder<Actor, S, E> part, E trigger, int ammo)
    {
        part.IntVariable("ammo", ammo);
        part.State(S.A);
        part.State(S.B).OnEnter("ammo--").OnUpdate((a, call) =>
        {
            a.Log.Add($"{call.State}{call.Machine.GetInt("ammo")}");
            call.Machine.ChangeState(S.A);
        });
        part.From(S.A).On(trigger).When("ammo > 0").To(S.B);
        part.FromAny().On(E.Back).Do((a, call) => call.Machine.SetInt("ammo", 9));
    }

    void TwoHands(bool together)
    {
        StateBuilder<Actor, S, E> parent = b.State(S.Parent);
        if (together)
            parent.Parallel();
        b.State(S.Left).In(S.Parent);
        b.State(S.Right).In(S.Parent);
        b.Part(S.Left, part => Weapon(part, E.Go, 1));
        b.Part(S.Right, part => Weapon(part, E.Fire, 5));
    }

    public void each_copy_has_its_own_states_and_variables()
    {
        b.FloatInput("ammo");
        TwoHands(together: true);
        Start();
        m.Send(E.Fire);
        Expect.Equal("Parent/(Left/Left.A | Right/Right.B)", m.ActivePath);
        Expect.True(m.CurrentIn(S.Right) == S.B && m.IsIn(S.B) && !m.IsIn("Left.B"), "right to fire");
        m.Send(E.Go);
        m.Tick(0);
        ExpectLog("B0 B4");
        Expect.Equal(Status.Ignored, m.Send(E.Go));
        m.Send(E.Back);
        Expect.Equal("9 9 0", $"{m.GetInt("Left.ammo")} {m.GetInt("Right.ammo")} {m.GetInt("ammo")}");
        Expect.True(!m.IsIn(S.B), "neither to fire");
    }

    public void from_outside_a_member_means_the_copy_whose_part_is_active()
    {
        TwoHands(together: false);
        Start();
        m.ChangeState(S.Right);
        m.ChangeState(S.B);
        Expect.Equal("Parent/Right/Right.B", m.ActivePath);
    }

    public void where_that_is_not_clear_the_error_gives_a_name_that_works()
    {
        TwoHands(together: true);
        Start();
        Expect.Refused(ErrorCode.UnknownState, () => m.ChangeState(S.B), "such as \"Left.B\"");
        Expect.Equal(Status.Ok, m.ChangeState("Left.B"));
        Expect.Refused(ErrorCode.UnknownState, () => m.ChangeState(S.C), "no such state");
        b.From(S.Parent).On(E.Hit).To(S.B);
        Expect.Refused(ErrorCode.Chart, () => b.Build(), "several parts have a state B");
    }

    public void parts_nest_and_reach_the_states_around_them()
    {
        b.State(S.Left).Initial(S.X);
        b.State(S.Right);
        b.State(S.End);
        foreach (S side in new[] { S.Left, S.Right })
            b.Part(side, outer =>
            {
                outer.State(S.Y);
                outer.State(S.X);
                outer.Part(S.X, inner =>
                {
                    inner.State(S.A);
                    inner.From(S.A).After(1).To(S.Y);
                });
                outer.From(S.Y).On(E.Go).To(S.End);
            });
        Start();
        Expect.Equal("Left/Left.X/Left.X.A 1", $"{m.ActivePath} {m.TimerLeft(S.A, S.Y)}");
        m.Tick(1);
        Expect.Equal("Left/Left.Y", m.ActivePath);
        m.Send(E.Go);
        Expect.Equal(S.End, m.Current);
        Expect.Throws<InvalidOperationException>(() => b.Part(S.End, part => part.StartIn(S.A)));
    }

    public void a_rename_serves_every_copy()
    {
        var old = new ChartBuilder<Actor, Old, E>();
        old.State(Old.Parent).Parallel();
        foreach (Old side in new[] { Old.Left, Old.Right })
        {
            old.State(side).In(Old.Parent);
            old.Part(side, part => part.State(Old.Ready));
        }
        Machine saved = old.Build().CreateMachine(actor);
        saved.Start();
        TwoHands(together: true);
        Start();
        m.LoadOlder(saved.Save(), new Dictionary<string, S> { ["Ready"] = S.B });
        Expect.Equal("Parent/(Left/Left.B | Right/Right.B)", m.ActivePath);
    }

    public void each_copy_has_its_own_tags_and_its_own_local_variable()
    {
        b.State(S.Parent).Parallel();
        foreach (S hand in new[] { S.Left, S.Right })
        {
            b.State(hand).In(S.Parent);
            b.Part(hand, part =>
            {
                part.IntVariable("shots", localTo: S.A);
                part.State(S.A).Tag("anim", $"aim {hand}");
                part.From(S.A).On(E.Fire).Do("shots++");
            });
        }
        Start();
        m.Send(E.Fire);
        m.ChangeState("Left.A", reenter: true);
        Expect.Equal("0 1", $"{m.GetInt("Left.shots")} {m.GetInt("Right.shots")}");
        Expect.Equal("aim Left, aim Right", $"{m.GetTag("anim", S.Left)}, {m.GetTag("anim", S.Right)}");
    }
}
