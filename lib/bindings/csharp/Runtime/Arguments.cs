using System;
using System.Diagnostics.CodeAnalysis;
using Stateling.Interop;

namespace Stateling
{
    /// <summary>The arguments of a bound function, counted from 0. One that the caller left out is
    /// <c>undefined</c>. Once the function has returned, reading them throws
    /// <see cref="InvalidOperationException"/>.</summary>
    public readonly unsafe struct Arguments
    {
        internal readonly Machine Machine;
        readonly long number;
        readonly HostCall* call;

        internal Arguments(Machine machine, HostCall* call)
        {
            Machine = machine;
            this.call = call;
            number = machine.Frame.Number;
        }

        /// <summary>How many there are.</summary>
        public int Count => Machine != null && Machine.Frame.Number == number
            ? (int)call->Count
            : throw new InvalidOperationException(
                "Arguments can be read only inside their own function; copy what you need");

        /// <summary>An argument as a number: true is 1, and <c>undefined</c> is NaN.</summary>
        public float GetFloat(int index) => (float)this[index].number;

        /// <summary>An argument as a number, without its fraction.</summary>
        public int GetInt(int index) => ToInt(this[index].number);

        /// <summary>Whether an argument would count as true in a condition.</summary>
        public bool GetBool(int index) => IsTrue(this[index]);

        /// <summary>An argument's text, or null if it is not one.</summary>
        [return: MaybeNull]
        public string GetString(int index)
        {
            IntPtr text = this[index].text;
            return Machine.Compiled.Text(text);
        }

        internal string Name => Machine.Compiled.Text(call->Name) ?? "";

        internal sling_value this[int index] => (uint)index < Count
            ? call->Arguments[index]
            : new sling_value { type = Constants.Undefined, number = double.NaN };

        internal static bool IsTrue(sling_value value) =>
            value.type == Constants.Text ? *(byte*)value.text != 0 : Math.Abs(value.number) > 0;

        // As the library stores a number in an integer. A plain cast differs between runtimes.
        internal static int ToInt(double number) =>
            double.IsNaN(number) ? 0 : (int)Math.Max(int.MinValue, Math.Min(int.MaxValue, number));
    }
}
