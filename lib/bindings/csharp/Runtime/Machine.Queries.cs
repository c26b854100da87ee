using System;
using System.Collections.Generic;
using Stateling.Interop;

namespace Stateling
{
    public sealed unsafe partial class Machine<TOwner, TState, TEvent>
    {
        /// <summary>The first active leaf; null when stopped.</summary>
        public TState? Current => Ids<TState>.MemberOrNull(Native.sling_current(Handle));

        /// <summary>The leaf that was last left; null if none has been since the start.</summary>
        public TState? Previous => Ids<TState>.MemberOrNull(Native.sling_previous(Handle));

        /// <summary>The top-level final state that the machine ended in, or null.</summary>
        public TState? Finished => Ids<TState>.MemberOrNull(Native.sling_finished(Handle));

        /// <summary>The first active leaf at or below a state, such as a region; null if that
        /// state is not active.</summary>
        public TState? CurrentIn(TState state) =>
            Ids<TState>.MemberOrNull(Native.sling_current_in(Handle, Ids<TState>.Of(state)));

        /// <summary>Whether a state, leaf or parent, is active.</summary>
        public bool IsIn(TState state) => Native.sling_is_in(Handle, Ids<TState>.Of(state)) != 0;

        /// <summary>The seconds since a state was entered; 0 if it is not active.</summary>
        public double TimeIn(TState state) =>
            (double)Native.sling_time_in(Handle, Ids<TState>.Of(state)) / Chart.TicksPerSecond;

        /// <summary>Whether a state, or an active one below it, holds its exit. Without a state,
        /// whether any does.</summary>
        public bool IsHeld(TState? state = null) =>
            Native.sling_is_held(Handle, Ids<TState>.Of(state)) != 0;

        /// <summary>Replaces a list's items with the active states, each before its children.
        /// </summary>
        public void GetActiveStates(List<TState> results)
        {
            Check.NotNull(results, nameof(results));
            int count = (int)Native.sling_active_states(Handle, null, UIntPtr.Zero);
            uint* ids = stackalloc uint[count + 1];
            Native.sling_active_states(Handle, ids, (UIntPtr)count);
            results.Clear();
            for (int i = 0; i < count; i++)
                results.Add(Ids<TState>.Member(ids[i]));
        }
    }
}
