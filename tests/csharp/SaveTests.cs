using System;
using System.Collections.Generic;
using System.Linq;
using Stateling;

sealed class SaveTests : Fixture
{
    // S and E a release later: reordered, with B and Hit renamed and C gone.
    enum NewS { Added, Walking, A, Parent }
    enum NewE { Hurt, Go }

    public void a_load_carries_on_with_timers_and_struct_payloads_on_a_new_chart()
    {
        TwoStates();
        b.From(S.B).After(0.1).To(S.A);
        b.FromAny().On(E.Hit).Do((a, call) => a.Log.Add("hit" + call.Payload<Blow>().Points));
        Start();
        m.Send(E.Go);
        m.SendDelayedWith(E.Hit, 0.07, new Blow { Points = 9 });
        m.AdvanceTicks(60);
        byte[] save = m.Save();

        Start();
        m.Load(save);
        ExpectLog("");
        Expect.Equal(S.B, m.Current);
        m.AdvanceTicks(40);
        ExpectLog("hit9 -B +A");
    }

    public void a_small_buffer_is_told_the_size_it_needs()
    {
        TwoStates();
        Start();
        int needed = m.Save().Length;
        Expect.True(!m.TrySave(new byte[needed - 1], out int size), "no room");
        Expect.Equal(needed, size);
        var roomy = new byte[needed + 10];
        Expect.True(m.TrySave(roomy, out size), "room");
        Expect.Equal(Convert.ToBase64String(m.Save()), Convert.ToBase64String(roomy, 0, size));
    }

    public void a_bad_save_is_refused_and_changes_nothing()
    {
        TwoStates();
        Start();
        byte[] save = m.Save();
        m.Send(E.Go);
        Expect.Refused(ErrorCode.SaveCut, () => m.Load(Array.Empty<byte>()), "Load: ");
        Expect.Refused(ErrorCode.SaveCut,
                       () => m.Load(new ReadOnlySpan<byte>(save, 0, save.Length - 1)));
        Expect.Refused(ErrorCode.SaveForeign, () => m.Load(new byte[save.Length]));
        save[save.Length - 1] ^= 1;
        Expect.Refused(ErrorCode.SaveDamaged, () => m.Load(save));
        Expect.Equal(S.B, m.Current);
    }

    public void saving_and_loading_are_refused_inside_a_callback()
    {
        byte[] save = null;
        TwoStates().OnUpdate(a =>
        {
            Expect.Refused(ErrorCode.Busy, () => m.Save(), "Save: ");
            Expect.Refused(ErrorCode.Busy, () => m.Checksum(), "Checksum: ");
            Expect.Refused(ErrorCode.Busy, () => m.Load(save), "Load: ");
            a.Log.Add(m.CanSave.ToString());
        });
        Start();
        save = m.Save();
        m.Tick(0);
        ExpectLog("False");
    }

    public void the_checksum_follows_what_a_save_holds()
    {
        TwoStates();
        Start();
        Machine<Actor, S, E> peer = Spawn(m.Chart).Machine;
        m.SendWith(E.Fire, "delivered, so no part of the state");
        m.SendDelayedWith(E.Hit, 1, 1);
        peer.SendDelayedWith(E.Hit, 1, 2);
        Expect.True(m.Checksum() != peer.Checksum(), "a desync");
        peer.Load(m.Save());
        Expect.Equal(m.Checksum(), peer.Checksum());
    }

    public void no_byte_is_saved_while_a_reference_waits()
    {
        TwoStates().HoldUntilReady();
        b.From(S.A).On(E.Hit).Defer();
        Action[] ways =
        {
            () => m.SendWith(E.Go, actor), () => m.ChangeStateWith(S.B, actor),
            () => m.SendWith(E.Hit, actor), () => m.SendBufferedWith(E.Back, 1, actor),
            () => m.SendDelayedWith(E.Fire, 1, new Strike { By = actor })
        };
        foreach (Action wait in ways)
        {
            Start();
            wait();
            var buffer = new byte[1024];
            Expect.True(!m.CanSave, "a warning");
            Expect.Throws<InvalidOperationException>(
                () => m.TrySave(buffer, out int size), "waits");
            Expect.Throws<InvalidOperationException>(() => m.Checksum(), "waits");
            Expect.True(buffer.All(value => value == 0), "an untouched buffer");
            m.CancelWaiting();
            m.Cancel();
            Expect.True(m.CanSave && m.TrySave(buffer, out int saved), "a save once nothing waits");
        }
    }

    byte[] OldSaveIn(S leaf)
    {
        b.State(S.Parent);
        foreach (S child in new[] { S.A, S.B, S.C })
            b.State(child).In(S.Parent);
        b.StartIn(leaf);
        Start();
        m.SendDelayedWith(E.Hit, 3, new Blow { Points = 9 });
        m.Tick(2);
        return m.Save();
    }

    Machine<Actor, NewS, NewE> NewMachine()
    {
        var next = new ChartBuilder<Actor, NewS, NewE>();
        next.State(NewS.Parent).OnEnter(a => a.Log.Add("+Parent"));
        foreach (NewS child in new[] { NewS.Added, NewS.Walking, NewS.A })
            next.State(child).In(NewS.Parent).OnEnter(a => a.Log.Add("+" + child));
        next.FromAny().On(NewE.Hurt)
            .Do((a, call) => a.Log.Add("hurt" + call.Payload<Blow>().Points));
        return next.Build().CreateMachine(actor);
    }

    public void an_older_save_loads_whole_with_renames()
    {
        byte[] save = OldSaveIn(S.B);
        Machine<Actor, NewS, NewE> next = NewMachine();
        Expect.Refused(ErrorCode.Mismatch, () => next.Load(save));
        Expect.Equal(Status.Ok, next.LoadOlder(
            save, new Dictionary<string, NewS> { ["B"] = NewS.Walking },
            new Dictionary<string, NewE> { ["Hit"] = NewE.Hurt }));
        Expect.Equal(2, next.TimeIn(NewS.Walking));
        next.Tick(1);
        ExpectLog("+Parent +Walking hurt9");
    }

    public void from_a_state_that_is_gone_the_default_is_entered()
    {
        byte[] save = OldSaveIn(S.C);
        Machine<Actor, NewS, NewE> next = NewMachine();
        Expect.Refused(ErrorCode.SaveCut, () => next.LoadOlder(null), "LoadOlder: ");
        Expect.Equal(Status.Partial, next.LoadOlder(save));
        next.Tick(1);
        ExpectLog("+Parent +Added");
    }

    public void peers_with_another_constant_have_another_hash()
    {
        Func<double, ulong> hashWith = reach =>
        {
            b = new ChartBuilder<Actor, S, E>();
            TwoStates();
            b.Constant("REACH", reach);
            return b.Build().Hash();
        };
        Expect.Equal(hashWith(2), hashWith(2));
        Expect.True(hashWith(2) != hashWith(3), "the hashes to differ");
    }

    public void a_load_can_run_the_exits_and_enters_that_lead_to_the_saved_states()
    {
        TwoStates();
        Start();
        m.Send(E.Go);
        byte[] save = m.Save();
        Start();
        m.Load(save, runCallbacks: true);
        ExpectLog("-A +B");
        m.Chart.CreateMachine(actor).Load(save, runCallbacks: true);
        ExpectLog("+B");

        Crowd<Actor, S, E> host = m.Chart.CreateCrowd(1), joiner = m.Chart.CreateCrowd(1);
        host.CreateMachine(new Actor()).StartIn(S.B);
        joiner.CreateMachine(actor);
        joiner.Load(host.Save(), runCallbacks: true);
        ExpectLog("+B");
    }

    struct OldWound { public int Points, Knockback; }
    struct Wound { public float Angle; public int Knockback, Points; }

    public void a_declared_payload_is_carried_by_the_names_of_its_fields()
    {
        b.Payload<OldWound>(E.Hit);
        b.State(S.A);
        Start();
        m.SendDelayedWith(E.Hit, 1, new OldWound { Points = 5, Knockback = 900 });
        byte[] save = m.Save();

        b = new ChartBuilder<Actor, S, E>();
        b.Payload<Wound>(E.Hit);
        b.State(S.A).OnEvent((a, call) =>
        {
            Expect.Equal(new Wound { Angle = 0, Knockback = 900, Points = 5 }, call.Payload<Wound>());
            a.Log.Add("hit");
            return true;
        });
        Start();
        m.Load(save);
        m.Tick(1);
        ExpectLog("hit");
    }
}
