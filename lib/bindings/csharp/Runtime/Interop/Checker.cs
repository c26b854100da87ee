using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Stateling.Interop
{
    // Collects the findings of sling_check as text.
    static unsafe class Checker
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void FindingFn(sling_finding* finding, IntPtr context);

        static readonly IntPtr Report = Callbacks.Keep<FindingFn>(OnFinding);

        // `changesAnywhere` says that the chart's code may lead to any state.
        public static List<string> Run(CompiledChart chart, uint[] members, bool changesAnywhere)
        {
            var changes = new List<uint>();
            foreach (uint member in members)
                for (int part = 0; part < chart.Parts.Count; part++)
                    if (chart.Parts.Has(part, member))
                        changes.Add(chart.Parts.Id(part, member));

            var findings = new List<KeyValuePair<uint, string>>();
            int status;
            using (Lease lease = chart.Handle.Borrow())
            using (var context = new Context(findings))
                fixed (uint* ids = changes.ToArray())
                    status = Native.sling_check(
                        lease.Pointer, ids, (UIntPtr)changes.Count, Report, context.Pointer);
            if (status < 0)
                throw StatelingException.From(status, "Check");
            findings.RemoveAll(finding => changesAnywhere && finding.Key == Constants.FindingUnreachable);
            return findings.ConvertAll(finding => Messages.InCSharpTerms(finding.Value));
        }

        [MonoPInvokeCallback(typeof(FindingFn))]
        static void OnFinding(sling_finding* finding, IntPtr context) =>
            Context.Target<List<KeyValuePair<uint, string>>>(context).Add(new KeyValuePair<uint, string>(
                finding->kind,
                Utf8.Written((text, size) => Native.sling_finding_format(finding, text, size))));
    }
}
