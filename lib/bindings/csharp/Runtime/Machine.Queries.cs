using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using Stateling.Interop;

namespace Stateling
{
    public sealed unsafe partial class Machine<TOwner, TState, TEvent>
    {
        /// <summary>The first active leaf; null when stopped.</summary>
        public TState? Current => StateOf(Native.sling_current(Pointer));

        /// <summary>The leaf that was last left; null if none has been since the start.</summary>
        public TState? Previous => StateOf(Native.sling_previous(Pointer));

        /// <summary>The top-level final state that the machine ended in, or null.</summary>
        public TState? Finished => StateOf(Native.sling_finished(Pointer));

        /// <summary>The first active leaf at or below a state, such as a region; null if that
        /// state is not active.</summary>
        public TState? CurrentIn(TState state) =>
            StateOf(Native.sling_current_in(Pointer, IdForQuery(state)));

        /// <summary>As <see cref="Previous"/>, among the leaves of one region.</summary>
        public TState? PreviousIn(TState region) =>
            StateOf(Native.sling_previous_in(Pointer, IdForQuery(region)));

        /// <summary>As <see cref="Machine.GetTag(string)"/>, among one state, such as a region, and
        /// those below it.</summary>
        [return: MaybeNull]
        public string GetTag(string name, TState region) => TagBelow(IdForQuery(region), name);

        /// <summary>Whether a state, leaf or parent, is active.</summary>
        public bool IsIn(TState state) => IsActive(IdForQuery(state));

        /// <summary>The seconds since a state was entered; 0 if it is not active.</summary>
        public double TimeIn(TState state) => Seconds(Native.sling_time_in(Pointer, IdForQuery(state)));

        /// <summary>The seconds until the next of a state's timers is due, or of those that lead
        /// to one target; 0 if none is left.</summary>
        public double TimerLeft(TState from, TState? to = null)
        {
            uint source = IdForQuery(from);
            uint target = Ids<TState>.Of(to);
            uint nearby = target == 0 ? 0 : Parts.Find(target, Parts.Of(source), source);
            return Seconds(Native.sling_timer_left(Pointer, source, nearby != 0 ? nearby : target));
        }

        /// <summary>The seconds that are left of a state's hold time; 0 if that is over.</summary>
        public double HoldLeft(TState state) =>
            Seconds(Native.sling_hold_left(Pointer, IdForQuery(state)));

        /// <summary>The seconds until the next delayed event that matches is sent; no event, or tag
        /// 0, matches any. Gives 0 if there is none.</summary>
        public double DelayLeft(TEvent? e = null, int tag = 0) =>
            Seconds(Native.sling_delay_left(Pointer, Ids<TEvent>.Of(e), unchecked((uint)tag)));

        /// <summary>Whether a state, or an active one below it, holds its exit. Without a state,
        /// whether any does.</summary>
        public bool IsHeld(TState? state = null) =>
            Alive(Native.sling_is_held(Pointer, state.HasValue ? IdForQuery(state.Value) : 0)) != 0;

        /// <summary>Replaces a list's items with the active states, each before its children.
        /// </summary>
        public void GetActiveStates(List<TState> results)
        {
            Check.NotNull(results, nameof(results));
            int count = (int)Native.sling_active_states(Pointer, null, UIntPtr.Zero);
            uint* ids = stackalloc uint[count + 1];
            Native.sling_active_states(Pointer, ids, (UIntPtr)count);
            results.Clear();
            for (int i = 0; i < count; i++)
            {
                TState? state = StateOf(ids[i]);
                if (state.HasValue)
                    results.Add(state.Value);
            }
        }

        Parts Parts => Compiled.Parts;

        TState? StateOf(uint id) => Ids<TState>.State(Alive(id));

        double Seconds(ulong ticks) => Compiled.Seconds(Alive(ticks));

        bool IsActive(uint id) => Alive(Native.sling_is_in(Pointer, id)) != 0;

        // The id that a member has for the running callback, or 0 if several parts have it.
        uint Nearest(uint member) => Parts.Find(
            member, Compiled.PartOf(Frame.Call), Frame.Call == null ? 0 : Frame.Call->state);

        // The state that a query means. Of several copies it is the first active one.
        uint IdForQuery(TState state)
        {
            uint member = Ids<TState>.Of(state);
            uint id = Parts.Count == 1 ? member : Nearest(member);
            for (int part = 1; id == 0 && part < Parts.Count; part++)
                if (IsActive(Parts.Id(part, member)))
                    id = Parts.Id(part, member);
            return id != 0 ? id : member;
        }

        // The state that a command means. Of several copies it is the one whose part is active.
        uint IdForCommand(TState state)
        {
            uint member = Ids<TState>.Of(state);
            uint id = Parts.Count == 1 ? member : Nearest(member);
            return id != 0 ? id : IdInActivePart(state, member);
        }

        uint IdInActivePart(TState state, uint member)
        {
            int first = Parts.Next(member, 0);
            if (first == Parts.Count)
                return member;
            uint id = 0;
            int active = 0;
            for (int part = first; part < Parts.Count; part = Parts.Next(member, part + 1))
            {
                if (!IsActive(Parts[part].Parent))
                    continue;
                id = Parts.Id(part, member);
                active++;
            }
            return active == 1 ? id : throw new StatelingException(
                ErrorCode.UnknownState,
                $"several parts have a state {state}; send an event, or name one of them, " +
                $"such as \"{Parts[first].Prefix}{state}\"");
        }
    }
}
