using System;

namespace Stateling.Interop
{
    // A native builder, for the length of one build. It keeps its first error, so only the build's
    // result needs checking.
    sealed unsafe class NativeBuilder : IDisposable
    {
        static readonly UIntPtr One = (UIntPtr)1;

        public NativeBuilder(sling_options* options)
        {
            Pointer = Libraries.Reach("stateling", () => Native.sling_builder_new(options));
            if (Pointer == IntPtr.Zero)
                throw StatelingException.From((int)ErrorCode.Memory, "Build");
        }

        public IntPtr Pointer { get; }

        public void Add(sling_state_def row) =>
            _ = Native.sling_add_states(Pointer, &row, One, (UIntPtr)sizeof(sling_state_def));

        public void Add(sling_transition_def[] rows, bool overrides)
        {
            UIntPtr count = (UIntPtr)rows.Length, size = (UIntPtr)sizeof(sling_transition_def);
            fixed (sling_transition_def* first = rows)
                _ = overrides
                    ? Native.sling_override_transitions(Pointer, first, count, size)
                    : Native.sling_add_transitions(Pointer, first, count, size);
        }

        public void Add(sling_event_def row) =>
            _ = Native.sling_add_events(Pointer, &row, One, (UIntPtr)sizeof(sling_event_def));

        public void Replace(sling_event_def row) =>
            _ = Native.sling_replace_events(Pointer, &row, One, (UIntPtr)sizeof(sling_event_def));

        public void Add(sling_variable_def row) =>
            _ = Native.sling_add_variables(Pointer, &row, One, (UIntPtr)sizeof(sling_variable_def));

        public void Add(sling_function_def row) =>
            _ = Native.sling_add_functions(Pointer, &row, One, (UIntPtr)sizeof(sling_function_def));

        public void Add(sling_payload_def row) =>
            _ = Native.sling_add_payloads(Pointer, &row, One, (UIntPtr)sizeof(sling_payload_def));

        public void StartIn(uint[] states)
        {
            fixed (uint* ids = states)
                _ = Native.sling_set_initial(Pointer, ids, (UIntPtr)states.Length);
        }

        public ChartHandle Build()
        {
            IntPtr chart = Native.sling_build(Pointer);
            if (chart == IntPtr.Zero)
                throw new StatelingException(
                    (ErrorCode)Native.sling_builder_status(Pointer),
                    Messages.FromC(Native.sling_builder_error(Pointer)));
            return new ChartHandle(chart);
        }

        public void Dispose() => Native.sling_builder_free(Pointer);
    }
}
