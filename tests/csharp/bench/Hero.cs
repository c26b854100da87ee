// A thousand characters that stand, walk and jump. Each state has one update and two transitions
// without an event. A frame gives every character its input, and then ticks it.
using System.Linq;

namespace Bench
{
    enum Pose { Idle, Walk, Air }

    sealed class Hero
    {
        public float Speed, Distance, Rest, Flight;
        public bool Grounded = true;

        // About one frame in twenty brings a change of state.
        public void ReadInput(int time)
        {
            Speed = (time & 63) < 40 ? 2 : 0;
            Grounded = (time & 127) >= 12 && (time & 127) != 90;
        }
    }

    abstract class Heroic : Contender
    {
        public const float DeltaTime = 1 / 60f;

        public readonly Hero[] Heroes = Enumerable.Range(0, Count).Select(_ => new Hero()).ToArray();

        public override string Outcome =>
            string.Concat(Heroes.Select(h => $"{h.Distance} {h.Rest} {h.Flight};"));
    }
}
