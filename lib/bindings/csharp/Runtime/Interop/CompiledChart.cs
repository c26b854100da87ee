using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;

namespace Stateling.Interop
{
    // The native chart, and what C# must know of it that needs no type arguments.
    sealed unsafe class CompiledChart
    {
        public readonly ChartHandle Handle;
        public readonly int TicksPerSecond;
        public readonly Parts Parts;
        public readonly int CharacterSize;
        public readonly PayloadTypes PayloadTypes;
        public readonly ICollection<string> VariableNames;
        public readonly QuietPlan Plan;
        public readonly bool TakesAnyEvent;
        public readonly Slot[] QuickSlots; // of the names that mean the same in every part

        readonly Slot[][] slotsByPart;
        readonly int[] partsByHook;
        readonly ConcurrentDictionary<long, string> texts = new ConcurrentDictionary<long, string>();

        public CompiledChart(ChartHandle handle, sling_options options, Parts parts, int[] partsByHook,
                             int characterSize, PayloadTypes payloadTypes)
        {
            PayloadTypes = payloadTypes;
            Handle = handle;
            TicksPerSecond = (int)options.ticks_per_second;
            Plan = new QuietPlan(handle, options);
            Parts = parts;
            CharacterSize = characterSize;
            this.partsByHook = partsByHook;
            var variables = Slot.ByName(handle.Pointer, Plan);
            VariableNames = variables.Keys;
            slotsByPart = Slot.Tables(variables, parts);
            QuickSlots = Slot.Common(slotsByPart);
            TakesAnyEvent = HasRowForAnyEvent(handle.Pointer);
        }

        public string EventNames => string.Join(", ", Array.ConvertAll(
            Ids.List(Native.sling_chart_events, Handle.Pointer),
            id => Text(Native.sling_event_name(Handle.Pointer, id))));

        // The part that a callback was described in. Outside callbacks it is the chart itself.
        public int PartOf(sling_call* call) => call == null ? 0 : partsByHook[(int)call->data];

        // The id of the variable that a name means to a callback, or 0.
        public uint VariableOf(VariableId name, sling_call* call)
        {
            Slot[] slots = slotsByPart[PartOf(call)];
            return name.Number < slots.Length ? slots[name.Number].Id : 0;
        }

        // One of the chart's own texts. Each is decoded once, so that asking makes no garbage.
        [return: MaybeNull]
        public string Text(IntPtr text) => text == IntPtr.Zero
            ? null
            : texts.GetOrAdd((long)text, address => Utf8.Read((IntPtr)address));

        // The innermost region that has a state, or 0.
        public uint RegionOf(uint state)
        {
            while (state != 0)
            {
                sling_state_def row;
                uint parent = Native.sling_state_parent(Handle.Pointer, state);
                _ = Native.sling_chart_state(Handle.Pointer, parent, &row, (UIntPtr)sizeof(sling_state_def));
                if (row.kind == Constants.Parallel)
                    return state;
                state = parent;
            }
            return 0;
        }

        public double Seconds(ulong ticks) =>
            ticks == ulong.MaxValue ? double.PositiveInfinity : (double)ticks / TicksPerSecond;

        // The machine may be zero. Both must be kept alive by the caller.
        public string Draw(IntPtr machine, uint format) => Utf8.Written((text, capacity) =>
        {
            UIntPtr length;
            int status = Native.sling_draw(Handle.Pointer, machine, format, text, capacity, &length);
            return status < 0 ? throw StatelingException.From(status, "drawing") : length;
        });

        static bool HasRowForAnyEvent(IntPtr chart)
        {
            sling_transition_def row;
            var size = (UIntPtr)sizeof(sling_transition_def);
            for (uint i = 0; Native.sling_chart_transition(chart, (UIntPtr)i, &row, size) == 0; i++)
                if ((row.flags & Constants.AnyEvent) != 0)
                    return true;
            return false;
        }
    }
}
