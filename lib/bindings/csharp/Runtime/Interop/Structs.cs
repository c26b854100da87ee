// The C headers' structs and constants, field for field. Each is named as in C, so that the tests
// can hold it equal to the headers.
using System;
using System.Runtime.InteropServices;

#pragma warning disable 649 // The native library assigns fields too.

namespace Stateling.Interop
{
    static class Constants
    {
        public const int MaxPhases = 8;
        public const int MaxPayloadSize = 4096;
        public const int MaxAgents = 1 << 30;
        public const int MinRecorderSize = 16384;

        public const uint SkipExit = 1 << 0;
        public const uint Reenter = 1 << 1;
        public const uint Local = 1 << 2;
        public const uint External = 1 << 3;
        public const uint Force = 1 << 4;
        public const uint Always = 1 << 5;
        public const uint AnyEvent = 1 << 6;
        public const uint Defer = 1 << 7;
        public const uint First = 1 << 8;
        public const uint HoldUntilReady = 1 << 16;
        public const uint Resume = 1 << 17;

        public const uint PollOnce = 1 << 0;
        public const uint TimeScales = 1 << 2;

        public const uint Undefined = 0;
        public const uint Double = 1;
        public const uint Bool = 2;
        public const uint Text = 3;
        public const uint Float = 4;
        public const uint Int8 = 5;
        public const uint Uint8 = 6;
        public const uint Int16 = 7;
        public const uint Uint16 = 8;
        public const uint Int32 = 9;
        public const uint Uint32 = 10;
        public const uint Failed = 255;

        public const uint Field = 1 << 0;
        public const uint Constant = 1 << 1;
        public const uint ResetOnEntry = 1 << 2;
        public const uint BareCall = 1 << 1;

        public const uint Dot = 1;
        public const uint Mermaid = 2;
        public const uint WithPolls = 1 << 0;
        public const uint WithBubbling = 1 << 1;

        public const uint Parallel = 1;
        public const uint Final = 2;
        public const uint History = 3;
        public const uint DeepHistory = 4;

        public const uint RenameState = 0;
        public const uint RenameEvent = 1;
        public const uint RenameVariable = 2;
        public const uint MapCallbacks = 1 << 0;
        public const uint MapWhole = 1 << 1;

        public const uint QuietGuard = 1;
        public const uint QuietField = 2;
        public const uint QuietWord = 3;
        public const uint QuietUpdate = 5;
        public const uint QuietVariable = 6;
        public const uint QuietCheck = 1;
        public const uint QuietOpen = 2;
        public const uint QuietClose = 3;
        public const uint QuietRecheck = 4;
        public const uint QuietChange = 5;

        public const int ErrorChangeQueued = -15;
        public const int ErrorNotActive = -21;
        public const int ErrorFile = -31;
        public const uint FindingUnreachable = 1;

        public const uint NoRow = uint.MaxValue;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct sling_options
    {
        public UIntPtr size;
        public IntPtr allocate, release, allocator_context, trace, trace_context;
        public uint ticks_per_second, queue_length, payload_size, chain_limit, store_length, store_bytes;
        public uint batch_queue_bytes, post_queue_bytes, nesting_limit;
        public IntPtr on_loop, on_error, on_settled, settled_data;
        public UIntPtr settled_switch;
        public uint queue_payload_bytes, flags;
    }

    // Stands for an array of pointers, which C# has no fixed buffer for.
    [StructLayout(LayoutKind.Sequential)]
    struct PhaseCallbacks
    {
        public IntPtr phase0, phase1, phase2, phase3, phase4, phase5, phase6, phase7;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct sling_state_def
    {
        public uint id;
        public IntPtr name;
        public uint parent, initial;
        public IntPtr enter, exit;
        public PhaseCallbacks update, batch;
        public IntPtr on_event, data;
        public uint kind, flags, hold, done;
        public IntPtr also_initial, initial_action;
        public IntPtr enter_script, exit_script, initial_script, hold_expr, tags, name_prefix;
        public IntPtr enter_name, exit_name;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct sling_transition_def
    {
        public uint from, on, after, to;
        public IntPtr guard, action, data;
        public uint flags, until;
        public IntPtr also_to, guard_name, action_name;
        public IntPtr when, script, after_expr, until_expr, name_prefix;
        public float blend;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct sling_event_def
    {
        public uint id;
        public IntPtr name;
        public uint family;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct sling_call
    {
        public IntPtr user, machine, data;
        public uint state, source, target, @event;
        public IntPtr payload;
        public uint payload_size;
        public float dt;
        public uint phase;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct sling_trace
    {
        public IntPtr chart, machine, user;
        public uint kind, state, source, target, @event, row;
        public int result;
        public uint payload_size;
        public IntPtr payload;
        public uint variable, address_tag;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct sling_rename
    {
        public IntPtr old_name, new_name;
        public uint old_id, new_id, kind;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct sling_mapping
    {
        public UIntPtr size;
        public IntPtr renames;
        public UIntPtr rename_count, rename_size;
        public IntPtr report, context;
        public uint flags;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct sling_tag
    {
        public IntPtr name, value;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct sling_batch
    {
        public IntPtr users, agents;
        public uint count;
        public float dt;
        public UIntPtr stride;
        public IntPtr data, crowd, machine;
        public uint state, phase;
    }

    // Stands for an array of eight uint64_t.
    [StructLayout(LayoutKind.Sequential)]
    struct Words
    {
        public ulong word0, word1, word2, word3, word4, word5, word6, word7;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct sling_stand_in
    {
        public Words opaque;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct sling_value
    {
        public double number;
        public IntPtr text;
        public uint type;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct sling_variable_def
    {
        public uint id;
        public IntPtr name;
        public uint type, flags;
        public UIntPtr offset;
        public IntPtr initial;
        public double value;
        public uint state;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct sling_function_def
    {
        public IntPtr name, function, data;
        public uint min_arguments, flags;
        public IntPtr guard, action;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct sling_payload_def
    {
        public uint @event;
        public IntPtr name;
        public uint type;
        public UIntPtr offset;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct sling_finding
    {
        public IntPtr chart;
        public uint kind, state, row, other_row, variable;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct sling_quiet_layout
    {
        public ulong false_bits;
        public uint now, fraction, deadline, status, status_mask, leaves, leaf_count, room_size;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct sling_quiet_item
    {
        public sling_call call;
        public IntPtr guard, update, plan;
        public ulong low, span;
        public uint offset, size, kind, leaf, variable;
    }
}
