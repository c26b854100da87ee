using System;

namespace Stateling.Interop
{
    enum Verb { Send, Raise, SendBuffered, SendDelayed, ChangeState }

    // An event or a change on its way to the library: all of the call but the payload.
    unsafe struct Request
    {
        public Verb Verb;
        public uint Id, Flags, Ticks, Tag;

        public int Submit(Machine machine) => Submit(machine.Handle, null, UIntPtr.Zero);

        public int Submit<T>(Machine machine, T payload) => Parcel<T>.IsPlain
            ? SubmitPlain(machine.Handle, payload)
            : SubmitPlain(machine.Handle, machine.References.Add(payload));

        int SubmitPlain<T>(MachineHandle machine, T payload)
        {
            int size = Parcel<T>.Size;
            byte* parcel = stackalloc byte[size];
            Parcel<T>.Pack(payload, parcel);
            return Submit(machine, parcel, (UIntPtr)size);
        }

        int Submit(MachineHandle machine, byte* parcel, UIntPtr size)
        {
            switch (Verb)
            {
                case Verb.Send:
                    return Native.sling_send_with(machine, Id, parcel, size);
                case Verb.Raise:
                    return Native.sling_raise_with(machine, Id, parcel, size);
                case Verb.SendBuffered:
                    return Native.sling_send_buffered(machine, Id, Ticks, parcel, size);
                case Verb.SendDelayed:
                    return Native.sling_send_delayed(machine, Id, Ticks, Tag, parcel, size);
                default:
                    return Native.sling_change_with(machine, Id, Flags, parcel, size);
            }
        }
    }
}
