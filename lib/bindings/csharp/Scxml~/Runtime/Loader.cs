using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;

namespace Stateling.Interop
{
    // Loads one file, twice for each build: first to learn its names, then with those bound to the
    // members of the enums.
    sealed unsafe class Loader : ILoader
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void ReportFn(sling_scxml_message* message, IntPtr context);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void LogFn(
            sling_call* call, IntPtr label, IntPtr expression, sling_value* value, IntPtr context);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void SendFn(sling_call* call, sling_scxml_event* sent, IntPtr context);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate int ReadFn(IntPtr path, IntPtr* bytes, UIntPtr* size, IntPtr context);

        static readonly IntPtr ReadPointer = Callbacks.Keep<ReadFn>(OnRead);
        static readonly IntPtr ReportPointer = Callbacks.Keep<ReportFn>(OnReport);
        static readonly IntPtr LogPointer = Callbacks.Keep<LogFn>(OnLog);
        static readonly IntPtr SendPointer = Callbacks.Keep<SendFn>(OnSend);

        readonly byte[] bytes;
        readonly string name;

        public Loader(byte[] bytes, string name)
        {
            this.bytes = bytes;
            this.name = name;
        }

        public bool Logs { get; set; }
        public bool Sends { get; set; }
        [AllowNull, MaybeNull] public Func<string, byte[]> ReadPart { get; set; }

        public string[] Load(IntPtr builder, sling_options* options, Declarations declarations,
                             string[] states, string[] events)
        {
            using (var scratch = new Scratch())
            using (var trial = new NativeBuilder(options))
            {
                var reading = new Reading(scratch, ReadPart);
                var bindings = new Bindings(scratch, declarations);
                Read(trial.Pointer, reading, bindings, events.Length);
                var warnings = new List<string>();
                using (ChartHandle chart = trial.Build())
                    bindings.BindMembers(chart.Pointer, states, events, name, warnings);
                warnings.InsertRange(0, Read(builder, reading, bindings, events.Length));
                return warnings.ConvertAll(Messages.InCSharpTerms).ToArray();
            }
        }

        public static string LogLine(Arguments arguments)
        {
            string value = arguments.Count == 0 ? "" : Format(arguments[0]);
            return arguments.Name + (arguments.Name.Length > 0 && value.Length > 0 ? ": " : "") + value;
        }

        static string Format(sling_value value) => Utf8.Written((text, capacity) =>
        {
            sling_value copy = value;
            return Native.sling_value_format(&copy, text, capacity);
        });

        [MonoPInvokeCallback(typeof(ReportFn))]
        static void OnReport(sling_scxml_message* message, IntPtr context) =>
            Context.Target<Reading>(context).Messages.Add(Utf8.Read(message->formatted));

        [MonoPInvokeCallback(typeof(ReadFn))]
        static int OnRead(IntPtr path, IntPtr* bytes, UIntPtr* size, IntPtr context) =>
            Context.Target<Reading>(context).TryGetPart(Utf8.Read(path), out *bytes, out *size)
                ? (int)Status.Ok
                : Constants.ErrorFile;

        [MonoPInvokeCallback(typeof(LogFn))]
        static void OnLog(
            sling_call* call, IntPtr label, IntPtr expression, sling_value* value, IntPtr context)
        {
            var source = new sling_value { type = Constants.Text, text = expression };
            uint count = expression == IntPtr.Zero ? 0u : 1u;
            Run(call, Declarations.LogHook, label, value != null ? value : &source, count);
        }

        [MonoPInvokeCallback(typeof(SendFn))]
        static void OnSend(sling_call* call, sling_scxml_event* sent, IntPtr context) =>
            Run(call, Declarations.SendHook, sent->name, (sling_value*)sent->values, sent->count);

        static void Run(sling_call* call, int hook, IntPtr name, sling_value* values, uint count)
        {
            sling_call copy = *call;
            copy.data = (IntPtr)hook;
            sling_value unused;
            Callbacks.RunFunction(
                &copy, new HostCall { Name = name, Arguments = values, Count = count, Result = &unused });
        }

        int Load(IntPtr builder, byte* file, byte* fileName, sling_scxml_options* options) =>
            Libraries.Reach("stateling-scxml", () => NativeScxml.sling_scxml_load_buffer(
                builder, file, (UIntPtr)bytes.Length, fileName, options));

        // Gives the warnings, or throws all messages.
        List<string> Read(IntPtr builder, Reading reading, Bindings bindings, int eventCount)
        {
            List<string> messages = reading.Messages = new List<string>();
            sling_scxml_binding[] rows = bindings.ToArray();
            int status;
            using (var context = new Context(reading))
            fixed (sling_scxml_binding* first = rows)
            fixed (byte* file = &Saves.FirstByte(bytes))
            {
                var options = new sling_scxml_options
                {
                    size = (UIntPtr)sizeof(sling_scxml_options),
                    bindings = (IntPtr)first,
                    binding_count = (UIntPtr)rows.Length,
                    binding_size = (UIntPtr)sizeof(sling_scxml_binding),
                    report = ReportPointer,
                    log_value = Logs ? LogPointer : IntPtr.Zero,
                    send_to_parent = Sends ? SendPointer : IntPtr.Zero,
                    read_part = ReadPart != null ? ReadPointer : IntPtr.Zero,
                    context = context.Pointer, // read only during the load
                    first_state = Ids.FirstFileState,
                    first_event = (uint)eventCount + 1
                };
                status = Load(builder, file, (byte*)reading.Scratch.Text(name), &options);
            }
            reading.Failure?.Throw();
            return status >= 0 ? messages : throw new StatelingException(
                status == Constants.ErrorFile ? ErrorCode.Chart : (ErrorCode)status,
                Messages.InCSharpTerms(string.Join("\n", messages)));
        }
    }
}
