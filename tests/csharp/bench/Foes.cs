// A thousand enemies of 15 states, four levels deep, with seven timers. Each state but Alive and
// Dead has an update, and a leaf meets up to three guards.
using System;
using System.Linq;
using Stateling;

namespace Bench
{
    enum Act
    {
        Alive, Calm, Idle, Patrol, Look, Alert, Chase, Search, Attack, Windup, Strike, Recover, Flee,
        Stunned, Dead
    }

    sealed class Foe
    {
        public int Distance = 100, Health = 100, Calmness, Anger, Blows, Work;
        public bool IsHit;

        // The player comes, fights and goes, every 20 seconds.
        public void Sense(int time)
        {
            int moment = time & 1023;
            Distance = Math.Abs(moment - 500) / 16;
            Health = moment < 580 || moment >= 1000 ? 100 : moment < 620 ? 10 : moment < 980 ? 50 : 0;
            IsHit = moment == 560;
        }
    }

    abstract class Foes : Contender
    {
        public const int FrameMilliseconds = 20;

        public readonly Foe[] All = Enumerable.Range(0, Count).Select(_ => new Foe()).ToArray();

        public override string Outcome =>
            string.Concat(All.Select(f => $"{f.Calmness} {f.Anger} {f.Blows} {f.Work};"));
    }

    sealed class ChartFoes : Foes
    {
        readonly Machine[] machines;

        public ChartFoes()
        {
            var b = new ChartBuilder<Foe, Act, NoEvent>();
            b.State(Act.Alive);
            b.State(Act.Calm).In(Act.Alive).OnUpdate(f => f.Calmness++);
            b.State(Act.Idle).In(Act.Calm).OnUpdate(f => f.Work += 1);
            b.State(Act.Patrol).In(Act.Calm).OnUpdate(f => f.Work += 2);
            b.State(Act.Look).In(Act.Calm).OnUpdate(f => f.Work += 3);
            b.State(Act.Alert).In(Act.Alive).OnUpdate(f => f.Anger++);
            b.State(Act.Chase).In(Act.Alert).OnUpdate(f => f.Work += 4);
            b.State(Act.Search).In(Act.Alert).OnUpdate(f => f.Work += 5);
            b.State(Act.Attack).In(Act.Alert).OnUpdate(f => f.Blows++);
            b.State(Act.Windup).In(Act.Attack).OnUpdate(f => f.Work += 6);
            b.State(Act.Strike).In(Act.Attack).OnUpdate(f => f.Work += 7);
            b.State(Act.Recover).In(Act.Attack).OnUpdate(f => f.Work += 8);
            b.State(Act.Flee).In(Act.Alive).OnUpdate(f => f.Work += 9);
            b.State(Act.Stunned).In(Act.Alive).OnUpdate(f => f.Work += 10);
            b.State(Act.Dead);

            b.From(Act.Idle).After(1).To(Act.Patrol);
            b.From(Act.Patrol).After(2).To(Act.Look);
            b.From(Act.Look).After(0.6).To(Act.Idle);
            b.From(Act.Calm).When(f => f.Distance < 10).To(Act.Alert);
            b.From(Act.Chase).When(f => f.Distance < 5).To(Act.Attack);
            b.From(Act.Chase).When(f => f.Distance >= 10).To(Act.Search);
            b.From(Act.Search).When(f => f.Distance >= 15).To(Act.Calm);
            b.From(Act.Windup).After(0.3).To(Act.Strike);
            b.From(Act.Strike).After(0.1).To(Act.Recover);
            b.From(Act.Recover).After(0.4).To(Act.Chase);
            b.From(Act.Attack).When(f => f.IsHit).To(Act.Stunned);
            b.From(Act.Stunned).After(0.5).To(Act.Flee);
            b.From(Act.Flee).When(f => f.Health > 20).To(Act.Alert);
            b.From(Act.Alive).When(f => f.Health <= 0).To(Act.Dead);
            b.From(Act.Dead).When(f => f.Health > 0).To(Act.Alive);
            machines = Array.ConvertAll<Foe, Machine>(All, b.Build().CreateMachine);
            Array.ForEach(machines, machine => machine.Start());
        }

        public override void Frame(int frame)
        {
            for (int i = 0; i < Count; i++)
            {
                All[i].Sense(frame + 7 * i);
                machines[i].Tick(FrameMilliseconds / 1000f);
            }
        }
    }
}
