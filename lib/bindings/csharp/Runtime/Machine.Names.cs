using System;
using System.Diagnostics.CodeAnalysis;
using Stateling.Interop;

namespace Stateling
{
    // States and events by name: for those that only a file has, and for one copy of a part.
    public abstract unsafe partial class Machine
    {
        /// <summary>The active states as a line of text, such as "Grounded/Idle" or, with regions,
        /// "Alive/(Legs/Walk | Arms/Aim)". It is empty when the machine is stopped.</summary>
        public string ActivePath => Alive(PathBelow(0, Ids.List(Native.sling_active_states, Pointer)));

        /// <summary>The value of a tag on the deepest active state that has it, or null.</summary>
        [return: MaybeNull]
        public string GetTag(string name) => TagBelow(0, name);

        /// <summary>The same, among the state with this name, such as a region, and those below it.
        /// </summary>
        [return: MaybeNull]
        public string GetTag(string name, string region) => TagBelow(StateNamed(region), name);

        /// <summary>Whether an active state has a tag.</summary>
        public bool HasTag(string name) => GetTag(name) != null;

        /// <summary>Whether the state with this name is active.</summary>
        public bool IsIn(string state) => Alive(Native.sling_is_in(Pointer, StateNamed(state))) != 0;

        /// <summary>Sends the event with this name or else of its nearest family, so "hit" for
        /// "hit.acid". An unknown name throws, unless a transition takes any event.</summary>
        public Status Send(string name)
        {
            RequireOpen();
            uint id;
            fixed (byte* text = Utf8.Terminated(name, nameof(name)))
                id = Native.sling_match_event(Compiled.Handle.Pointer, text);
            if (id == 0 && !Compiled.TakesAnyEvent)
                throw new StatelingException(
                    ErrorCode.NoEvent,
                    $"the chart has no event \"{name}\"; use one of these: {Compiled.EventNames}");
            var request = new Request { Verb = Verb.Send, Id = id == 0 ? uint.MaxValue : id };
            return FinishFor(name, request.Submit(this));
        }

        /// <summary>Does the least that makes the state with this name active. The options are
        /// those of the overload that takes a member of the enum.</summary>
        public Status ChangeState(
            string target, bool exit = true, bool reenter = false, bool force = false) =>
            FinishFor(target, Request.Change(StateNamed(target), exit, reenter, force).Submit(this));

        /// <summary>Says that the state with this name, which holds until ready, may be left.
        /// </summary>
        public Status Ready(string state)
        {
            uint id = StateNamed(state);
            return FinishFor(state, UnlessLate(Native.sling_ready(Begin(), id)));
        }

        /// <summary>The chart as a Mermaid diagram, with the active states highlighted.</summary>
        public string ToMermaid() => Alive(Compiled.Draw(Pointer, Constants.Mermaid));

        /// <summary>The chart for Graphviz's <c>dot</c>, with the active states highlighted.
        /// </summary>
        public string ToDot() => Alive(Compiled.Draw(Pointer, Constants.Dot));

        [return: MaybeNull]
        internal string TagBelow(uint state, string name)
        {
            fixed (byte* text = Utf8.Terminated(name, nameof(name)))
                return Alive(Compiled.Text(Native.sling_active_tag_in(Pointer, state, text)));
        }

        uint StateNamed(string name)
        {
            RequireOpen();
            uint id;
            fixed (byte* text = Utf8.Terminated(name, nameof(name)))
                id = Native.sling_find_state(Compiled.Handle.Pointer, text);
            return id != 0 ? id : throw new StatelingException(
                ErrorCode.UnknownState,
                $"the chart has no state \"{name}\"; give the whole name, as ActivePath shows it");
        }

        string PathBelow(uint parent, uint[] active)
        {
            IntPtr chart = Compiled.Handle.Pointer;
            string[] paths = Array.ConvertAll(
                Array.FindAll(active, state => Native.sling_state_parent(chart, state) == parent),
                state =>
                {
                    string below = PathBelow(state, active);
                    return Compiled.Text(Native.sling_state_name(chart, state)) +
                           (below.Length > 0 ? "/" + below : "");
                });
            return paths.Length > 1 ? $"({string.Join(" | ", paths)})" : string.Concat(paths);
        }
    }
}
