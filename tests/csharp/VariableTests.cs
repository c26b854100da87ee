using System;
using System.Collections.Generic;
using System.Globalization;
using Stateling;

sealed class VariableTests : Fixture
{
    static readonly VariableId Speed = "speed";

    struct Push
    {
        public long Ignored;
        public Blow Blow;
        public S Kind { get; set; }
    }

    void WalkWhen(string condition)
    {
        Logged(S.A);
        Logged(S.B);
        b.From(S.A).When(condition).To(S.B);
    }

    public void conditions_see_inputs_and_variables_of_each_type()
    {
        b.FloatInput(Speed);
        b.IntInput("lane");
        b.BoolInput("grounded");
        b.FloatVariable("stamina", 0.5f);
        b.IntVariable("jumps", 2);
        b.BoolVariable("armed");
        b.StringVariable("weapon");
        b.Constant("LIMIT", 1.5);
        WalkWhen("speed > LIMIT && lane === -3 && grounded === true && stamina == 0.5 && " +
                 "jumps == 1 && armed && weapon == 'bow'");
        Start();
        Action[] steps =
        {
            () => m.SetFloat(Speed, 2), () => m.SetInt("lane", -3), () => m.SetBool("grounded", true),
            () => m.SetInt("jumps", 1), () => m.SetBool("armed", true), () => m.SetString("weapon", "bow")
        };
        foreach (Action step in steps)
        {
            m.Tick(0);
            Expect.Equal(S.A, m.Current);
            step();
        }
        m.Tick(0);
        Expect.Equal(S.B, m.Current);
        Expect.Equal("2 -3 True 1.5 bow",
                     $"{m.GetFloat(Speed)} {m.GetInt("lane")} {m.GetBool("grounded")} " +
                     $"{m.GetFloat("LIMIT")} {m.GetString("weapon")}");
    }

    public void a_value_of_another_type_is_converted()
    {
        b.IntInput("lane");
        b.FloatInput(Speed);
        b.State(S.A);
        Start();
        m.SetFloat("lane", 2.9f);
        m.SetBool(Speed, true);
        Expect.Equal(2, m.GetInt("lane"));
        Expect.Equal(1, m.GetFloat(Speed));
        m.SetFloat(Speed, 1e20f);
        Expect.Equal(int.MaxValue, m.GetInt(Speed));
        Expect.Equal(null, m.GetString(Speed));
    }

    public void variables_are_saved_and_inputs_are_not()
    {
        b.FloatInput(Speed);
        b.IntVariable("jumps", 2);
        b.State(S.A).OnExit("jumps = 7").OnEnter("jumps++ // a comment").OnEnter("jumps *= 2");
        Start();
        byte[] save = m.Save();
        m.SetFloat(Speed, 3);
        m.Stop();
        Expect.Equal(7, m.GetInt("jumps"));
        m.Load(save);
        Expect.Equal(6, m.GetInt("jumps"));
        Expect.Equal(3, m.GetFloat(Speed));

        b = new ChartBuilder<Actor, S, E>();
        b.IntVariable("hops");
        b.State(S.A);
        Start();
        var renamed = new Dictionary<string, string> { ["jumps"] = "hops" };
        Expect.Equal(Status.Ok, m.LoadOlder(save, null, null, renamed));
        Expect.Equal(6, m.GetInt("hops"));
    }

    public void each_machine_has_its_own_and_may_set_them_before_it_starts()
    {
        b.IntVariable("jumps", 2);
        b.FloatInput(Speed);
        b.State(S.A);
        Start();
        Machine other = m.Chart.CreateMachine(new Actor());
        other.SetInt("jumps", 5);
        other.SetFloat(Speed, 1);
        other.Start();
        Expect.Equal("2 0 5 1",
                     $"{m.GetInt("jumps")} {m.GetFloat(Speed)} {other.GetInt("jumps")} {other.GetFloat(Speed)}");
    }

    public void misuse_is_explained()
    {
        b.FloatInput(Speed);
        b.Constant("LIMIT", 1);
        b.State(S.A);
        Start();
        Expect.True(m.HasVariable(Speed) && !m.HasVariable("sped"), "only speed");
        Expect.Refused(ErrorCode.UnknownVariable, () => m.SetFloat("sped", 1), "\"sped\"");
        Expect.Refused(ErrorCode.UnknownVariable, () => m.GetBool(default(VariableId)), "speed, LIMIT");
        Expect.Refused(ErrorCode.Constant, () => m.SetInt("LIMIT", 1), "SetInt(LIMIT): a constant");
        Expect.Throws<ArgumentNullException>(() => m.SetInt(null, 1));
        m.Dispose();
        Expect.Throws<ObjectDisposedException>(() => m.SetFloat(Speed, 1));
    }

    public void a_mistake_in_an_expression_is_placed_and_a_name_suggested()
    {
        b.FloatInput(Speed);
        WalkWhen("1 < sped");
        Expect.Throws<StatelingException>(
            () => b.Build(), "When(), column 5: no variable \"sped\"; did you mean \"speed\"?");
    }

    public void conditions_come_before_guards_and_scripts_before_actions()
    {
        b.IntVariable("n");
        b.State(S.A);
        b.From(S.A).On(E.Go).When(a => { a.Log.Add("asked"); return true; })
            .When("n == 1 || n == 5").When("n < 2")
            .Do(a => a.Log.Add("n" + m.GetInt("n"))).Do("n += 4");
        Start();
        m.Send(E.Go);
        m.SetInt("n", 1);
        m.Send(E.Go);
        m.Send(E.Go);
        ExpectLog("asked n5");
    }

    public void each_character_has_its_own_durations_in_seconds()
    {
        b.FloatVariable("wait", 0.25f);
        b.State(S.A).Hold("wait / 2");
        b.State(S.B).Hold(a => a.Log.Count);
        b.From(S.A).After("wait").To(S.B);
        b.From(S.A).On(E.Go).Until(_ => 0.1).To(S.B);
        b.From(S.B).After(_ => 3).Until("10").To(S.A);
        Start();
        Expect.Equal("0.125 0.25", $"{m.HoldLeft(S.A)} {m.TimerLeft(S.A)}");
        actor.Log.Add("one");
        m.Tick(0.2f);
        Expect.Equal(Status.Ignored, m.Send(E.Go));
        m.Tick(0.05f);
        Expect.Equal("1 3 0", $"{m.HoldLeft(S.B)} {m.TimerLeft(S.B, S.A)} {m.TimerLeft(S.B, S.B)}");
    }

    public void expressions_read_the_fields_of_payloads()
    {
        b.FloatVariable("got");
        b.Payload<Push>(E.Hit);
        b.Payload<float>(E.Fire);
        b.Payload<(byte, double, int)>(E.Go);
        b.State(S.A);
        b.From(S.A).On(E.Hit).When("_event.data.Kind == 2").Do("got = 1");
        b.From(S.A).On(E.Fire).Do("got = _event.data");
        b.From(S.A).On(E.Go).Do("got = _event.data.Item1 + _event.data.Item2 * _event.data.Item3");
        Start();
        Expect.Equal(Status.Ignored, m.SendWith(E.Hit, new Push { Ignored = 2, Blow = new Blow() }));
        Expect.Equal(Status.Ok, m.SendWith(E.Hit, new Push { Kind = S.C }));
        m.SendWith(E.Fire, 2.5f);
        Expect.Equal(2.5f, m.GetFloat("got"));
        m.SendWith(E.Go, ((byte)1, 0.5, 6));
        Expect.Equal(4, m.GetFloat("got"));
        Expect.Throws<ArgumentException>(() => b.Payload<Strike>(E.Back), "holds a reference");
    }

    public void expressions_call_what_is_bound()
    {
        var kept = default(Arguments);
        b.BindGuard("awake", (_, call) => call.Event == E.Go);
        b.BindAction("shout", a => a.Log.Add("shout"));
        b.BindFunction("twice", (_, arguments) => 2 * arguments.GetFloat(0));
        b.BindFunction("empty", (_, arguments) => !arguments.GetBool(0));
        b.BindFunction("play", (a, x) =>
        {
            kept = x;
            a.Log.Add($"{x.Count} {x.GetString(0)} {x.GetInt(1)} {x.GetBool(1)} {x.GetFloat(2)} {x.GetBool(2)}");
        });
        b.State(S.A);
        b.From(S.A).On(E.Go).When("awake && empty('') && !empty('a')").Do("play('走', twice(2.3)); shout()");
        Start();
        m.Send(E.Go);
        ExpectLog("2 走 4 True NaN False shout");
        Expect.Throws<InvalidOperationException>(() => kept.GetString(0), "only inside");
    }

    public void a_bound_function_that_throws_ends_its_script_and_the_call_rethrows()
    {
        b.IntVariable("after");
        b.BindFunction("fail", (_, arguments) => int.Parse("x", CultureInfo.InvariantCulture));
        b.State(S.A);
        b.From(S.A).On(E.Go).Do("after = 1; fail(); after = 2");
        Start();
        Expect.Throws<FormatException>(() => m.Send(E.Go));
        Expect.Equal(1, m.GetInt("after"));
    }

    public void equal_seeds_draw_equal_numbers()
    {
        b.FloatVariable("roll");
        b.State(S.A).OnEnter("roll = Math.random()");
        Chart<Actor, S, E> chart = b.Build();
        Func<long, float> roll = seed =>
        {
            Machine machine = chart.CreateMachine(actor);
            machine.Seed(seed);
            machine.Start();
            return machine.GetFloat("roll");
        };
        Expect.True(roll(-1) == roll(-1) && roll(-1) != roll(2), "the seed to decide");
    }

    public void the_trace_hook_hears_of_a_variable_that_is_set()
    {
        b.IntVariable("n");
        b.State(S.A);
        b.OnTrace((a, record) => a.Log.Add(record.Kind.ToString()));
        Start();
        m.SetInt("n", 1);
        ExpectLog("Assign");
    }

    public void a_payload_that_expressions_would_misread_is_refused()
    {
        b.FloatVariable("got");
        b.Payload<float>(E.Hit);
        b.Payload<float>(E.Hit);
        Expect.Throws<InvalidOperationException>(() => b.Payload<int>(E.Hit), "Single already");
        b.Family(E.Hit, E.Fire);
        b.State(S.A);
        b.From(S.A).On(E.Hit).Do("got = _event.data");
        Start();
        const string why = "as Single, not Int32";
        Expect.Throws<ArgumentException>(() => m.SendWith(E.Hit, 10), "payload of Hit " + why);
        Expect.Throws<ArgumentException>(() => m.SendDelayedWith(E.Fire, 1, 10), "Fire " + why);
        Expect.Throws<ArgumentException>(() => m.Chart.CreateCrowd(1).SendAllWith(E.Hit, 10), why);
        Expect.Throws<ArgumentException>(() => m.RaiseWith(E.Hit, "ten"), "not String");
        Expect.True(m.CanSave, "no object to be kept");
        Expect.Equal(Status.Ignored, m.SendWith(E.Go, 10));
        m.SendWith(E.Fire, 10f);
        Expect.Equal(10, m.GetFloat("got"));
    }

    public void a_variable_id_that_has_no_name_yet_is_explained() =>
        Expect.Throws<ArgumentException>(() => b.FloatInput(default(VariableId)), "declare it above");

    public void a_mistake_in_a_duration_is_placed_in_the_users_text_and_speaks_of_seconds()
    {
        StateBuilder<Actor, S, E> state = b.State(S.A).Hold("1 + sped");
        Expect.Throws<StatelingException>(() => b.Build(), "Hold(), column 5: no variable");
        state.Hold(1);
        b.From(S.A).After("500ms").Do(_ => { });
        string message = Expect.Throws<StatelingException>(() => b.Build(), "After(), column 1:").Message;
        Expect.Contains("a time in seconds", message);
    }

    public void arithmetic_on_a_missing_payload_throws_and_leaves_the_variable()
    {
        b.IntVariable("hp", 100);
        b.Payload<Blow>(E.Hit);
        b.State(S.A);
        b.From(S.A).On(E.Hit).Do("hp -= _event.data.Points");
        Start();
        Expect.Refused(ErrorCode.Value, () => m.Send(E.Hit), "_event.data.Points");
        Expect.Refused(ErrorCode.Value, () => m.SetFloat("hp", float.NaN), "SetFloat(hp): ");
        Expect.Equal(100, m.GetInt("hp"));
    }

    public void a_float_is_compared_with_a_literal_as_a_float()
    {
        b.FloatInput("input");
        b.FloatVariable("variable");
        TwoStates();
        b.From(S.A).When("input > 0.1 || variable > 0.1").To(S.B);
        Start();
        m.SetFloat("input", 0.1f);
        m.SetFloat("variable", 0.1f);
        m.Tick(0);
        Expect.Equal(S.A, m.Current);
    }

    public void a_states_own_variable_begins_again_at_each_entry()
    {
        b.IntVariable("hits", 3, localTo: S.A);
        TwoStates();
        b.From(S.A).On(E.Hit).Do("hits--");
        Start();
        m.Send(E.Hit);
        m.Load(m.Save());
        Expect.Equal(2, m.GetInt("hits"));
        m.Send(E.Go);
        m.Send(E.Back);
        Expect.Equal(3, m.GetInt("hits"));
    }
}
