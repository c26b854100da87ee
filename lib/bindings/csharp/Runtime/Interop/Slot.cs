using System;
using System.Collections.Generic;

namespace Stateling.Interop
{
    // Where a chart keeps a variable. All zero means that it has no such variable.
    unsafe struct Slot
    {
        public uint Id, Type;

        // Above 0 for an input, in its character's block. Below 0, and negated, for a variable in
        // its machine's block.
        public int Offset;

        public static Dictionary<string, Slot> ByName(IntPtr chart, QuietPlan plan)
        {
            var byName = new Dictionary<string, Slot>();
            foreach (uint id in Ids.List(Native.sling_chart_variables, chart))
            {
                sling_variable_def row;
                _ = Native.sling_chart_variable(chart, id, &row, (UIntPtr)sizeof(sling_variable_def));
                plan.VariableOffsets.TryGetValue(id, out int word);
                int offset = (row.flags & Constants.Field) != 0 ? (int)row.offset : -word;
                byName[Utf8.Read(row.name)] = new Slot { Id = id, Type = row.type, Offset = offset };
            }
            return byName;
        }

        // For each part, the slots by VariableId.Number. As in a part's expressions, a name means
        // the part's own variable if there is one.
        public static Slot[][] Tables(Dictionary<string, Slot> byName, Parts parts)
        {
            var tables = new Slot[parts.Count][];
            for (int part = 0; part < tables.Length; part++)
            {
                tables[part] = part == 0 ? Array.Empty<Slot>() : (Slot[])tables[0].Clone();
                string prefix = parts[part].Prefix;
                foreach (KeyValuePair<string, Slot> variable in byName)
                    if (variable.Key.StartsWith(prefix, StringComparison.Ordinal))
                        Put(ref tables[part], variable.Key.Substring(prefix.Length), variable.Value);
            }
            return tables;
        }

        public static Slot[] Common(Slot[][] tables)
        {
            var common = (Slot[])tables[0].Clone();
            foreach (Slot[] table in tables)
                for (int number = 0; number < common.Length; number++)
                    if (table[number].Id != common[number].Id)
                        common[number] = default(Slot);
            return common;
        }

        static void Put(ref Slot[] table, VariableId name, Slot slot)
        {
            if (table.Length <= name.Number)
                Array.Resize(ref table, Math.Max(name.Number + 1, 2 * table.Length));
            table[name.Number] = slot;
        }
    }
}
