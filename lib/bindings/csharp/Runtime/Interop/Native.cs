using System;
using System.Runtime.InteropServices;

namespace Stateling.Interop
{
    // The C functions that the binding calls. The headers in include/stateling describe them.
    static unsafe class Native
    {
#if (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal"; // These platforms link it into the player.
#else
        const string Library = "stateling";
#endif
        const CallingConvention Cdecl = CallingConvention.Cdecl;

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr sling_status_message(int status);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr sling_trace_format(
            sling_trace* record, byte* text, UIntPtr capacity);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr sling_builder_new(sling_options* options);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void sling_builder_free(IntPtr b);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_add_states(
            IntPtr b, sling_state_def* rows, UIntPtr count, UIntPtr rowSize);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_add_transitions(
            IntPtr b, sling_transition_def* rows, UIntPtr count, UIntPtr rowSize);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_add_events(
            IntPtr b, sling_event_def* rows, UIntPtr count, UIntPtr rowSize);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_set_initial(IntPtr b, uint* states, UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ChartHandle sling_build(IntPtr b);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr sling_builder_error(IntPtr b);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_builder_status(IntPtr b);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void sling_chart_free(IntPtr chart);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr sling_machine_new(ChartHandle chart, IntPtr user);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_machine_free(IntPtr m);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_start(MachineHandle m);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_stop(MachineHandle m);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_send_with(
            MachineHandle m, uint id, byte* payload, UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_raise_with(
            MachineHandle m, uint id, byte* payload, UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_change_with(
            MachineHandle m, uint target, uint flags, byte* payload, UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_update(MachineHandle m, uint phase, float dt);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_is_in(MachineHandle m, uint state);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint sling_current(MachineHandle m);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint sling_current_in(MachineHandle m, uint state);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint sling_previous(MachineHandle m);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint sling_finished(MachineHandle m);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr sling_active_states(
            MachineHandle m, uint* states, UIntPtr capacity);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_advance(MachineHandle m, uint ticks);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_tick(MachineHandle m, float seconds);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ulong sling_time_in(MachineHandle m, uint state);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_send_buffered(
            MachineHandle m, uint id, uint lifetime, byte* payload, UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_send_delayed(
            MachineHandle m, uint id, uint delay, uint tag, byte* payload, UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_cancel(MachineHandle m, uint id, uint tag);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr sling_kept_payloads(
            MachineHandle m, IntPtr* payloads, uint* sizes, UIntPtr capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_ready(MachineHandle m, uint state);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_cancel_hold(MachineHandle m, uint state);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_is_held(MachineHandle m, uint state);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_cancel_waiting(MachineHandle m);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_save(
            MachineHandle m, byte* buffer, UIntPtr capacity, UIntPtr* size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_load(MachineHandle m, byte* buffer, UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_load_mapped(
            MachineHandle m, byte* buffer, UIntPtr size, sling_mapping* mapping);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ulong sling_checksum(MachineHandle m);
    }
}
