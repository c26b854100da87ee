// What include/stateling/scxml.h declares, field for field and named as there.
using System;
using System.Runtime.InteropServices;

#pragma warning disable 649 // The native library assigns fields too.

namespace Stateling.Interop
{
    static unsafe class NativeScxml
    {
        const string Library = Native.IsLinkedIn ? "__Internal" : "stateling-scxml";

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int sling_scxml_load_buffer(
            IntPtr b, byte* bytes, UIntPtr size, byte* name, sling_scxml_options* options);
    }

    [StructLayout(LayoutKind.Sequential)]
    struct sling_scxml_binding
    {
        public IntPtr name, guard, action, batch, data;
        public uint state, @event;
        public IntPtr function, parameters;
        public uint variable, type, flags;
        public UIntPtr offset;
        public double value;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct sling_scxml_event
    {
        public IntPtr name, fields, values;
        public uint count;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct sling_scxml_message
    {
        public IntPtr formatted, file, text;
        public uint line, column, severity;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct sling_scxml_options
    {
        public UIntPtr size;
        public IntPtr bindings;
        public UIntPtr binding_count, binding_size;
        public IntPtr resolve, report, locate, context;
        public uint first_state, first_event;
        public IntPtr log_value, send_to_parent, read_part, note_part;
    }
}
