using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Stateling.Interop;

namespace Stateling
{
    /// <summary>Many machines on one chart, with one clock: the part that needs no type arguments.
    /// One thread at a time may use it and its machines.</summary>
    /// <remarks>Errors and exceptions are as for a <see cref="Machine"/>. One machine's exception
    /// does not stop the others.</remarks>
    public abstract unsafe class Crowd : IDisposable
    {
        internal readonly CompiledChart Compiled;
        internal readonly Driver Driver;

        internal Crowd(CompiledChart chart, Driver driver)
        {
            Compiled = chart;
            Driver = driver;
        }

        /// <summary>The most machines that the crowd can have at once.</summary>
        public int Capacity => Driver.Machines.Length;

        /// <summary>How many machines it has, running or not.</summary>
        public int Count => Driver.Count;

        /// <summary>Whether <see cref="Dispose"/> has been called.</summary>
        public bool IsDisposed => Driver.IsDisposed;

        /// <summary>As <see cref="Machine.CanSave"/>, for all machines.</summary>
        public bool CanSave => !IsDisposed && Driver.Depth == 0 && WaitingType == null;

        internal IntPtr Pointer
        {
            get
            {
                RequireOpen();
                return Driver.Handle.Pointer;
            }
        }

        bool IsClosed => IsDisposed || Driver.Handle.IsFreed;

        [MaybeNull]
        Type WaitingType => Driver.AnyNeedsAfterCall
            ? Array.Find(Driver.Machines, machine => machine?.WaitingType != null)?.WaitingType
            : null;

        /// <summary>As <see cref="Machine.Tick"/>, for every running machine.</summary>
        public Status Tick(float seconds) => Finish(Native.sling_crowd_tick(Begin(), seconds));

        /// <summary>As <see cref="Machine.Update"/>, for every running machine.</summary>
        public Status Update(Phase phase, float deltaTime) =>
            Finish(Native.sling_crowd_update(Begin(), unchecked((uint)phase), deltaTime));

        /// <summary>As <see cref="Machine.AdvanceTicks"/>, for every running machine.</summary>
        public Status AdvanceTicks(int ticks)
        {
            uint count = Check.Range(ticks, 0, int.MaxValue, nameof(ticks));
            return Finish(Native.sling_crowd_advance(Begin(), count));
        }

        /// <summary>As <see cref="Machine.Save"/>, for all machines, by their indices.</summary>
        public byte[] Save() => Saves.ToArray(TrySave);

        /// <summary>As <see cref="Machine.TrySave"/>, for all machines.</summary>
        public bool TrySave(Span<byte> buffer, out int size)
        {
            Saves.RequirePossible(Driver, Driver.Depth > 0, WaitingType, nameof(Save));
            UIntPtr needed;
            int status;
            fixed (byte* bytes = &MemoryMarshal.GetReference(buffer))
                status = Native.sling_crowd_save(Begin(), bytes, (UIntPtr)buffer.Length, &needed);
            size = (int)needed;
            return Finish(Saves.Fitted(status), nameof(Save)) == Status.Ok;
        }

        /// <summary>As <see cref="Machine.Checksum"/>, for all machines.</summary>
        public ulong Checksum()
        {
            Saves.RequirePossible(Driver, Driver.Depth > 0, WaitingType, nameof(Checksum));
            ulong checksum = Native.sling_crowd_checksum(Begin());
            Finish(0);
            return checksum;
        }

        /// <summary>As a machine's <c>Load</c>, for all machines. First create a machine at each index
        /// that had one. Gives <see cref="Status.Partial"/> if the save has a running machine where
        /// the crowd has none; that one is dropped.</summary>
        public Status Load(ReadOnlySpan<byte> save, bool runCallbacks = false)
        {
            sling_mapping mapping = Saves.Whole(runCallbacks);
            return Load(save, &mapping, nameof(Load));
        }

        /// <summary>Disposes of the crowd and all its machines, and runs no exits. Safe inside any
        /// callback. It may be called again.</summary>
        [SuppressMessage("Usage", "CA1816", Justification = "Only the handle has a finalizer.")]
        public void Dispose()
        {
            if (!IsDisposed)
                Driver.Close();
        }

        internal void RequireOpen()
        {
            if (IsClosed)
                Check.ThrowDisposed(nameof(Crowd));
            Driver.RequireThread();
        }

        internal IntPtr Begin()
        {
            Driver.Enter();
            if (IsClosed)
            {
                Driver.Leave();
                Check.ThrowDisposed(nameof(Crowd));
            }
            Driver.SetCurrent(Driver);
            return Driver.Handle.Pointer;
        }

        internal Status Finish(int status, [CallerMemberName] string method = "")
        {
            string cause = status < 0 ? Driver.TakeCause(status) : "";
            Driver.ScheduleAll();
            Driver.SetCurrent(null);
            Driver.Leave();
            if (status < 0 && !IsDisposed)
                throw StatelingException.From(status, method, cause);
            return IsDisposed ? Status.Gone : (Status)status;
        }

        internal Status Load(ReadOnlySpan<byte> save, sling_mapping* mapping, string method)
        {
            long lastCallback = Driver.CallbacksBegun;
            bool isSilent = (mapping->flags & Constants.MapCallbacks) == 0 && Driver.Depth == 0;
            int status;
            fixed (byte* bytes = &Saves.FirstByte(save))
            {
                IntPtr crowd = Begin();
                if (isSilent)
                    NoteLoad(isAfter: false);
                status = Native.sling_crowd_load_mapped(crowd, bytes, (UIntPtr)save.Length, mapping);
                if (isSilent)
                    NoteLoad(isAfter: true);
            }
            return Finish(Loaded(status, lastCallback), method);
        }

        void NoteLoad(bool isAfter)
        {
            foreach (Machine machine in Driver.Machines)
                machine?.NoteLoad(isAfter);
        }

        int Loaded(int status, long lastCallback)
        {
            if (Native.sling_is_refusal(status) != 0)
                return status;
            for (int index = 0; index < Capacity; index++)
            {
                Machine machine = Driver.Machines[index];
                if (machine != null)
                {
                    machine.Loaded(lastCallback);
                    continue;
                }
                if (status >= 0 && Native.sling_is_in(Driver.Handle.Machine(index), 0) != 0)
                    status = (int)Status.Partial;
                Driver.Handle.EraseAgent(index);
            }
            return status;
        }
    }
}
