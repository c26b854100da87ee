using System;
using System.Linq;
using System.Text;
using Stateling;

sealed class ScxmlTests : Fixture
{
    enum Door { Closed, WideOpen }
    enum Touch { Push, HitFire, Unused }
    enum Twins { AB, A_B }

    static string File(string body) =>
        "<scxml xmlns='http://www.w3.org/2005/07/scxml' xmlns:sling='urn:stateling:1' " +
        $"xmlns:game='urn:game' version='1.0'>\n{body}</scxml>";

    static byte[] Bytes(string body) => Encoding.UTF8.GetBytes(File(body));

    public void names_match_members_but_for_case_and_punctuation()
    {
        var builder = new ChartBuilder<Actor, Door, Touch>();
        builder.LoadScxml(Bytes(@"
            <state id='closed'><transition event='push' target='wide-open'/></state>
            <state id='wide-open'><transition event='hit.fire' target='Burnt'/></state>
            <state id='Burnt'><transition event='mend' target='closed'/></state>"));
        Machine<Actor, Door, Touch> door = builder.Build().CreateMachine(actor);
        door.Start();
        Expect.Equal(Status.Ignored, door.Send(Touch.Unused));
        door.Send(Touch.Push);
        Expect.Equal(Door.WideOpen, door.Current);
        door.Send(Touch.HitFire);
        Expect.True(door.Current == null && door.IsRunning && door.IsIn("Burnt"), "a state of the file");
        Expect.Refused(ErrorCode.NoEvent, () => door.Send("mned"), "no event \"mned\"; use one of these: push");
        door.Send("mend.quickly");
        Expect.Equal(Door.Closed, door.Current);
        Expect.Contains("the enum has the event \"Unused\", which is not here", door.Chart.Check().Single());
        builder.From(Door.Closed).On(Touch.Unused).To(Door.WideOpen);
        Expect.Equal(0, builder.Build().Check().Count);
    }

    public void a_name_that_could_be_two_members_is_refused()
    {
        var builder = new ChartBuilder<Actor, Twins, NoEvent>();
        builder.LoadScxml(Bytes("<state id='ab'/>"));
        Expect.Refused(ErrorCode.Chart, () => builder.Build(), "\"ab\" could be AB or A_B");
        var other = new ChartBuilder<Actor, Door, NoEvent>();
        other.LoadScxml(Bytes("<state id='wide-open'/><state id='wide_open'/>"));
        Expect.Refused(ErrorCode.Chart, () => other.Build(), "WideOpen could be");
    }

    public void a_file_uses_the_builders_variables_code_and_payloads()
    {
        b.FloatInput("speed");
        b.IntVariable("unused", 4);
        b.Constant("LIMIT", 2);
        b.Payload<Blow>(E.Hit);
        b.BindGuard("is-awake", _ => true);
        b.BindAction("step", (a, call) => a.Log.Add("step" + call.DeltaTime));
        b.BindFunction("play", (a, arguments) => a.Log.Add(arguments.GetString(0)));
        b.LoadScxml(Bytes(@"
            <datamodel><data id='hp' expr='10'/><data id='LIMIT' expr='99'/></datamodel>
            <state id='A' game:anim='idle'><transition cond='speed > LIMIT' target='B'/></state>
            <state id='B' sling:update='step'>
              <onentry><game:play clip='run'/><script>step()</script></onentry>
              <transition event='hit' cond='is-awake'><script>hp -= _event.data.Points</script></transition>
            </state>"));
        Start();
        Expect.Equal("idle", m.GetTag("anim"));
        m.SetFloat("speed", 3);
        m.Tick(2);
        m.SendWith(E.Hit, new Blow { Points = 3 });
        ExpectLog("run step0 step2");
        Expect.Equal("7 4", $"{m.GetInt("hp")} {m.GetInt("unused")}");

        Crowd<Actor, S, E> crowd = m.Chart.CreateCrowd(1);
        crowd.CreateMachine(actor).StartIn(S.B);
        crowd.Tick(3);
        ExpectLog("run step0 step3");
    }

    public void states_and_transitions_can_be_added_to_a_file()
    {
        b.BindGuard("awake", _ => true);
        b.BindAction("shout", a => a.Log.Add("shout"));
        b.LoadScxml(Bytes("<state id='A'><transition event='go' cond='awake' target='B'/></state><state id='B'/>"));
        Logged(S.C);
        b.Family(E.Hit, E.Go);
        b.From(S.B).On(E.Hit).When("awake()").Do("shout()").To(S.C);
        Start();
        m.Send(E.Go);
        m.Send(E.Go);
        ExpectLog("shout +C");
        Expect.Throws<InvalidOperationException>(() => b.LoadScxml(Bytes("")), "one file");
        b.State(S.A);
        Expect.Refused(ErrorCode.Chart, () => b.Build(), "state A: the file has it already");
    }

    public void logs_and_events_for_the_parent_reach_the_owner()
    {
        var builder = new ChartBuilder<Actor, NoState, NoEvent>();
        builder.LoadScxml(
            Bytes(@"<datamodel><data id='hp' expr='10'/></datamodel><state id='A'><onentry>
                      <log label='health' expr=""'at ' + hp""/><log label='alone'/><log expr='hp'/>
                      <send target='#_parent' event='opened'><param name='by' expr='hp + 1'/></send>
                    </onentry></state>"),
            log: (a, line) => a.Log.Add($"[{line}]"),
            send: (a, name, values) => a.Log.Add(name + values.GetInt(0)));
        builder.Build().CreateMachine(actor).Start();
        ExpectLog("[health: at 10] [alone] [10] opened11");
    }

    public void all_errors_come_with_their_places_and_warnings_come_from_check()
    {
        b.LoadScxml(Bytes("<state id='Walk'>\n<transition event='go' target='Wlak'/>\n" +
                          "<transition event='back' cond='locked'/></state>"), "hero.scxml");
        string message = Expect.Throws<StatelingException>(() => b.Build()).Message;
        Expect.Contains("hero.scxml:3:1: error: no state \"Wlak\"; did you mean \"Walk\"?\n", message);
        Expect.Contains("BindGuard()", message);

        var builder = new ChartBuilder<Actor, Door, NoEvent>();
        builder.LoadScxml(Bytes("<state id='Closed'><onentry><send event='e' delay='3'/></onentry></state>"));
        string[] findings = builder.Build().Check().ToArray();
        Expect.Equal(2, findings.Length);
        Expect.Contains("has no unit", findings[0]);
        Expect.Contains("WideOpen, which the file lacks", findings[1]);
    }

    public void a_file_loads_as_editors_save_it_and_an_empty_one_is_explained()
    {
        string text = File("<state id='待機'/>").Replace("\n", "\r\n");
        foreach (Encoding encoding in new[] { Encoding.UTF8, Encoding.Unicode, Encoding.BigEndianUnicode })
        {
            b = new ChartBuilder<Actor, S, E>();
            b.LoadScxml(encoding.GetPreamble().Concat(encoding.GetBytes(text)).ToArray());
            Start();
            Expect.Equal("待機", m.ActivePath);
        }
        b = new ChartBuilder<Actor, S, E>();
        b.LoadScxml(Array.Empty<byte>(), "empty.xml");
        Expect.Refused(ErrorCode.Chart, () => b.Build(), "empty.xml");
    }

    public void a_file_that_reads_payloads_needs_their_types()
    {
        b.LoadScxml(Bytes(@"
            <state id='a'><transition event='hit' cond='_event.data.Points == 4' target='b'/></state>
            <state id='b'/>"));
        Start();
        Expect.Throws<ArgumentException>(() => m.SendWith(E.Hit, new Blow()), "Payload<Blow>(Hit)");
        Expect.Equal(Status.Ignored, m.SendWith(E.Go, actor));
        b.Payload<Blow>(E.Hit);
        Start();
        m.SendWith(E.Hit, new Blow { Points = 4 });
        Expect.Equal(S.B, m.Current);
    }

    public void a_files_guards_and_updates_run_in_each_frame()
    {
        foreach (string updates in new[] { "sling:update='walk'", "sling:update='walk' sling:update1='look'" })
        {
            b = new ChartBuilder<Actor, S, E>();
            b.BindAction("walk", (a, call) => a.Log.Add($"walk{call.DeltaTime}"));
            b.BindAction("look", a => a.Log.Add("look"));
            b.BindGuard("tired", a => a.Log.Count == 2);
            b.LoadScxml(Bytes($@"
                <state id='A' {updates}><transition cond='tired' target='B'/></state>
                <state id='B'/>"));
            Start();
            for (int frame = 0; frame < 3; frame++)
                m.Tick(1);
            Expect.Equal(S.B, m.Current);
            ExpectLog("walk1 walk1");
        }
    }

    void LoadTwoGuns(Func<string, byte[]> readPart) => b.LoadScxml(Bytes(@"
        <parallel id='Parent'>
          <state id='Left'><sling:part src='arms/gun.scxml' prefix='Left.'/></state>
          <state id='Right'>
            <sling:part src='arms/gun.scxml' prefix='Right.'><data id='ammo' expr='1'/></sling:part>
          </state>
        </parallel>"), "charts/hero.scxml", readPart: readPart);

    public void parts_come_from_a_function_that_is_asked_once_for_each()
    {
        LoadTwoGuns(path =>
        {
            Expect.Equal("charts/arms/gun.scxml", path);
            Expect.Equal(0, actor.Log.Count);
            actor.Log.Add(path);
            return Bytes(@"<datamodel><data id='ammo' expr='6'/></datamodel>
                <state id='Ready'><transition event='fire'><script>ammo--</script></transition></state>");
        });
        Start();
        m.Send(E.Fire);
        Expect.Equal("Parent/(Left/Left.Ready | Right/Right.Ready) 5 0",
                     $"{m.ActivePath} {m.GetInt("Left.ammo")} {m.GetInt("Right.ammo")}");
    }

    public void a_part_that_is_missing_or_wrong_is_explained()
    {
        Action<Func<string, byte[]>> build = readPart =>
        {
            b = new ChartBuilder<Actor, S, E>();
            LoadTwoGuns(readPart);
            b.Build();
        };
        Expect.Refused(ErrorCode.Chart, () => build(null), "pass readPart to LoadScxml");
        Expect.Refused(ErrorCode.Chart, () => build(_ => null), "charts/hero.scxml:4:");
        Expect.Refused(ErrorCode.Chart, () => build(_ => Bytes("<state>")), "charts/arms/gun.scxml:2:");
        Expect.Throws<FormatException>(() => build(_ => { throw new FormatException(); }));
    }
}
