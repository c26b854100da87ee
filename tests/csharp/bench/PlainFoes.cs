// The baseline for Foes.cs: a class for each state, with base classes for the parents.
namespace Bench
{
    sealed class PlainFoes : Foes
    {
        static readonly State Idle = new Idling(), Patrol = new Patrolling(), Look = new Looking(),
                              Chase = new Chasing(), Search = new Searching(), Windup = new WindingUp(),
                              Strike = new Striking(), Recover = new Recovering(), Flee = new Fleeing(),
                              Stunned = new Reeling(), Dead = new Lying();

        readonly State[] current = new State[Count];
        readonly int[] times = new int[Count]; // in the current state

        public PlainFoes() => System.Array.Fill(current, Idle);

        public override void Frame(int frame)
        {
            for (int i = 0; i < Count; i++)
            {
                Foe foe = All[i];
                foe.Sense(frame + 7 * i);
                times[i] += FrameMilliseconds;
                for (State next; (next = current[i].Next(foe, times[i])) != null; times[i] = 0)
                    current[i] = next;
                current[i].Update(foe);
            }
        }

        abstract class State
        {
            public abstract State Next(Foe f, int time);
            public virtual void Update(Foe f) { }
        }

        abstract class Alive : State
        {
            public override State Next(Foe f, int time) => f.Health <= 0 ? Dead : null;
        }

        abstract class Calm : Alive
        {
            public override State Next(Foe f, int time) => f.Distance < 10 ? Chase : base.Next(f, time);
            public override void Update(Foe f) => f.Calmness++;
        }

        abstract class Alert : Alive
        {
            public override void Update(Foe f) => f.Anger++;
        }

        abstract class Attack : Alert
        {
            public override State Next(Foe f, int time) => f.IsHit ? Stunned : base.Next(f, time);
            public override void Update(Foe f) { base.Update(f); f.Blows++; }
        }

        sealed class Idling : Calm
        {
            public override State Next(Foe f, int time) => time >= 1000 ? Patrol : base.Next(f, time);
            public override void Update(Foe f) { base.Update(f); f.Work += 1; }
        }

        sealed class Patrolling : Calm
        {
            public override State Next(Foe f, int time) => time >= 2000 ? Look : base.Next(f, time);
            public override void Update(Foe f) { base.Update(f); f.Work += 2; }
        }

        sealed class Looking : Calm
        {
            public override State Next(Foe f, int time) => time >= 600 ? Idle : base.Next(f, time);
            public override void Update(Foe f) { base.Update(f); f.Work += 3; }
        }

        sealed class Chasing : Alert
        {
            public override State Next(Foe f, int time) =>
                f.Distance < 5 ? Windup : f.Distance >= 10 ? Search : base.Next(f, time);
            public override void Update(Foe f) { base.Update(f); f.Work += 4; }
        }

        sealed class Searching : Alert
        {
            public override State Next(Foe f, int time) => f.Distance >= 15 ? Idle : base.Next(f, time);
            public override void Update(Foe f) { base.Update(f); f.Work += 5; }
        }

        sealed class WindingUp : Attack
        {
            public override State Next(Foe f, int time) => time >= 300 ? Strike : base.Next(f, time);
            public override void Update(Foe f) { base.Update(f); f.Work += 6; }
        }

        sealed class Striking : Attack
        {
            public override State Next(Foe f, int time) => time >= 100 ? Recover : base.Next(f, time);
            public override void Update(Foe f) { base.Update(f); f.Work += 7; }
        }

        sealed class Recovering : Attack
        {
            public override State Next(Foe f, int time) => time >= 400 ? Chase : base.Next(f, time);
            public override void Update(Foe f) { base.Update(f); f.Work += 8; }
        }

        sealed class Fleeing : Alive
        {
            public override State Next(Foe f, int time) => f.Health > 20 ? Chase : base.Next(f, time);
            public override void Update(Foe f) => f.Work += 9;
        }

        sealed class Reeling : Alive
        {
            public override State Next(Foe f, int time) => time >= 500 ? Flee : base.Next(f, time);
            public override void Update(Foe f) => f.Work += 10;
        }

        sealed class Lying : State
        {
            public override State Next(Foe f, int time) => f.Health > 0 ? Idle : null;
        }
    }
}
