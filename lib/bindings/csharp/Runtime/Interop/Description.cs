using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;

namespace Stateling.Interop
{
    // The names that a chart offers to expressions and files.
    abstract class Declarations
    {
        // The places in the table of hooks for a file's logs, and for what it sends to its parent.
        public const int LogHook = 0, SendHook = 1;

        public readonly List<VariableRow> Variables = new List<VariableRow>();
        public readonly List<PayloadRow> Payloads = new List<PayloadRow>();
        public readonly List<BindingRow> Bindings = new List<BindingRow>();
        public int CharacterSize = DriverHandle.FirstInput;

        // Whether a transition of the builder's own takes an event.
        public abstract bool HasTransitionOn(uint id);
    }

    // Adds the rows of a file to a native builder. It comes from Stateling.Scxml, so that a game
    // without files needs neither that assembly nor its native library.
    unsafe interface ILoader
    {
        // The names are the enums', in the order of their ids. Gives the file's warnings.
        string[] Load(IntPtr builder, sling_options* options, Declarations declarations,
                      string[] states, string[] events);
    }

    // All that a ChartBuilder has been told, except its options.
    sealed class Description<TOwner, TState, TEvent> : Declarations
        where TOwner : class where TState : struct where TEvent : struct
    {
        public readonly List<StateBuilder<TOwner, TState, TEvent>> States =
            new List<StateBuilder<TOwner, TState, TEvent>>();
        public readonly List<TransitionBuilder<TOwner, TState, TEvent>> Transitions =
            new List<TransitionBuilder<TOwner, TState, TEvent>>();
        public readonly List<Part> Parts = new List<Part> { new Part { Prefix = "" } };
        public readonly uint[] Families = new uint[Ids<TEvent>.Count];
        public readonly Type[] PayloadTypes = new Type[Ids<TEvent>.Count + 1]; // by event
        public readonly HashSet<Type> WhollyDeclared = new HashSet<Type>(); // of those
        [AllowNull, MaybeNull] public ILoader Loader;
        public uint[] Initial = Array.Empty<uint>();

        // The start of the chart's table: a file's two, then those of the bindings.
        public HookTable<TOwner, TState, TEvent> Table = new HookTable<TOwner, TState, TEvent>();

        // How many times it is a variant. Each row has the generation that added it.
        public int Generation;

        public Description()
        {
            for (int index = LogHook; index <= SendHook; index++)
                Table.Add(default(Hooks<TOwner, TState, TEvent>), 0);
        }

        public override bool HasTransitionOn(uint id) =>
            Transitions.Exists(transition => transition.Row.Def.on == id);

        public Description<TOwner, TState, TEvent> Variant()
        {
            var copy = new Description<TOwner, TState, TEvent>
            {
                CharacterSize = CharacterSize, Loader = Loader, Initial = Initial, Table = Table.Copy(),
                Generation = Generation + 1
            };
            copy.Variables.AddRange(Variables);
            copy.Payloads.AddRange(Payloads);
            copy.Bindings.AddRange(Bindings);
            copy.States.AddRange(States.ConvertAll(state => state.Copy()));
            copy.Transitions.AddRange(Transitions.ConvertAll(transition => transition.Copy()));
            copy.Parts.AddRange(Parts.GetRange(1, Parts.Count - 1));
            copy.WhollyDeclared.UnionWith(WhollyDeclared);
            Families.CopyTo(copy.Families, 0);
            PayloadTypes.CopyTo(copy.PayloadTypes, 0);
            return copy;
        }

        // A second set below the same parent joins the first.
        public int PartBelow(TState parent, int outer)
        {
            var part = new Part
            {
                Outer = outer, Parent = Ids<TState>.Of(parent), Prefix = $"{Parts[outer].Prefix}{parent}."
            };
            if (!Parts.Contains(part))
                Parts.Add(part);
            return Parts.IndexOf(part);
        }
    }
}
