using System;
using Stateling;

namespace Bench
{
    sealed class Lambdas : Heroic
    {
        readonly Machine[] machines;

        public Lambdas(Action<ChartBuilder<Hero, Pose, NoEvent>> configure)
        {
            ChartBuilder<Hero, Pose, NoEvent> b = WithGuards();
            configure(b);
            machines = Array.ConvertAll<Hero, Machine>(Heroes, b.Build().CreateMachine);
            Array.ForEach(machines, machine => machine.Start());
        }

        public static ChartBuilder<Hero, Pose, NoEvent> States()
        {
            var b = new ChartBuilder<Hero, Pose, NoEvent>();
            b.State(Pose.Idle).OnUpdate(h => h.Rest += DeltaTime);
            b.State(Pose.Walk).OnUpdate(h => h.Distance += h.Speed * DeltaTime);
            b.State(Pose.Air).OnUpdate(h => h.Flight += DeltaTime);
            return b;
        }

        public static ChartBuilder<Hero, Pose, NoEvent> WithGuards()
        {
            ChartBuilder<Hero, Pose, NoEvent> b = States();
            b.From(Pose.Idle).When(h => !h.Grounded).To(Pose.Air);
            b.From(Pose.Idle).When(h => h.Speed > 0.1f).To(Pose.Walk);
            b.From(Pose.Walk).When(h => !h.Grounded).To(Pose.Air);
            b.From(Pose.Walk).When(h => h.Speed <= 0.1f).To(Pose.Idle);
            b.From(Pose.Air).When(h => h.Grounded && h.Speed > 0.1f).To(Pose.Walk);
            b.From(Pose.Air).When(h => h.Grounded).To(Pose.Idle);
            return b;
        }

        public override void Frame(int frame)
        {
            for (int i = 0; i < Count; i++)
            {
                Heroes[i].ReadInput(frame + 7 * i);
                machines[i].Tick(DeltaTime);
            }
        }
    }
}
