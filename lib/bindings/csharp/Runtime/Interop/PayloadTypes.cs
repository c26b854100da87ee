using System;
using System.Collections.Generic;

namespace Stateling.Interop
{
    // Expressions read a payload by its offsets, and would misread any type but the declared one.
    sealed class PayloadTypes
    {
        readonly Type[] types;     // by event: its own, its family's, or null
        readonly bool[] hasFields; // without a type, these are fields that only a file names
        readonly string[] names;
        readonly ICollection<Type> carried;

        // `declared` is by event, and has null for an event without a type of its own.
        public PayloadTypes(IntPtr chart, Type[] declared, ICollection<Type> carried, string[] names)
        {
            this.carried = carried;
            this.names = names;
            types = new Type[declared.Length];
            hasFields = new bool[declared.Length];
            for (uint id = 1; id < declared.Length; id++)
            {
                hasFields[id] = Native.sling_payload_size(chart, id) != UIntPtr.Zero;
                uint head = id;
                while (head != 0 && (head >= declared.Length || declared[head] == null))
                    head = Native.sling_event_family(chart, head);
                types[id] = declared[head];
            }
        }

        // Whether the library knows all fields of an event's payload, and so carries them by name
        // from a save of an older chart.
        public bool IsCarried(uint id, Type type) =>
            id < types.Length && types[id] == type && carried.Contains(type);

        public void Require<T>(uint id)
        {
            if (types[id] == null ? hasFields[id] && PackedPayload<T>.IsPlain : types[id] != typeof(T))
                throw Mismatch(id, typeof(T));
        }

        ArgumentException Mismatch(uint id, Type payload) => new ArgumentException(
            types[id] != null
                ? $"expressions read the payload of {names[id - 1]} as {types[id].Name}, " +
                  $"not {payload.Name}; send that type"
                : "the file reads _event.data, so it must know the payload's type; " +
                  $"add Payload<{payload.Name}>({names[id - 1]}) to the builder",
            nameof(payload));
    }
}
