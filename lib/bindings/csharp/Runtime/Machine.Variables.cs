using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using Stateling.Interop;

namespace Stateling
{
    public abstract unsafe partial class Machine
    {
        internal readonly byte* Character; // holds the inputs
        internal bool HasWritten; // in this frame. Setting it also keeps the machine alive for the write.
        Slot[] quickSlots; // none once the machine is disposed of

        /// <summary>Sets a variable or an input, on a running or stopped machine. Transitions see
        /// the value at the next event or update. A variable of another type converts it.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void SetFloat(VariableId variable, float value)
        {
            int offset = OffsetOf(variable, Constants.Float);
            if (offset > 0)
                *(float*)(Character + offset) = value;
            else if (offset < 0 && value >= float.NegativeInfinity && MayWriteInPlace) // not NaN
                *(double*)(Block - offset) = value;
            else
                SetInEngine(variable, Constants.Double, value, nameof(SetFloat));
            HasWritten = true;
        }

        /// <summary>As <see cref="SetFloat"/>, for a whole number.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void SetInt(VariableId variable, int value)
        {
            int offset = OffsetOf(variable, Constants.Int32);
            if (offset > 0)
                *(int*)(Character + offset) = value;
            else if (offset < 0 && MayWriteInPlace)
                *(double*)(Block - offset) = value;
            else
                SetInEngine(variable, Constants.Double, value, nameof(SetInt));
            HasWritten = true;
        }

        /// <summary>As <see cref="SetFloat"/>, for a bool.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void SetBool(VariableId variable, bool value)
        {
            int offset = OffsetOf(variable, Constants.Bool);
            if (offset > 0)
                *(bool*)(Character + offset) = value;
            else if (offset < 0 && MayWriteInPlace)
                *(ulong*)(Block - offset) = Plan.FalseBits + (value ? 1u : 0u);
            else
                SetInEngine(variable, Constants.Bool, value ? 1 : 0, nameof(SetBool));
            HasWritten = true;
        }

        /// <summary>As <see cref="SetFloat"/>, for a text. Conditions can compare any text, but one
        /// that the chart does not name reads back as "(unknown text)".</summary>
        public void SetString(VariableId variable, string value)
        {
            fixed (byte* text = Utf8.Terminated(value, nameof(value)))
                SetInEngine(variable, new sling_value { type = Constants.Text, text = (IntPtr)text },
                            nameof(SetString));
        }

        /// <summary>A variable, an input or a constant, as a number.</summary>
        public float GetFloat(VariableId variable)
        {
            int offset = OffsetOf(variable, Constants.Float);
            return offset > 0 ? Alive(*(float*)(Character + offset)) : (float)GetValue(variable).number;
        }

        /// <summary>As <see cref="GetFloat"/>, without the fraction.</summary>
        public int GetInt(VariableId variable)
        {
            int offset = OffsetOf(variable, Constants.Int32);
            return offset > 0
                ? Alive(*(int*)(Character + offset))
                : Arguments.ToInt(GetValue(variable).number);
        }

        /// <summary>Whether a variable would count as true in a condition.</summary>
        public bool GetBool(VariableId variable)
        {
            int offset = OffsetOf(variable, Constants.Bool);
            return Alive(offset > 0 ? Character[offset] != 0 : Arguments.IsTrue(GetValue(variable)));
        }

        /// <summary>A variable's text, or null if it holds none.</summary>
        [return: MaybeNull]
        public string GetString(VariableId variable) => Alive(Compiled.Text(GetValue(variable).text));

        /// <summary>Whether the chart has a variable, an input or a constant of this name.</summary>
        public bool HasVariable(VariableId variable) => Compiled.VariableOf(variable, Frame.Call) != 0;

        /// <summary>Seeds <c>Math.random()</c> in the chart's scripts. A machine begins with its
        /// <see cref="Index"/> as the seed.</summary>
        public void Seed(long seed) => Finish(Native.sling_seed(Begin(), unchecked((ulong)seed)));

        sling_value GetValue(VariableId variable)
        {
            sling_value value;
            _ = Native.sling_get(Pointer, IdOf(variable), &value);
            return Alive(value);
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        void SetInEngine(VariableId variable, uint type, double number, string method) =>
            SetInEngine(variable, new sling_value { type = type, number = number }, method);

        void SetInEngine(VariableId variable, sling_value value, string method)
        {
            uint id = IdOf(variable);
            FinishFor(variable, Native.sling_set(Begin(), id, &value), method);
        }

        // Where a variable of this type can be written in place, as Slot has it.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        int OffsetOf(VariableId variable, uint type)
        {
            Slot[] table = quickSlots;
            int number = variable.Number;
            if ((uint)number >= (uint)table.Length || handle.IsFreed)
                return 0;
            ref Slot slot = ref table[number];
            return slot.Type == type ? slot.Offset : 0;
        }

        uint IdOf(VariableId variable)
        {
            uint id = Compiled.VariableOf(variable, Frame.Call);
            return id != 0 ? id : throw Unknown(variable);
        }

        StatelingException Unknown(VariableId variable) => new StatelingException(
            ErrorCode.UnknownVariable,
            $"the chart has no variable \"{variable}\"; add it with a method such as " +
            $"FloatVariable(), or use one of these: {string.Join(", ", Compiled.VariableNames)}");
    }
}
