using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Stateling.Interop
{
    // Owns something native. Releasing runs no callbacks, so it is safe on the finalizer's thread.
    // Calls take the bare pointer, because passing a SafeHandle costs more than most calls do.
    abstract class NativeHandle : SafeHandle
    {
        readonly List<NativeHandle> used = new List<NativeHandle>();

        public bool IsFreed; // as IsClosed, which Mono is slow to work out

        protected NativeHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        public IntPtr Pointer => handle;

        // Keeps another handle open for as long as this one, whatever the order of disposal or
        // finalization.
        public void Use(NativeHandle other)
        {
            if (used.Contains(other))
                return;
            other.AddRef();
            used.Add(other);
        }

        public void StopUsing(NativeHandle other)
        {
            if (used.Remove(other))
                other.DangerousRelease();
        }

        // Keeps this handle open until the lease is disposed of, whatever other threads do.
        public Lease Borrow()
        {
            AddRef();
            return new Lease(this);
        }

        protected abstract void Free();

        protected sealed override bool ReleaseHandle()
        {
            IsFreed = true;
            Free();
            foreach (NativeHandle other in used)
                other.DangerousRelease();
            used.Clear();
            return true;
        }

        void AddRef()
        {
            bool counted = false;
            DangerousAddRef(ref counted);
        }
    }

    readonly struct Lease : IDisposable
    {
        readonly NativeHandle handle;

        public Lease(NativeHandle handle) => this.handle = handle;

        public IntPtr Pointer => handle.Pointer;

        public void Dispose() => handle.DangerousRelease();
    }

    sealed class ChartHandle : NativeHandle
    {
        public ChartHandle(IntPtr chart) => SetHandle(chart);

        protected override void Free() => Native.sling_chart_free(handle);
    }

    sealed class MemoryHandle : NativeHandle
    {
        public MemoryHandle(long size) => SetHandle(Marshal.AllocHGlobal((IntPtr)size));

        protected override void Free() => Marshal.FreeHGlobal(handle);
    }

    // A handle that one thread at a time may be inside a call on. A second thread does not wait.
    abstract class GuardedHandle : NativeHandle
    {
        public int Holder; // the thread, or 0
        int nested; // its calls besides the outermost

        public bool IsHeldByOther
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get
            {
                int thread = Holder;
                return thread != 0 && thread != ThreadId.Current;
            }
        }

        // For an outermost call.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool TryTake() => Interlocked.CompareExchange(ref Holder, ThreadId.Current, 0) == 0;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Release() => Volatile.Write(ref Holder, 0);

        // For any call.
        public bool TryEnter()
        {
            if (Holder != ThreadId.Current)
                return TryTake();
            nested++;
            return true;
        }

        public void Leave()
        {
            if (nested > 0)
                nested--;
            else
                Release();
        }
    }

    // Mono takes five times as long to give Environment.CurrentManagedThreadId.
    static class ThreadId
    {
        [ThreadStatic] static int id;

        public static int Current
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get
            {
                int known = id;
                return known != 0 ? known : id = Environment.CurrentManagedThreadId;
            }
        }
    }

    // A native machine or crowd. To the library, a character is a block that begins with the index
    // of its Machine and whether that has a listener, and goes on with its inputs. A crowd has a
    // stand-in for each agent too, on which every function for machines works.
    sealed unsafe class DriverHandle : GuardedHandle
    {
        public const int HasListener = sizeof(uint), FirstInput = 2 * sizeof(uint);

        readonly int stride;
        readonly IntPtr memory;
        readonly sling_stand_in* standIns;
        readonly byte* characters;

        public DriverHandle(CompiledChart chart, int capacity, bool isCrowd)
        {
            IsCrowd = isCrowd;
            stride = chart.CharacterSize;
            long standInBytes = isCrowd ? (long)capacity * sizeof(sling_stand_in) : 0;
            using (Lease lease = chart.Handle.Borrow())
            {
                memory = Marshal.AllocHGlobal((IntPtr)(standInBytes + (long)capacity * stride));
                standIns = (sling_stand_in*)memory;
                characters = (byte*)memory + standInBytes;
                for (int i = 0; i < capacity; i++)
                    Reset(i);
                SetHandle(isCrowd
                    ? Native.sling_crowd_new(
                        lease.Pointer, (uint)capacity, characters, (UIntPtr)stride)
                    : Native.sling_machine_new(lease.Pointer, characters));
                if (IsInvalid)
                {
                    Marshal.FreeHGlobal(memory);
                    throw StatelingException.From(
                        (int)ErrorCode.Memory, isCrowd ? "CreateCrowd" : "CreateMachine");
                }
                Use(chart.Handle);
            }
        }

        public bool IsCrowd { get; }

        public static uint IndexOf(IntPtr character) => *(uint*)character;

        public byte* Character(int index) => characters + (long)index * stride;

        public IntPtr Machine(int index) =>
            IsCrowd ? Native.sling_crowd_machine(handle, (uint)index, standIns + index) : handle;

        // Leaves nothing of an agent for the next one with its index.
        public void EraseAgent(int index)
        {
            _ = Native.sling_machine_free(Machine(index));
            Reset(index);
        }

        protected override void Free()
        {
            if (IsCrowd)
                Native.sling_crowd_free(handle);
            else
                _ = Native.sling_machine_free(handle);
            Marshal.FreeHGlobal(memory);
        }

        void Reset(int index)
        {
            new Span<byte>(Character(index), stride).Clear();
            *(int*)Character(index) = index;
        }
    }
}
