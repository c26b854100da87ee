using System;
using System.Collections.Generic;

namespace Stateling.Interop
{
    // What the names in a file stand for.
    sealed unsafe class Bindings
    {
        readonly List<sling_scxml_binding> rows = new List<sling_scxml_binding>();
        readonly Scratch scratch;
        readonly Declarations declarations;

        public Bindings(Scratch scratch, Declarations declarations)
        {
            this.scratch = scratch;
            this.declarations = declarations;
            declarations.Bindings.ForEach(AddCode);
            foreach (VariableRow row in declarations.Variables)
                Add(row.Name, new sling_scxml_binding
                {
                    type = row.Def.type, flags = row.Def.flags & ~Constants.ResetOnEntry,
                    offset = row.Def.offset, value = row.Def.value
                });
            var fields = declarations.Payloads.FindAll(field => field.Name != PackedPayload.LabelField);
            foreach (PayloadRow row in fields)
                Add("_event.data" + (row.Name.Length > 0 ? "." : "") + row.Name, new sling_scxml_binding
                {
                    @event = row.Def.@event, type = row.Def.type, offset = row.Def.offset
                });
        }

        public sling_scxml_binding[] ToArray() => rows.ToArray();

        // Gives the members' ids to the states and events of a chart that was made of the file.
        public void BindMembers(
            IntPtr chart, string[] states, string[] events, string file, List<string> warnings)
        {
            string[] inFile = Names(chart, Native.sling_chart_states, Native.sling_state_name);
            string[] matches = Match(states, inFile, file);
            for (uint i = 0; i < states.Length; i++)
                if (matches[i] != null)
                    Add(matches[i], new sling_scxml_binding { state = i + 1 });
                else
                    warnings.Add($"{file}: warning: the enum has a state {states[i]}, which the file lacks");

            matches = Match(events, Names(chart, Native.sling_chart_events, Native.sling_event_name), file);
            for (uint i = 0; i < events.Length; i++)
                if (matches[i] != null || !declarations.HasTransitionOn(i + 1)) // else it would warn
                    Add(matches[i] ?? events[i], new sling_scxml_binding { @event = i + 1 });
        }

        static string[] Names(IntPtr chart, Ids.Lister list, Func<IntPtr, uint, IntPtr> nameOf) =>
            Array.ConvertAll(Ids.List(list, chart), id => Utf8.Read(nameOf(chart, id)));

        // For each member, its name in the file, or null. An exact match comes first.
        static string[] Match(string[] members, string[] inFile, string file)
        {
            var unmatched = new HashSet<string>(inFile);
            var matches = new string[members.Length];
            var byKey = new Dictionary<string, List<int>>();
            for (int i = 0; i < members.Length; i++)
            {
                if (unmatched.Remove(members[i]))
                    matches[i] = members[i];
                else if (!byKey.TryAdd(Key(members[i]), new List<int> { i }))
                    byKey[Key(members[i])].Add(i);
            }
            foreach (string name in inFile)
            {
                if (!unmatched.Contains(name) || !byKey.TryGetValue(Key(name), out var alike))
                    continue;
                int i = alike[0];
                if (alike.Count > 1 || matches[i] != null)
                    throw new StatelingException(ErrorCode.Chart, alike.Count > 1
                        ? $"{file}: \"{name}\" could be {members[i]} or {members[alike[1]]}; rename one"
                        : $"{file}: {members[i]} could be \"{matches[i]}\" or \"{name}\"; rename one");
                matches[i] = name;
            }
            return matches;
        }

        static string Key(string name) =>
            new string(Array.FindAll(name.ToUpperInvariant().ToCharArray(), char.IsLetterOrDigit));

        void AddCode(BindingRow binding) => Add(binding.Name, new sling_scxml_binding
        {
            data = (IntPtr)binding.Hooks,
            guard = binding.Kind == BindingKind.Guard ? Callbacks.Guard : IntPtr.Zero,
            action = binding.Kind == BindingKind.Action ? Callbacks.Action : IntPtr.Zero,
            batch = binding.Kind == BindingKind.Action ? Callbacks.Batch : IntPtr.Zero,
            function = binding.Kind == BindingKind.Function ? Callbacks.Function : IntPtr.Zero
        });

        void Add(string name, sling_scxml_binding row)
        {
            row.name = scratch.Text(name);
            rows.Add(row);
        }
    }
}
