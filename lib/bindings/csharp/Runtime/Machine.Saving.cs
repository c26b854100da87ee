using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;
using Stateling.Interop;

namespace Stateling
{
    public abstract unsafe partial class Machine
    {
        long loadedAfter; // the last callback before the last load

        /// <summary>Whether a save or a checksum can be made now: outside callbacks, and while no
        /// payload that is or holds a reference waits in the machine.</summary>
        public bool CanSave => !IsDisposed && !IsBusy && WaitingType == null;

        bool IsBusy => IsQuiet || Driver.Depth > 0;

        [MaybeNull] internal Type WaitingType => references?.WaitingType;

        /// <summary>Saves the active states, history, clocks, holds, variables, and the events and
        /// transitions that wait, with their payloads. The owner, the inputs and the fields of
        /// state classes are yours to save. Throws unless <see cref="CanSave"/>.</summary>
        public byte[] Save() => Saves.ToArray(TrySave);

        /// <summary>As <see cref="Save"/>, but allocates nothing. Gives false if the buffer is too
        /// small; either way <paramref name="size"/> is the bytes that the save takes.</summary>
        public bool TrySave(Span<byte> buffer, out int size)
        {
            Saves.RequirePossible(Driver, IsBusy, WaitingType, nameof(Save));
            UIntPtr needed;
            int status;
            fixed (byte* bytes = &MemoryMarshal.GetReference(buffer))
                status = Native.sling_save(Begin(), bytes, (UIntPtr)buffer.Length, &needed);
            size = (int)needed;
            return Finish(Saves.Fitted(status), nameof(Save)) == Status.Ok;
        }

        /// <summary>A hash of all that a save would hold, for finding desyncs. Throws unless
        /// <see cref="CanSave"/>.</summary>
        public ulong Checksum()
        {
            Saves.RequirePossible(Driver, IsBusy, WaitingType, nameof(Checksum));
            ulong checksum = Native.sling_checksum(Begin());
            Finish(0);
            return checksum;
        }

        /// <summary>Puts the machine in a saved state. A save that is damaged, or does not fit the
        /// chart whole, is refused and changes nothing. Refused inside a callback.</summary>
        /// <param name="save">The bytes.</param>
        /// <param name="runCallbacks">True runs the exits and enters that lead to the saved states,
        /// as a loaded game or a late joiner needs. A rollback needs none.</param>
        public void Load(ReadOnlySpan<byte> save, bool runCallbacks = false)
        {
            sling_mapping mapping = Saves.Whole(runCallbacks);
            Load(save, &mapping, nameof(Load));
        }

        internal Status Load(ReadOnlySpan<byte> save, sling_mapping* mapping, string method)
        {
            long lastCallback = Driver.CallbacksBegun;
            bool isSilent = (mapping->flags & Constants.MapCallbacks) == 0 && !IsBusy;
            int status;
            fixed (byte* bytes = &Saves.FirstByte(save))
            {
                IntPtr m = Begin();
                if (isSilent)
                    NoteLoad(isAfter: false);
                status = Native.sling_load_mapped(m, bytes, (UIntPtr)save.Length, mapping);
                if (isSilent)
                    NoteLoad(isAfter: true);
            }
            if (Native.sling_is_refusal(status) == 0)
                Loaded(lastCallback);
            return Finish(status, method);
        }

        // The coroutines and tasks from before a load belong to stays that are over.
        internal void Loaded(long lastCallback) => loadedAfter = lastCallback;
    }

    public sealed unsafe partial class Machine<TOwner, TState, TEvent>
    {
        /// <summary>Loads a save from an older chart, and runs the exits and enters that lead to its
        /// states. From a state that is gone, the machine goes to the default child of the nearest
        /// ancestor that is not. Gives <see cref="Status.Partial"/> if anything was dropped. Refused
        /// inside a callback.</summary>
        /// <param name="save">The bytes.</param>
        /// <param name="states">For each state that was renamed, its old name and itself.</param>
        /// <param name="events">Likewise for events.</param>
        /// <param name="variables">The old and the new name of each variable that was renamed.</param>
        public Status LoadOlder(ReadOnlySpan<byte> save,
                                [AllowNull] IReadOnlyDictionary<string, TState> states = null,
                                [AllowNull] IReadOnlyDictionary<string, TEvent> events = null,
                                [AllowNull] IReadOnlyDictionary<string, string> variables = null)
        {
            using (var scratch = new Scratch())
            {
                sling_mapping mapping = Saves.Mapping(scratch, Parts, states, events, variables);
                return Load(save, &mapping, nameof(LoadOlder));
            }
        }
    }
}
