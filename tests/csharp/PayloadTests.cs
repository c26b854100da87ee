using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Runtime.InteropServices;
using Stateling;

sealed class PayloadTests : Fixture
{
    struct Bytes64 { public decimal A, B, C, D; }
    struct Bytes72 { public Bytes64 Most; public long Rest; }

    unsafe struct Buffered { public fixed byte Bytes[5]; }

    static readonly Blow Heavy = new Blow { Points = 40, Critical = true, Angle = 0.5 };

    // Go waits for A's hold, Hit is deferred in A, and B logs the objects that reach it.
    void ChartThatKeeps()
    {
        b.State(S.A).HoldUntilReady();
        b.State(S.B).OnEnter((a, call) => a.Log.Add("enter:" + call.Payload<object>()));
        b.From(S.A).On(E.Go).To(S.B);
        b.From(S.A).On(E.Hit).Defer();
        b.From(S.B).On(E.Hit).Do((a, call) => a.Log.Add("hit:" + call.Payload<object>()));
        Start();
    }

    struct Gappy { public byte Kind; public double Power; public Blow Blow; public short? Combo; }

    unsafe struct GappyBuffer { public fixed char Name[3]; public long Id; }

    [StructLayout(LayoutKind.Sequential, Size = 8)]
    struct Opaque { public byte First; }

    // A value whose fields are about to be set, as memory that was used before leaves it.
    static T Dirty<T>(byte filler) where T : struct =>
        MemoryMarshal.Read<T>(Enumerable.Repeat(filler, 64).ToArray());

    byte[] SaveWhileWaiting<T>(T payload)
    {
        b = new ChartBuilder<Actor, S, E>();
        b.State(S.A);
        b.From(S.A).On(E.Hit).Do((a, call) => a.Log.Add($"{payload.Equals(call.Payload<T>())}"));
        Start();
        m.SendDelayedWith(E.Hit, 1, payload);
        byte[] save = m.Save().Concat(BitConverter.GetBytes(m.Checksum())).ToArray();
        m.Tick(1);
        ExpectLog("True");
        return save;
    }

    public unsafe void padding_counts_in_no_save_or_checksum()
    {
        Func<byte, byte[]> nested = filler =>
        {
            Gappy gappy = Dirty<Gappy>(filler);
            gappy.Kind = 1;
            gappy.Power = gappy.Blow.Angle = 2;
            gappy.Blow.Points = 3;
            gappy.Blow.Critical = true;
            gappy.Combo = 4;
            return SaveWhileWaiting(gappy);
        };
        Func<byte, char, byte[]> buffered = (filler, last) =>
        {
            GappyBuffer buffer = Dirty<GappyBuffer>(filler);
            buffer.Name[0] = buffer.Name[1] = 'a';
            buffer.Name[2] = last;
            buffer.Id = 7;
            return SaveWhileWaiting(buffer);
        };
        Expect.True(nested(0).SequenceEqual(nested(0xAB)), "equal saves of equal structs");
        Expect.True(buffered(0, 'b').SequenceEqual(buffered(0xAB, 'b')), "equal saves of equal buffers");
        Expect.True(!buffered(0, 'b').SequenceEqual(buffered(0, 'c')), "all of a buffer to count");
    }

    public void a_struct_that_is_larger_than_its_fields_keeps_all_its_bytes()
    {
        b.State(S.A);
        b.From(S.A).On(E.Hit).Do((a, call) =>
            a.Log.Add($"{MemoryMarshal.AsBytes<Opaque>(new[] { call.Payload<Opaque>() })[7]}"));
        Start();
        m.SendWith(E.Hit, Dirty<Opaque>(9));
        ExpectLog("9");
    }

    WeakReference SendFresh(E e, string text) => OnAnotherThread(() =>
    {
        var payload = new System.Text.StringBuilder(text);
        m.SendWith(e, payload);
        return new WeakReference(payload);
    });

    void ExpectToArriveByEveryRoute<T>(T payload)
    {
        Callback<Actor, S, E> take = (a, call) =>
        {
            Collect();
            Expect.Equal(payload, call.Payload<T>());
            a.Log.Add(call.Event?.ToString() ?? "change");
        };
        b = new ChartBuilder<Actor, S, E> { PayloadSize = payload is ValueType ? 16 : 0 };
        b.State(S.A).OnUpdate(_ =>
        {
            m.SendWith(E.Hit, payload);
            m.RaiseWith(E.Fire, payload);
            m.ChangeStateWith(S.B, payload);
        });
        b.State(S.B).OnEnter(take);
        b.From(S.B).OnAnyEvent().Do(take);
        Start();
        m.SendBufferedWith(E.Back, 1, payload);
        m.SendDelayedWith(E.Done, 1, payload);
        m.Tick(0);
        m.Tick(1);
        m.SendWith(E.Go, payload);
        ExpectLog("change Fire Back Hit Done Go");
        Expect.True(m.CanSave, "nothing to be held");
    }

    public void every_kind_of_payload_arrives_whole_by_every_route()
    {
        ExpectToArriveByEveryRoute(Heavy);
        ExpectToArriveByEveryRoute(true);
        ExpectToArriveByEveryRoute('é');
        ExpectToArriveByEveryRoute(S.Memory);
        ExpectToArriveByEveryRoute((int?)3);
        ExpectToArriveByEveryRoute(new Strike { By = actor, Points = 3 });
        ExpectToArriveByEveryRoute((7, 9L));
        ExpectToArriveByEveryRoute(((true, 'é'), (short?)-2, (S?)null));
        ExpectToArriveByEveryRoute(new DateTime(2024, 2, 29));
        ExpectToArriveByEveryRoute(default(ValueTuple));
        ExpectToArriveByEveryRoute("text");
        ExpectToArriveByEveryRoute((Actor)null);
    }

    public unsafe void a_tuple_with_an_array_inside_arrives_whole()
    {
        var sent = (1L, default(Buffered));
        sent.Item2.Bytes[4] = 9;
        b.State(S.A);
        b.From(S.A).On(E.Hit).Do((a, call) =>
        {
            Buffered buffered = call.Payload<(long, Buffered)>().Item2;
            a.Log.Add($"{buffered.Bytes[4]}");
        });
        Start();
        m.SendDelayedWith(E.Hit, 1, sent);
        m.Tick(1);
        ExpectLog("9");
    }

    public void a_struct_is_read_only_as_its_own_type()
    {
        b.State(S.A);
        b.From(S.A).On(E.Hit).Do((a, call) =>
        {
            Expect.True(!call.TryGetPayload(out object boxed), "no object");
            a.Log.Add($"{call.Payload<int>()}");
        });
        Start();
        m.SendWith(E.Hit, 7);
        ExpectLog("7");
        Expect.Throws<InvalidOperationException>(() => m.SendWith(E.Hit, 7f), "another type");
        Expect.Throws<InvalidOperationException>(() => m.SendWith(E.Hit, 7L), "another type");
        Expect.Throws<InvalidOperationException>(() => m.Send(E.Hit), "Hit came with no payload");
    }

    public void an_object_is_read_as_any_of_its_types()
    {
        b.State(S.A);
        b.From(S.A).On(E.Hit).Do((a, call) =>
        {
            Expect.True(!call.TryGetPayload(out Actor other), "no actor");
            Expect.True(!call.TryGetPayload(out long key), "no number");
            a.Log.Add(call.Payload<string>() + call.Payload<IEnumerable<char>>().Count());
        });
        Start();
        m.SendWith(E.Hit, "ab");
        m.SendWith<object>(E.Hit, "abc");
        ExpectLog("ab2 abc3");
    }

    public void the_size_limit_counts_only_the_struct_and_only_when_it_waits()
    {
        var most = new Bytes64 { A = 1, B = 2, C = 3, D = 4 };
        var tooMuch = new Bytes72 { Most = most, Rest = 5 };
        TwoStates();
        Start();
        Expect.Equal(Status.Kept, m.SendDelayedWith(E.Go, 1, most));
        Expect.Refused(ErrorCode.Payload, () => m.SendDelayedWith(E.Go, 1, tooMuch));
        Expect.Equal(Status.Ok, m.SendWith(E.Go, tooMuch));
    }

    public void an_object_lives_exactly_as_long_as_it_waits()
    {
        ChartThatKeeps();
        WeakReference replaced = SendFresh(E.Go, "old");
        WeakReference blocked = SendFresh(E.Go, "new");
        WeakReference deferred = SendFresh(E.Hit, "late");
        WeakReference ignored = SendFresh(E.Fire, "lost");
        Collect();
        Expect.True(!replaced.IsAlive && !ignored.IsAlive, "what does not wait to be collected");
        OnAnotherThread(() => m.Ready(S.A));
        ExpectLog("enter:new hit:late");
        Collect();
        Expect.True(!blocked.IsAlive && !deferred.IsAlive, "what was delivered to be collected");
    }

    public void cancelling_stopping_loading_and_disposing_let_go_of_objects()
    {
        ChartThatKeeps();
        byte[] save = m.Save();
        Action[] ways = { () => m.Cancel(), () => m.Stop(), () => m.Load(save), m.Dispose };
        foreach (Action letGo in ways)
        {
            if (!m.IsRunning)
                m.Start();
            WeakReference deferred = SendFresh(E.Hit, "late");
            Collect();
            Expect.True(deferred.IsAlive, "the object to be held");
            letGo();
            Collect();
            Expect.True(!deferred.IsAlive, "the object to be let go");
        }
    }

    public void an_object_that_waits_in_two_regions_reaches_both()
    {
        b.State(S.Parent).Parallel();
        foreach (S[] region in new[] { new[] { S.Left, S.A, S.B }, new[] { S.Right, S.X, S.Y } })
        {
            b.State(region[0]).In(S.Parent);
            b.State(region[1]).In(region[0]).HoldUntilReady();
            b.State(region[2]).In(region[0])
                .OnEnter((a, call) => a.Log.Add(call.Payload<string>()));
            b.From(region[1]).On(E.Go).To(region[2]);
        }
        Start();
        m.SendWith(E.Go, "both");
        m.Ready(S.A);
        m.SendWith(E.Hit, "other");
        m.Ready(S.X);
        ExpectLog("both both");
        Expect.True(m.CanSave, "nothing to be held");
    }

    // Each payload says when it is due, so one that is mixed up with another shows.
    public void objects_are_never_mixed_up_by_sends_cancels_and_rollbacks()
    {
        var random = new Random(7);
        int now = 0, arrivals = 0;
        b.StoreLength = 64;
        b.State(S.A);
        b.From(S.A).On(E.Hit).Do((_, call) =>
        {
            Expect.Equal(now, call.TryGetPayload(out Strike strike)
                ? strike.Points : int.Parse(call.Payload<string>(), CultureInfo.InvariantCulture));
            if (arrivals++ % 3 == 0)
                m.SendWith(E.Hit, $"{now}");
        });
        Start();
        byte[] save = m.Save();
        for (int step = 0; step < 20000; step++)
        {
            int roll = random.Next(100), delay = random.Next(1, 6), tag = random.Next(1, 9);
            if (roll < 25)
                m.SendDelayedWith(E.Hit, delay, $"{now + delay}", tag);
            else if (roll < 50)
                m.SendDelayedWith(E.Hit, delay, new Strike { Points = now + delay }, tag);
            else if (roll < 60)
                m.Cancel(tag: tag);
            else if (roll < 62)
                m.Load(save);
            else if (roll < 70 && m.CanSave)
                save = m.Save();
            else
            {
                now++;
                m.Tick(1);
            }
        }
        Expect.True(arrivals > 5000, "many arrivals");
    }
}
