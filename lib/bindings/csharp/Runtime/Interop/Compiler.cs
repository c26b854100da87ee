using System;
using System.Collections.Generic;

namespace Stateling.Interop
{
    // Turns a description into native rows and a table of hooks, for one build.
    sealed unsafe class Compiler<TOwner, TState, TEvent> : IDisposable
        where TOwner : class where TState : struct where TEvent : struct
    {
        readonly Description<TOwner, TState, TEvent> description;
        readonly sling_options options;
        readonly NativeBuilder builder;
        readonly Scratch scratch = new Scratch();
        readonly Parts parts;
        readonly HookTable<TOwner, TState, TEvent> table;

        // A chart of the file alone, which shows the rows that the file has brought; or zero.
        ChartHandle file = new ChartHandle(IntPtr.Zero);

        public Compiler(Description<TOwner, TState, TEvent> description, sling_options options)
        {
            this.description = description;
            this.options = options;
            parts = new Parts(description.Parts.ToArray(), Ids<TState>.Count);
            table = description.Table.Copy();
            builder = new NativeBuilder(&options);
        }

        public string[] Warnings { get; private set; } = Array.Empty<string>();

        public Hooks<TOwner, TState, TEvent>[] Hooks => table.Hooks.ToArray();

        public CompiledChart Compile()
        {
            if (description.Loader != null)
                Load(description.Loader);
            description.States.ForEach(state => Declare(state.Row));
            for (int part = 1; part < parts.Count; part++)
                parts[part].Parent = Find(parts[part].Parent, "Part", parts[part].Outer, 0);

            description.States.ForEach(state => AddState(state.Row));
            for (int generation = 0; generation <= description.Generation; generation++)
                AddTransitions(generation);
            for (uint id = 1; id <= Ids<TEvent>.Count; id++)
                AddEvent(id, description.Families[id - 1]);
            description.Variables.ForEach(AddVariable);
            description.Bindings.ForEach(AddFunction);
            if (file.IsInvalid) // otherwise the loader has added them
                description.Payloads.ForEach(AddPayload);
            if (description.Initial.Length > 0)
                builder.StartIn(Find(description.Initial, "StartIn", 0, 0));

            ChartHandle chart = builder.Build();
            return new CompiledChart(
                chart, options, parts, table.Parts.ToArray(),
                description.CharacterSize,
                new PayloadTypes(
                    chart.Pointer, description.PayloadTypes,
                    new List<Type>(file.IsInvalid ? description.WhollyDeclared : new HashSet<Type>()),
                    Names<TEvent>()));
        }

        public void Dispose()
        {
            file.Dispose();
            builder.Dispose();
            scratch.Dispose();
        }

        static IntPtr IfSet(Delegate callback, IntPtr function) =>
            callback == null ? IntPtr.Zero : function;

        static bool HasNoTrigger(sling_transition_def row) =>
            row.on == 0 && row.guard == IntPtr.Zero && row.when == IntPtr.Zero &&
            (row.flags & Constants.AnyEvent) == 0;

        static uint First(uint[] ids) => ids.Length > 0 ? ids[0] : 0;

        static string[] Names<T>() where T : struct
        {
            var names = new string[Ids<T>.Count];
            for (uint i = 0; i < names.Length; i++)
                names[i] = Ids<T>.Name(i + 1);
            return names;
        }

        static StatelingException ChartError(string message) =>
            new StatelingException(ErrorCode.Chart, message);

        void Load(ILoader loader)
        {
            sling_options copy = options;
            Warnings =
                loader.Load(builder.Pointer, &copy, description, Names<TState>(), Names<TEvent>());
            file = builder.Build();
            for (uint id = 1; id <= Ids<TState>.Count; id++)
                if (IsInFile(id))
                    parts.Add(0, id);
        }

        bool IsInFile(uint state) => Native.sling_state_name(file.Pointer, state) != IntPtr.Zero;

        void Declare(StateRow<TOwner, TState, TEvent> state)
        {
            string where = "state " + parts[state.Part].Prefix + state.Id;
            if (state.Part == 0 && IsInFile(state.Def.id))
                throw ChartError($"{where}: the file has it already; remove State({state.Id}), and " +
                              "give the file its code with BindAction()");
            if (parts.Has(state.Part, state.Def.id))
                throw ChartError($"{where}: it is added twice; call State({state.Id}) once and keep " +
                              "what it returns, or use Part() for a second copy");
            parts.Add(state.Part, state.Def.id);
        }

        // The library checks this too, but could name the state only by an id the user never sees.
        uint Find(uint member, string where, int part, uint near)
        {
            uint id = parts.Find(member, part, near);
            if (id != 0)
                return id;
            TState state = Ids<TState>.Member(member);
            throw ChartError(parts.Next(member, 0) < parts.Count
                ? $"{where}: several parts have a state {state}; name the parent of one of them"
                : $"{where}: the chart has no state {state}; add it with State({state})");
        }

        uint[] Find(uint[] members, string where, int part, uint near) =>
            Array.ConvertAll(members, member => Find(member, where, part, near));

        // In a part, the top and "any state" are the part's parent.
        uint FindOwner(uint member, string where, int part) =>
            member == 0 ? parts[part].Parent : Find(member, where, part, 0);

        IntPtr Prefix(int part) => part == 0 ? IntPtr.Zero : scratch.Text(parts[part].Prefix);

        void AddState(StateRow<TOwner, TState, TEvent> state)
        {
            string name = parts[state.Part].Prefix + state.Id;
            sling_state_def row = state.Def;
            row.id = parts.Id(state.Part, row.id);
            row.name = scratch.Text(name);
            row.name_prefix = Prefix(state.Part);
            row.parent = FindOwner(row.parent, "state " + name, state.Part);
            uint[] initial = Find(state.Initial, "state " + name, state.Part, row.id);
            row.initial = First(initial);
            row.also_initial = scratch.Rest(initial);
            row.hold_expr = Time(state.Hold, state.Part, out row.hold);
            row.tags = Tags(state.Tags);
            row.enter_script = scratch.Text(state.EnterScript);
            row.exit_script = scratch.Text(state.ExitScript);
            row.data = (IntPtr)table.Add(state.Hooks, state.Part);
            row.enter = IfSet(state.Hooks.Enter, Callbacks.Enter);
            row.exit = IfSet(state.Hooks.Exit, Callbacks.Exit);
            row.on_event = IfSet(state.Hooks.Handler, Callbacks.Event);
            for (int phase = 0; phase < Constants.MaxPhases; phase++)
            {
                Delegate update = state.Hooks.Updates[phase].Full;
                ((IntPtr*)&row.update)[phase] = IfSet(update, Callbacks.Update);
                ((IntPtr*)&row.batch)[phase] = IfSet(update, Callbacks.Batch);
            }
            builder.Add(row);
        }

        IntPtr Tags(KeyValuePair<string, string>[] pairs)
        {
            if (pairs.Length == 0)
                return IntPtr.Zero;
            var tags = (sling_tag*)scratch.Zeros((pairs.Length + 1) * sizeof(sling_tag));
            for (int i = 0; i < pairs.Length; i++)
                tags[i] = new sling_tag
                {
                    name = scratch.Text(pairs[i].Key), value = scratch.Text(pairs[i].Value)
                };
            return (IntPtr)tags;
        }

        void AddTransitions(int generation) => builder.Add(
            description.Transitions.FindAll(transition => transition.Row.Generation == generation)
                .ConvertAll(transition => RowOf(transition.Row)).ToArray(),
            overrides: generation > 0);

        sling_transition_def RowOf(TransitionRow<TOwner, TState, TEvent> transition)
        {
            string where = "transition " + transition;
            sling_transition_def row = transition.Def;
            row.from = FindOwner(row.from, where, transition.Part);
            uint[] targets = Find(transition.Targets, where, transition.Part, row.from);
            row.to = First(targets);
            row.also_to = scratch.Rest(targets);
            row.name_prefix = Prefix(transition.Part);
            row.after_expr = Time(transition.After, transition.Part, out row.after);
            row.until_expr = Time(transition.Until, transition.Part, out row.until);
            row.when = scratch.Text(transition.Condition);
            row.script = scratch.Text(transition.Script);
            row.data = (IntPtr)table.Add(transition.Hooks, transition.Part);
            row.guard = IfSet(transition.Hooks.Guard.Full, Callbacks.Guard);
            row.action = IfSet(transition.Hooks.Action, Callbacks.Action);
            row.guard_name = scratch.Text(transition.GuardName);
            row.action_name = scratch.Text(transition.ActionName);
            if (transition.After.Seconds == 0 && HasNoTrigger(row))
                row.flags |= Constants.Always; // to the library, 0 ticks means no timer
            return row;
        }

        // Gives an expression in milliseconds, or else sets the ticks.
        IntPtr Time(Duration<TOwner> duration, int part, out uint ticks)
        {
            ticks = Check.Ticks(duration.Seconds ?? 0, (int)options.ticks_per_second);
            if (duration.Function != null)
            {
                string name = $"computedTime{table.Hooks.Count}";
                IntPtr data = (IntPtr)table.Add(Lambdas<TOwner, TState, TEvent>.Returning(
                    (owner, _) => 1000 * duration.Function(owner)), part);
                AddFunction(name, data, 0);
                return scratch.Text(name + "()");
            }
            return scratch.Text(duration.Expression == null ? null : $"({duration.Expression}) * 1000");
        }

        void AddEvent(uint id, uint family)
        {
            var row = new sling_event_def
            {
                id = id, name = Native.sling_event_name(file.Pointer, id), family = family
            };
            if (row.name == IntPtr.Zero)
            {
                row.name = scratch.Text(Ids<TEvent>.Name(id));
                builder.Add(row);
            }
            else if (family != 0)
                builder.Replace(row);
        }

        void AddVariable(VariableRow variable)
        {
            variable.Def.name = scratch.Text(variable.Name);
            bool isInFile = Native.sling_find_variable(file.Pointer, (byte*)variable.Def.name) != 0;
            string where = "variable " + variable.Name;
            if (variable.Def.state != 0 && isInFile)
                throw ChartError($"{where}: the file uses it, so declare it there, with sling:local");
            if (variable.Def.state != 0)
                variable.Def.state = Find(variable.Def.state, where, variable.Part, 0);
            if (!isInFile)
                builder.Add(variable.Def);
        }

        void AddPayload(PayloadRow field)
        {
            field.Def.name = scratch.Text(field.Name.Length > 0 ? field.Name : null);
            builder.Add(field.Def);
        }

        void AddFunction(BindingRow binding)
        {
            if (file.IsInvalid || IsOnlyOurs(binding.Name))
                AddFunction(binding.Name, (IntPtr)binding.Hooks,
                            binding.Kind == BindingKind.Guard ? Constants.BareCall : 0);
        }

        void AddFunction(string name, IntPtr data, uint flags) => builder.Add(new sling_function_def
        {
            name = scratch.Text(name), function = Callbacks.Function, data = data, flags = flags
        });

        // A file may have taken the name, and may use names that expressions cannot.
        bool IsOnlyOurs(string name)
        {
            sling_function_def row;
            var size = (UIntPtr)sizeof(sling_function_def);
            for (uint i = 0; Native.sling_chart_function(file.Pointer, (UIntPtr)i, &row, size) == 0; i++)
                if (Utf8.Read(row.name) == name)
                    return false;
            return !name.Contains('-') &&
                   Native.sling_find_variable(file.Pointer, (byte*)scratch.Text(name)) == 0;
        }
    }
}
