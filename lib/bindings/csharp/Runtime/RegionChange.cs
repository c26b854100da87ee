using System.Diagnostics.CodeAnalysis;
using Stateling.Interop;

namespace Stateling
{
    /// <summary>Where one region, or animation layer, has settled.</summary>
    public readonly struct RegionChange<TState> where TState : struct
    {
        readonly Machine machine;
        readonly Move move;

        internal RegionChange(Machine machine, Move move)
        {
            this.machine = machine;
            this.move = move;
        }

        /// <summary>The region; null for the states outside all regions.</summary>
        public TState? Region => Ids<TState>.State(move.Region);

        /// <summary>The old leaf; null if the region has just entered.</summary>
        public TState? From => Ids<TState>.State(move.From);

        /// <summary>The new leaf; null if the region has exited.</summary>
        public TState? To => Ids<TState>.State(move.To);

        /// <summary>The seconds to cross-fade for: the <c>Blend</c> of the last transition.</summary>
        public float Blend => move.Blend;

        /// <summary>A tag's value in this region, or null.</summary>
        [return: MaybeNull]
        public string GetTag(string name) => move.To == 0 ? null : machine.TagBelow(move.Region, name);
    }
}
