using System;
using System.Runtime.InteropServices;

namespace Stateling.Interop
{
    // The runtime counts each native call that a SafeHandle is passed to as a use of it, so a
    // handle that is disposed of inside a callback is released only after the outermost call.
    abstract class NativeHandle : SafeHandle
    {
        protected NativeHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;
    }

    sealed class ChartHandle : NativeHandle
    {
        public ChartHandle() { }

        protected override bool ReleaseHandle()
        {
            Native.sling_chart_free(handle);
            return true;
        }
    }

    // Counts as a use of its chart, so the chart is freed last whatever the order of disposal or
    // finalization. Releasing runs no callbacks, so it is safe on the finalizer's thread.
    sealed class MachineHandle : NativeHandle
    {
        readonly ChartHandle chart;
        GCHandle user;

        public MachineHandle(ChartHandle chart, Machine machine)
        {
            this.chart = chart;
            bool counted = false;
            try
            {
                chart.DangerousAddRef(ref counted);
                // Weak, or an owner that holds its machine could never be collected. It tracks
                // resurrection so that the owner's own finalizer can still use the machine.
                user = GCHandle.Alloc(machine, GCHandleType.WeakTrackResurrection);
                SetHandle(Native.sling_machine_new(chart, GCHandle.ToIntPtr(user)));
            }
            finally
            {
                if (counted && IsInvalid)
                    LetGo();
            }
            if (IsInvalid)
                throw StatelingException.From((int)ErrorCode.Memory, "CreateMachine");
        }

        public static Machine MachineOf(IntPtr user) => (Machine)GCHandle.FromIntPtr(user).Target;

        protected override bool ReleaseHandle()
        {
            int status = Native.sling_machine_free(handle);
            LetGo();
            return status >= 0;
        }

        void LetGo()
        {
            if (user.IsAllocated)
                user.Free();
            chart.DangerousRelease();
        }
    }
}
