using System;
using Stateling;

namespace Bench
{
    [Flags]
    enum Use { Variables = 0, Inputs = 1, Crowd = 2, Listener = 4 }

    sealed class Conditions : Heroic
    {
        static readonly VariableId Speed = "speed", Grounded = "grounded";

        readonly Machine[] machines;
        readonly Crowd<Hero, Pose, NoEvent> crowd;

        public Conditions(Use use)
        {
            ChartBuilder<Hero, Pose, NoEvent> b = Lambdas.States();
            if (use.HasFlag(Use.Inputs))
            {
                b.FloatInput(Speed);
                b.BoolInput(Grounded);
            }
            else
            {
                b.FloatVariable(Speed);
                b.BoolVariable(Grounded);
            }
            b.From(Pose.Idle).When("!grounded").To(Pose.Air);
            b.From(Pose.Idle).When("speed > 0.1").To(Pose.Walk);
            b.From(Pose.Walk).When("!grounded").To(Pose.Air);
            b.From(Pose.Walk).When("speed <= 0.1").To(Pose.Idle);
            b.From(Pose.Air).When("grounded && speed > 0.1").To(Pose.Walk);
            b.From(Pose.Air).When("grounded").To(Pose.Idle);
            Chart<Hero, Pose, NoEvent> chart = b.Build();
            crowd = use.HasFlag(Use.Crowd) ? chart.CreateCrowd(Count) : null;
            machines = Array.ConvertAll<Hero, Machine>(
                Heroes, hero => crowd?.CreateMachine(hero) ?? chart.CreateMachine(hero));
            Array.ForEach(machines, machine => machine.Start());
            if (use.HasFlag(Use.Listener))
                for (int i = 0; i < Count; i++)
                    crowd[i].StateChanged += (from, to) => { };
        }

        public override void Frame(int frame)
        {
            for (int i = 0; i < Count; i++)
            {
                Hero hero = Heroes[i];
                Machine machine = machines[i];
                hero.ReadInput(frame + 7 * i);
                machine.SetFloat(Speed, hero.Speed);
                machine.SetBool(Grounded, hero.Grounded);
                if (crowd == null)
                    machine.Tick(DeltaTime);
            }
            crowd?.Tick(DeltaTime);
        }
    }

    sealed class CrowdWithLambdas : Heroic
    {
        readonly Crowd<Hero, Pose, NoEvent> crowd;

        public CrowdWithLambdas()
        {
            ChartBuilder<Hero, Pose, NoEvent> b = Lambdas.WithGuards();
            b.PollOnce = true;
            crowd = b.Build().CreateCrowd(Count);
            Array.ForEach(Heroes, hero => crowd.CreateMachine(hero).Start());
        }

        public override void Frame(int frame)
        {
            for (int i = 0; i < Count; i++)
                Heroes[i].ReadInput(frame + 7 * i);
            crowd.Tick(DeltaTime);
        }
    }
}
