using System;
using Stateling;

namespace Bench
{
    // As in the baseline, the state that a frame changes to does that frame's work.
    sealed class StateClasses : Heroic
    {
        readonly Machine[] machines;

        public StateClasses()
        {
            var b = new ChartBuilder<Hero, Pose, NoEvent>();
            b.State<Standing>(Pose.Idle);
            b.State<Walking>(Pose.Walk);
            b.State<Flying>(Pose.Air);
            machines = Array.ConvertAll<Hero, Machine>(Heroes, b.Build().CreateMachine);
            Array.ForEach(machines, machine => machine.Start());
            Array.ForEach(Heroes, hero => hero.Rest = 0); // starting was no frame
        }

        public override void Frame(int frame)
        {
            for (int i = 0; i < Count; i++)
            {
                Heroes[i].ReadInput(frame + 7 * i);
                machines[i].Tick(DeltaTime);
            }
        }

        sealed class Standing : State<Hero, Pose, NoEvent>
        {
            public override void Enter() => Owner.Rest += DeltaTime;

            public override void Update(float deltaTime)
            {
                if (!Owner.Grounded)
                    ChangeState(Pose.Air);
                else if (Owner.Speed > 0.1f)
                    ChangeState(Pose.Walk);
                else
                    Owner.Rest += deltaTime;
            }
        }

        sealed class Walking : State<Hero, Pose, NoEvent>
        {
            public override void Enter() => Owner.Distance += Owner.Speed * DeltaTime;

            public override void Update(float deltaTime)
            {
                if (!Owner.Grounded)
                    ChangeState(Pose.Air);
                else if (Owner.Speed <= 0.1f)
                    ChangeState(Pose.Idle);
                else
                    Owner.Distance += Owner.Speed * deltaTime;
            }
        }

        sealed class Flying : State<Hero, Pose, NoEvent>
        {
            public override void Enter() => Owner.Flight += DeltaTime;

            public override void Update(float deltaTime)
            {
                if (Owner.Grounded)
                    ChangeState(Owner.Speed > 0.1f ? Pose.Walk : Pose.Idle);
                else
                    Owner.Flight += deltaTime;
            }
        }
    }
}
