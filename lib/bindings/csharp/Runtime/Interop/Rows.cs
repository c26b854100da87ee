using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;

// A chart as it has been described: the numbers of the C rows, and what C cannot hold. These are
// structs whose arrays are replaced and never changed, so a chart's copy is safe from its builder.
// They name states by their members; the compiler finds the ids that those have in their parts.
namespace Stateling.Interop
{
    // The user's code for one state, transition or bound name. Any of it may be null.
    struct Hooks<TOwner, TState, TEvent>
        where TOwner : class where TState : struct where TEvent : struct
    {
        public Callback<TOwner, TState, TEvent> Enter, Exit, Action;
        public Update<TOwner, TState, TEvent>[] Updates; // by phase
        public Condition<TOwner, TState, TEvent> Handler;
        public Guard<TOwner, TState, TEvent> Guard;
        public Func<TOwner, Arguments, sling_value> Function;
    }

    struct Update<TOwner, TState, TEvent>
        where TOwner : class where TState : struct where TEvent : struct
    {
        public Callback<TOwner, TState, TEvent> Full;

        // The same, if that is one lambda of the owner alone. It is quicker to call.
        [AllowNull, MaybeNull] public Action<TOwner> Plain;
        public int? ClassRow; // likewise if it is only the Update of this row's state class
    }

    // Likewise.
    struct Guard<TOwner, TState, TEvent>
        where TOwner : class where TState : struct where TEvent : struct
    {
        public Condition<TOwner, TState, TEvent> Full;
        [AllowNull, MaybeNull] public Func<TOwner, bool> Plain;
    }

    // Seconds: a number, an expression, or a function of the owner.
    struct Duration<TOwner>
    {
        public double? Seconds;
        public string Expression;
        public Func<TOwner, double> Function;

        public static Duration<TOwner> Of(double seconds) =>
            new Duration<TOwner> { Seconds = Check.Seconds(seconds) };

        public static Duration<TOwner> Of(string seconds) =>
            new Duration<TOwner> { Expression = Check.Text(seconds, nameof(seconds)) };

        public static Duration<TOwner> Of(Func<TOwner, double> seconds) =>
            new Duration<TOwner> { Function = Check.NotNull(seconds, nameof(seconds)) };
    }

    struct StateRow<TOwner, TState, TEvent>
        where TOwner : class where TState : struct where TEvent : struct
    {
        public sling_state_def Def;
        public int Part, Generation;
        public Hooks<TOwner, TState, TEvent> Hooks;
        public Duration<TOwner> Hold;
        public uint[] Initial;
        public KeyValuePair<string, string>[] Tags;
        public string EnterScript, ExitScript;
        public Func<TOwner, State<TOwner, TState, TEvent>> Factory;

        public TState Id => Ids<TState>.Member(Def.id);
    }

    struct TransitionRow<TOwner, TState, TEvent>
        where TOwner : class where TState : struct where TEvent : struct
    {
        public sling_transition_def Def;
        public int Part, Generation;
        public Hooks<TOwner, TState, TEvent> Hooks;
        public Duration<TOwner> After, Until;
        public uint[] Targets;
        public string Condition, Script;
        [AllowNull] public string GuardName, ActionName;

        // For messages, in the library's manner: "Idle -> Walk".
        public override string ToString()
        {
            string from = Def.from == 0 ? "any state" : Ids<TState>.Name(Def.from);
            return Targets.Length == 0 ? "from " + from
                                       : from + " -> " + Ids<TState>.Name(Targets[0]);
        }
    }

    struct VariableRow
    {
        public sling_variable_def Def;
        public int Part, Generation;
        public string Name;
    }

    struct PayloadRow
    {
        public sling_payload_def Def;
        public string Name; // empty for the whole payload
    }

    enum BindingKind { Guard, Action, Function }

    // A name that expressions and files can call.
    struct BindingRow
    {
        public string Name;
        public BindingKind Kind;
        public int Generation;
        public int Hooks; // its index in the chart's table
    }

    static class Rows
    {
        public static T[] Append<T>(T[] items, T item)
        {
            Array.Resize(ref items, items.Length + 1);
            items[items.Length - 1] = item;
            return items;
        }

        // Adds a row, in the place of an inherited one if there is one.
        public static void Put<T>(List<T> rows, T row, bool isVariant, Predicate<T> isReplaced)
        {
            int index = isVariant ? rows.FindIndex(isReplaced) : -1;
            if (index >= 0)
                rows[index] = row;
            else
                rows.Add(row);
        }

        // A line break ends a comment too.
        public static string Then([AllowNull] string first, string script) =>
            (first == null ? "" : first + ";\n") + Check.Text(script, nameof(script));
    }
}
