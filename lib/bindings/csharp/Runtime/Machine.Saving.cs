using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Stateling.Interop;

namespace Stateling
{
    public abstract unsafe partial class Machine
    {
        /// <summary>Whether a save or a checksum can be made now: outside callbacks, and while no
        /// payload that is or holds a reference waits in the machine.</summary>
        public bool CanSave => !IsDisposed && depth == 0 && References.WaitingType == null;

        /// <summary>Saves the active states, history, clocks, holds, and the events and transitions
        /// that wait, with their payloads. The owner and the fields of state classes are yours to
        /// save. Throws unless <see cref="CanSave"/>.</summary>
        public byte[] Save()
        {
            TrySave(default(Span<byte>), out int size);
            var save = new byte[size];
            TrySave(save, out size);
            return save;
        }

        /// <summary>As <see cref="Save"/>, but allocates nothing. Gives false if the buffer is too
        /// small; either way <paramref name="size"/> is the bytes that the save takes.</summary>
        public bool TrySave(Span<byte> buffer, out int size)
        {
            RequireCanSave(nameof(Save));
            UIntPtr needed;
            int status;
            fixed (byte* bytes = &MemoryMarshal.GetReference(buffer))
                status = Native.sling_save(Handle, bytes, (UIntPtr)buffer.Length, &needed);
            size = (int)needed;
            return status != Constants.ErrorBuffer && Finish(status, nameof(Save)) == Status.Ok;
        }

        /// <summary>A hash of all that a save would hold, for finding desyncs. Throws unless
        /// <see cref="CanSave"/>.</summary>
        public ulong Checksum()
        {
            RequireCanSave(nameof(Checksum));
            return Native.sling_checksum(Handle);
        }

        /// <summary>Puts the machine in a saved state, and runs no callbacks. A save that is
        /// damaged, or does not fit the chart whole, is refused and changes nothing. Refused inside
        /// a callback.</summary>
        public void Load(ReadOnlySpan<byte> save)
        {
            fixed (byte* bytes = &FirstByte(save))
                Finish(Native.sling_load(Handle, bytes, (UIntPtr)save.Length));
        }

        // An empty span has no address, and is a cut save all the same.
        internal static ref byte FirstByte(ReadOnlySpan<byte> save) =>
            ref MemoryMarshal.GetReference(save.IsEmpty ? (ReadOnlySpan<byte>)new byte[1] : save);

        // Comes before a byte is written: a ticket that left its machine in a save could one day
        // be redeemed for another object.
        void RequireCanSave(string method)
        {
            if (depth > 0)
                throw StatelingException.From((int)ErrorCode.Busy, method);
            if (References.WaitingType != null)
                throw new InvalidOperationException(
                    $"{method}: a {References.WaitingType} waits as a payload, and references " +
                    "cannot be saved; send an id in its place, or wait until CanSave");
        }
    }

    public sealed unsafe partial class Machine<TOwner, TState, TEvent>
    {
        /// <summary>Loads a save from an older chart. From a state that is gone, the machine goes
        /// to the default child of the nearest ancestor that is not, and states that the save did
        /// not have active run their enters. Gives <see cref="Status.Partial"/> if anything was
        /// dropped. Refused inside a callback.</summary>
        /// <param name="save">The bytes.</param>
        /// <param name="states">For each state that was renamed, its old name and itself.</param>
        /// <param name="events">Likewise for events.</param>
        public Status LoadOlder(ReadOnlySpan<byte> save,
                                IReadOnlyDictionary<string, TState> states = null,
                                IReadOnlyDictionary<string, TEvent> events = null)
        {
            using (var scratch = new Scratch())
            {
                var renames = new List<sling_rename>();
                AddRenames(renames, states, Constants.RenameState, scratch);
                AddRenames(renames, events, Constants.RenameEvent, scratch);
                fixed (sling_rename* rows = renames.ToArray())
                fixed (byte* bytes = &FirstByte(save))
                {
                    var mapping = new sling_mapping
                    {
                        size = (UIntPtr)sizeof(sling_mapping),
                        renames = (IntPtr)rows,
                        rename_count = (UIntPtr)renames.Count,
                        rename_size = (UIntPtr)sizeof(sling_rename),
                        flags = Constants.MapCallbacks
                    };
                    return Finish(
                        Native.sling_load_mapped(Handle, bytes, (UIntPtr)save.Length, &mapping));
                }
            }
        }

        static void AddRenames<T>(List<sling_rename> rows, IReadOnlyDictionary<string, T> renames,
                                  uint kind, Scratch scratch) where T : struct
        {
            if (renames == null)
                return;
            foreach (KeyValuePair<string, T> rename in renames)
                rows.Add(new sling_rename
                {
                    old_name = scratch.Text(Check.Name(rename.Key)),
                    new_id = Ids<T>.Of(rename.Value),
                    kind = kind
                });
        }
    }
}
