using System;
using System.Runtime.InteropServices;

namespace Stateling.Interop
{
    // The C functions that the binding calls. The headers in include/stateling describe them.
    static unsafe class Native
    {
        // These players have the library linked in. The Unity package defines STATELING_C_SOURCE,
        // as it has the library's source for IL2CPP to compile.
#if !UNITY_EDITOR && (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL || UNITY_SWITCH || (ENABLE_IL2CPP && STATELING_C_SOURCE))
        public const bool IsLinkedIn = true;
#else
        public const bool IsLinkedIn = false;
#endif
        const string Library = IsLinkedIn ? "__Internal" : "stateling";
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
        public static extern int sling_override_transitions(
            IntPtr b, sling_transition_def* rows, UIntPtr count, UIntPtr rowSize);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_add_events(
            IntPtr b, sling_event_def* rows, UIntPtr count, UIntPtr rowSize);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_replace_events(
            IntPtr b, sling_event_def* rows, UIntPtr count, UIntPtr rowSize);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_add_variables(
            IntPtr b, sling_variable_def* rows, UIntPtr count, UIntPtr rowSize);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_add_functions(
            IntPtr b, sling_function_def* rows, UIntPtr count, UIntPtr rowSize);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_add_payloads(
            IntPtr b, sling_payload_def* rows, UIntPtr count, UIntPtr rowSize);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_set_initial(IntPtr b, uint* states, UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr sling_build(IntPtr b);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr sling_builder_error(IntPtr b);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_builder_status(IntPtr b);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void sling_chart_free(IntPtr chart);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ulong sling_chart_hash(IntPtr chart);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr sling_state_name(IntPtr chart, uint state);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr sling_event_name(IntPtr chart, uint id);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint sling_find_state(IntPtr chart, byte* name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint sling_match_event(IntPtr chart, byte* name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint sling_event_family(IntPtr chart, uint id);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr sling_payload_size(IntPtr chart, uint id);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint sling_state_parent(IntPtr chart, uint state);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr sling_chart_states(
            IntPtr chart, uint* states, UIntPtr capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr sling_chart_events(
            IntPtr chart, uint* events, UIntPtr capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_chart_state(
            IntPtr chart, uint state, sling_state_def* row, UIntPtr rowSize);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_chart_transition(
            IntPtr chart, UIntPtr number, sling_transition_def* row, UIntPtr rowSize);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint sling_find_variable(IntPtr chart, byte* name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr sling_chart_variables(
            IntPtr chart, uint* variables, UIntPtr capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_chart_variable(
            IntPtr chart, uint variable, sling_variable_def* row, UIntPtr rowSize);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_chart_function(
            IntPtr chart, UIntPtr number, sling_function_def* row, UIntPtr rowSize);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_check(
            IntPtr chart, uint* changes, UIntPtr count, IntPtr report, IntPtr context);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr sling_finding_format(
            sling_finding* finding, byte* text, UIntPtr capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_draw(
            IntPtr chart, IntPtr m, uint format, byte* text, UIntPtr capacity, UIntPtr* length);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr sling_machine_new(IntPtr chart, byte* user);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_machine_free(IntPtr m);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_start(IntPtr m);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_start_in(IntPtr m, uint* states, UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_stop(IntPtr m);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_send_with(IntPtr m, uint id, byte* payload, UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_raise_with(IntPtr m, uint id, byte* payload, UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_change_with(
            IntPtr m, uint target, uint flags, byte* payload, UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_update(IntPtr m, uint phase, float dt);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_is_in(IntPtr m, uint state);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint sling_current(IntPtr m);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint sling_current_in(IntPtr m, uint state);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint sling_previous(IntPtr m);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint sling_previous_in(IntPtr m, uint region);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint sling_finished(IntPtr m);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr sling_active_states(IntPtr m, uint* states, UIntPtr capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr sling_active_leaves(IntPtr m, uint* leaves, UIntPtr capacity);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_get(IntPtr m, uint variable, sling_value* value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_set(IntPtr m, uint variable, sling_value* value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_seed(IntPtr m, ulong seed);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr sling_active_tag_in(IntPtr m, uint state, byte* name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr sling_value_format(
            sling_value* value, byte* text, UIntPtr capacity);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_advance(IntPtr m, uint ticks);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_tick(IntPtr m, float seconds);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ulong sling_time_in(IntPtr m, uint state);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ulong sling_timer_left(IntPtr m, uint from, uint to);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ulong sling_hold_left(IntPtr m, uint state);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ulong sling_delay_left(IntPtr m, uint id, uint tag);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_set_time_scale(IntPtr m, float scale);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern float sling_time_scale(IntPtr m);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_send_buffered(
            IntPtr m, uint id, uint lifetime, byte* payload, UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_send_delayed(
            IntPtr m, uint id, uint delay, uint tag, byte* payload, UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_cancel(IntPtr m, uint id, uint tag);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr sling_kept_payloads(
            IntPtr m, IntPtr* payloads, uint* sizes, UIntPtr capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_ready(IntPtr m, uint state);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_cancel_hold(IntPtr m, uint state);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_is_held(IntPtr m, uint state);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_cancel_waiting(IntPtr m);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr sling_quiet_plan(
            IntPtr chart, sling_quiet_layout* layout, sling_quiet_item* items, UIntPtr capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_quiet_run(
            IntPtr m, uint action, sling_quiet_item* item, float dt, uint target, IntPtr room);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr sling_crowd_new(
            IntPtr chart, uint capacity, byte* users, UIntPtr stride);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void sling_crowd_free(IntPtr crowd);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr sling_crowd_machine(
            IntPtr crowd, uint agent, sling_stand_in* room);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_crowd_post(
            IntPtr crowd, uint agent, uint id, byte* payload, UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_crowd_send_all(
            IntPtr crowd, uint id, byte* payload, UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr sling_crowd_agents_in(
            IntPtr crowd, uint state, uint* agents, UIntPtr capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_crowd_update(IntPtr crowd, uint phase, float dt);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_crowd_advance(IntPtr crowd, uint ticks);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_crowd_tick(IntPtr crowd, float seconds);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_save(
            IntPtr m, byte* buffer, UIntPtr capacity, UIntPtr* size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_load_mapped(
            IntPtr m, byte* buffer, UIntPtr size, sling_mapping* mapping);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ulong sling_checksum(IntPtr m);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_crowd_save(
            IntPtr crowd, byte* buffer, UIntPtr capacity, UIntPtr* size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_crowd_load_mapped(
            IntPtr crowd, byte* buffer, UIntPtr size, sling_mapping* mapping);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ulong sling_crowd_checksum(IntPtr crowd);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_is_refusal(int status);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr sling_recorder_init(IntPtr memory, UIntPtr size, uint flags);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_recorder_attach(IntPtr recorder, IntPtr m, byte* label);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_recorder_attach_crowd(
            IntPtr recorder, IntPtr crowd, byte* label);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_recorder_tick(IntPtr recorder, float seconds);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_recorder_flush(
            IntPtr recorder, IntPtr write, IntPtr context);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void sling_recorder_restart(IntPtr recorder);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ulong sling_recorder_lost(IntPtr recorder);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_detach_tracer(IntPtr m);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sling_crowd_detach_tracer(IntPtr crowd);
    }
}
