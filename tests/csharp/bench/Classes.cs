// The baseline: what a game writes for itself, with no library.
namespace Bench
{
    sealed class Classes : Heroic
    {
        static readonly State Idle = new Standing(), Walk = new Walking(), Air = new Flying();

        readonly State[] current = new State[Count];

        public Classes() => System.Array.Fill(current, Idle);

        public override void Frame(int frame)
        {
            for (int i = 0; i < Count; i++)
            {
                Hero hero = Heroes[i];
                hero.ReadInput(frame + 7 * i);
                State next = current[i].Next(hero);
                if (next != null)
                    current[i] = next;
                current[i].Update(hero);
            }
        }

        abstract class State
        {
            public abstract State Next(Hero h);
            public abstract void Update(Hero h);
        }

        sealed class Standing : State
        {
            public override State Next(Hero h) => !h.Grounded ? Air : h.Speed > 0.1f ? Walk : null;
            public override void Update(Hero h) => h.Rest += DeltaTime;
        }

        sealed class Walking : State
        {
            public override State Next(Hero h) => !h.Grounded ? Air : h.Speed <= 0.1f ? Idle : null;
            public override void Update(Hero h) => h.Distance += h.Speed * DeltaTime;
        }

        sealed class Flying : State
        {
            public override State Next(Hero h) => !h.Grounded ? null : h.Speed > 0.1f ? Walk : Idle;
            public override void Update(Hero h) => h.Flight += DeltaTime;
        }
    }
}
