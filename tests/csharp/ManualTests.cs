// Runs the code of doc/csharp.md, which the Makefile cuts out of that page.
using System;
using System.Reflection;
using Stateling;
using UnityEngine;

class ManualTests
{
    enum OldMood { Furious }

    // Unity calls these private methods by name.
    static void Send(MonoBehaviour script, params string[] messages)
    {
        foreach (string message in messages)
            script.GetType().GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance)
                .Invoke(script, null);
    }

    public void the_hero_walks_jumps_and_lands()
    {
        var hero = new Hero { animator = new Animator() };
        Send(hero, "Awake", "Start", "Update");
        Input.Horizontal = 1;
        Send(hero, "Update");
        Input.Pressed = "Jump";
        Send(hero, "Update", "Update"); // the second press waits for the landing
        Input.Horizontal = 0;
        Send(hero, "OnCollisionEnter", "OnCollisionEnter", "OnDestroy");
        Expect.Equal("Idle Walk Jump Idle Jump Idle", string.Join(" ", hero.animator.Played));
        Exception late = Expect.Throws<TargetInvocationException>(() => Send(hero, "Update"));
        Expect.True(late.InnerException is ObjectDisposedException, "a disposed machine");
    }

    public void the_third_hit_angers_an_ogre_for_a_while()
    {
        Machine<Ogre, Mood, Stimulus> ogre = Ogres.BuildChart().CreateMachine(new Ogre());
        ogre.Start();
        for (int hit = 0; hit < 3; hit++)
        {
            Expect.Equal(Mood.Calm, ogre.Current);
            Ogres.Strike(ogre, 10);
        }
        Expect.Equal(70, ogre.Owner.Health);
        ogre.Tick(2);
        Expect.Equal(Mood.Angry, ogre.Current);
        ogre.Tick(0.5f);
        Expect.Equal(Mood.Calm, ogre.Current);
    }

    public void a_furious_ogre_loads_as_an_angry_one()
    {
        var old = new ChartBuilder<Ogre, OldMood, NoEvent>();
        old.State(OldMood.Furious);
        Machine saved = old.Build().CreateMachine(new Ogre());
        saved.Start();
        Machine<Ogre, Mood, Stimulus> ogre = Ogres.BuildChart().CreateMachine(new Ogre());
        Expect.True(OgreSaves.LoadWhole(ogre, saved.Save()), "nothing to be dropped");
        Expect.Equal(Mood.Angry, ogre.Current);
    }
}
