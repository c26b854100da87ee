using System;
using Stateling.Interop;

namespace Stateling
{
    // The names that expressions can use. In a part, each gets the part's prefix.
    public sealed partial class ChartBuilder<TOwner, TState, TEvent>
    {
        /// <summary>Adds a variable that each machine has and saves.</summary>
        /// <param name="name">What expressions and <c>SetFloat</c> call it.</param>
        /// <param name="value">Starting gives it this, unless it was set while the machine was stopped.
        /// </param>
        /// <param name="localTo">A state at each of whose entries it gets that value again.</param>
        public void FloatVariable(VariableId name, float value = 0, TState? localTo = null) =>
            AddVariable(name, Constants.Float, value, localTo);

        /// <summary>As <see cref="FloatVariable"/>, for a whole number.</summary>
        public void IntVariable(VariableId name, int value = 0, TState? localTo = null) =>
            AddVariable(name, Constants.Int32, value, localTo);

        /// <summary>As <see cref="FloatVariable"/>, for a bool.</summary>
        public void BoolVariable(VariableId name, bool value = false, TState? localTo = null) =>
            AddVariable(name, Constants.Bool, value ? 1 : 0, localTo);

        /// <summary>As <see cref="FloatVariable"/>, for a text. It starts without one.</summary>
        public void StringVariable(VariableId name, TState? localTo = null) =>
            AddVariable(name, Constants.Text, 0, localTo);

        /// <summary>Adds a variable for what your game sets in every frame, such as a speed. Setting
        /// it is one write to memory. It begins at 0, and is not saved, traced or reset by a start.
        /// </summary>
        public void FloatInput(VariableId name) => AddInput(name, Constants.Float);

        /// <summary>As <see cref="FloatInput"/>, for a whole number.</summary>
        public void IntInput(VariableId name) => AddInput(name, Constants.Int32);

        /// <summary>As <see cref="FloatInput"/>, for a bool.</summary>
        public void BoolInput(VariableId name) => AddInput(name, Constants.Bool);

        /// <summary>Adds a number that belongs to the chart, and cannot be set.</summary>
        public void Constant(VariableId name, double value) => AddVariable(
            name,
            new sling_variable_def { type = Constants.Double, flags = Constants.Constant, value = value });

        /// <summary>Lets expressions read the payload of an event: a number or a bool as
        /// <c>_event.data</c>, and the fields of a struct as <c>_event.data.Power</c>. Fields of
        /// 64-bit integers are left out. The event and its family can then be sent only with this
        /// type, or with no payload. If it waits in a save, its fields are carried by name.</summary>
        public void Payload<T>(TEvent e) where T : struct
        {
            if (!PackedPayload<T>.IsPlain)
                throw new ArgumentException(
                    $"expressions cannot read a {typeof(T).Name}, which holds a reference; " +
                    "use a lambda");
            uint id = Ids<TEvent>.Of(e);
            Type earlier = Description.PayloadTypes[id];
            if (earlier == typeof(T)) // each copy of a part says it again
                return;
            if (earlier != null)
                throw new InvalidOperationException(
                    $"the payload of {e} is {earlier.Name} already; use another event for " +
                    typeof(T).Name);
            Description.PayloadTypes[id] = typeof(T);
            Scalar[] scalars = PackedPayload<T>.Scalars();
            Scalar[] readable = Array.FindAll(scalars, scalar => scalar.NativeType != Constants.Undefined);
            if (readable.Length == scalars.Length && !Layout.HasHiddenBytes(typeof(T)))
                Description.WhollyDeclared.Add(typeof(T));
            foreach (Scalar scalar in readable)
                AddField(id, scalar.Name, scalar.NativeType, scalar.Offset);
            AddField(id, PackedPayload.LabelField, Constants.Uint32,
                     PackedPayload<T>.Size - PackedPayload.LabelSize);
        }

        /// <summary>Names a guard, for a condition such as <c>canSee()</c> or a file's
        /// <c>cond</c>.</summary>
        public void BindGuard(string name, Condition<TOwner, TState, TEvent> guard) =>
            Bind(name, BindingKind.Guard, Lambdas<TOwner, TState, TEvent>.Named(guard));

        /// <summary>The same, for a guard that needs only the owner.</summary>
        public void BindGuard(string name, Func<TOwner, bool> guard) =>
            BindGuard(name, Lambdas<TOwner, TState, TEvent>.Widen(guard));

        /// <summary>Names an action, for a script such as <c>creak()</c> or a file's
        /// <c>sling:update</c>.</summary>
        public void BindAction(string name, Callback<TOwner, TState, TEvent> action) =>
            Bind(name, BindingKind.Action, Lambdas<TOwner, TState, TEvent>.Named(action));

        /// <summary>The same, for an action that needs only the owner.</summary>
        public void BindAction(string name, Action<TOwner> action) =>
            BindAction(name, Lambdas<TOwner, TState, TEvent>.Widen(action));

        /// <summary>Names a function with arguments, for <c>play('run', 0.2)</c> or a file's custom
        /// element.</summary>
        public void BindFunction(string name, Action<TOwner, Arguments> function) =>
            Bind(name, BindingKind.Function, Lambdas<TOwner, TState, TEvent>.Calling(function));

        /// <summary>The same, for one that gives a number: <c>distance('player') &lt; 3</c>.
        /// </summary>
        public void BindFunction(string name, Func<TOwner, Arguments, double> function) =>
            Bind(name, BindingKind.Function, Lambdas<TOwner, TState, TEvent>.Returning(function));

        /// <summary>The same, for one that gives a bool.</summary>
        public void BindFunction(string name, Func<TOwner, Arguments, bool> function) =>
            Bind(name, BindingKind.Function, Lambdas<TOwner, TState, TEvent>.Testing(function));

        void AddVariable(VariableId name, uint type, double value, TState? localTo) =>
            AddVariable(name, new sling_variable_def
            {
                type = type, value = value, state = Ids<TState>.Of(localTo),
                flags = localTo.HasValue ? Constants.ResetOnEntry : 0
            });

        void AddVariable(VariableId name, sling_variable_def row)
        {
            if (name == default(VariableId))
                throw new ArgumentException(
                    "the VariableId has no name yet; if it is a static field, declare it above " +
                    "the field that builds the chart", nameof(name));
            var variable = new VariableRow
            {
                Name = Description.Parts[part].Prefix + name, Def = row, Part = part,
                Generation = Description.Generation
            };
            Rows.Put(Description.Variables, variable, variable.Generation > 0,
                     other => other.Name == variable.Name && other.Generation < variable.Generation);
        }

        void AddField(uint e, string name, uint type, int offset) => Description.Payloads.Add(new PayloadRow
        {
            Name = name, Def = new sling_payload_def { @event = e, type = type, offset = (UIntPtr)offset }
        });

        void AddInput(VariableId name, uint type)
        {
            AddVariable(name, new sling_variable_def
            {
                type = type, flags = Constants.Field, offset = (UIntPtr)Description.CharacterSize
            });
            Description.CharacterSize += sizeof(int);
        }

        void Bind(string name, BindingKind kind, Hooks<TOwner, TState, TEvent> hooks)
        {
            var binding = new BindingRow
            {
                Name = Description.Parts[part].Prefix + Check.Text(name, nameof(name)),
                Kind = kind,
                Generation = Description.Generation,
                Hooks = Description.Table.Add(hooks, part)
            };
            Rows.Put(Description.Bindings, binding, binding.Generation > 0,
                     other => other.Name == binding.Name && other.Generation < binding.Generation);
        }
    }
}
