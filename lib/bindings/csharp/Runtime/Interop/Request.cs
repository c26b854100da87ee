using System;

namespace Stateling.Interop
{
    enum Verb { Send, Raise, SendBuffered, SendDelayed, ChangeState, Post }

    // An event or a change on its way to the library: all of the call but the payload.
    unsafe struct Request
    {
        public Verb Verb;
        public uint Id, Flags, Ticks, Tag;

        public static Request Change(uint target, bool exit, bool reenter, bool force) => new Request
        {
            Verb = Verb.ChangeState,
            Id = target,
            Flags = (exit ? 0 : Constants.SkipExit) | (reenter ? Constants.Reenter : 0) |
                    (force ? Constants.Force : 0)
        };

        public int Submit(Machine machine) => Submit(machine, machine.Begin(), null, UIntPtr.Zero);

        public int Submit<T>(Machine machine, T payload)
        {
            if (Verb != Verb.ChangeState)
                machine.Compiled.PayloadTypes.Require<T>(Id);
            bool isPlain = PackedPayload<T>.IsPlain;
            IntPtr m = machine.Begin();
            return isPlain
                ? SubmitPlain(machine, m, payload)
                : SubmitPlain(machine, m, machine.Keep(payload));
        }

        int SubmitPlain<T>(Machine machine, IntPtr m, T payload)
        {
            int size = PackedPayload<T>.Size;
            byte* packed = stackalloc byte[size];
            PackedPayload<T>.Pack(payload, packed);
            return Submit(machine, m, packed, (UIntPtr)size);
        }

        int Submit(Machine machine, IntPtr m, byte* packed, UIntPtr size)
        {
            if (Verb != Verb.ChangeState)
                return machine.UnlessLate(SubmitEvent(machine, m, packed, size));
            // A base class and its subclass may both ask, as a parent and its child do.
            int status = Native.sling_change_with(m, Id, Flags, packed, size);
            return status == Constants.ErrorChangeQueued ? (int)Status.Ignored : status;
        }

        int SubmitEvent(Machine machine, IntPtr m, byte* packed, UIntPtr size)
        {
            switch (Verb)
            {
                case Verb.Raise:
                    return Native.sling_raise_with(m, Id, packed, size);
                case Verb.SendBuffered:
                    return Native.sling_send_buffered(m, Id, Ticks, packed, size);
                case Verb.SendDelayed:
                    return Native.sling_send_delayed(m, Id, Ticks, Tag, packed, size);
                case Verb.Post:
                    return Native.sling_crowd_post(
                        machine.Driver.Handle.Pointer, (uint)machine.Index, Id, packed, size);
                default:
                    return Native.sling_send_with(m, Id, packed, size);
            }
        }
    }
}
