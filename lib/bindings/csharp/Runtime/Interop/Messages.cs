using System;
using System.Globalization;

namespace Stateling.Interop
{
    // The library's messages say how to fix a fault in C. This says it in the binding's words.
    static class Messages
    {
        static readonly string[] DurationFields = { "`after_expr`", "`until_expr`", "`hold_expr`" };

        static readonly string[,] Words =
        {
            { "SLING_SKIP_EXIT", "skipping the exit" },
            { "SLING_FORCE", "a forced change" },
            { "SLING_REENTER", "Reenter()" },
            { "SLING_LOCAL", "Local()" },
            { "SLING_EXTERNAL", "External()" },
            { "SLING_ALWAYS", "Always()" },
            { "SLING_ANY_EVENT", "OnAnyEvent()" },
            { "SLING_DEFER", "Defer()" },
            { "SLING_FIRST", "First()" },
            { "SLING_RESUME", "Resume()" },
            { "add SLING_TIME_SCALES to the flags of its options", "set TimeScales on its builder" },
            { "sling_detach_tracer or sling_crowd_detach_tracer", "its Detach()" },
            { ", and store_bytes if it is set", "" },
            { "; on_error in the options says which", "" },
            { "sling_crowd_post", "Post()" },
            { "sling_cancel before", "Cancel() with that event before" },
            { "; replace its row and build again", "; make it a variable" },
            { "agents share their crowd's clock and users; call the crowd's function",
              "the machines of a crowd share its clock; call this on the crowd" },
            { "the buffer is too small; the size needed has been reported",
              "there is no room; make the Recorder larger" },
            { " is unreachable; add a transition to it, or remove it",
              " has no transition to it; add one, or pass the state to Check() if ChangeState goes there" },
            { "`when`", "When()" },
            { "`script`", "Do()" },
            { "`enter_script`", "OnEnter()" },
            { "`exit_script`", "OnExit()" },
            { "`after_expr`", "After()" },
            { "`until_expr`", "Until()" },
            { "`hold_expr`", "Hold()" },
            { "`hold`", "Hold()" },
            { "the program must bind that name", "add it with a method such as BindGuard() or BindAction()" },
            { "let the program bind it", "call a method such as FloatVariable()" },
            { "a load from a buffer reads no files, so the program must set read_part",
              "to give its bytes, pass readPart to LoadScxml()" },
            { "the program has an id for the event", "the enum has the event" },
            { "correct or remove its binding", "correct or remove it" },
            { "sling_add_states", "State()" },
            { "`on`", "On()" },
            { "`to`", "To()" },
            { "`action`", "Do()" },
            { "`after`", "After()" },
            { "`until`", "Until()" },
            { "`initial`", "Initial()" },
            { "number events from 1, or ", "" },
            { " or queue_payload_bytes", "" },
            { "batch_queue_bytes or post_queue_bytes", "CrowdQueueSize" },
            { "nesting_limit", "NestingLimit" },
            { "; set on_loop there to learn which states loop", "" },
            { " in the options", " on the ChartBuilder" },
            { "ticks_per_second", "TicksPerSecond" },
            { "queue_length", "QueueLength" },
            { "store_length", "StoreLength" },
            { "payload_size", "PayloadSize" },
            { "chain_limit", "ChainLimit" }
        };

        public static string FromC(IntPtr text) => InCSharpTerms(Utf8.Read(text));

        public static string InCSharpTerms(string message)
        {
            foreach (string field in DurationFields)
                message = InSeconds(message, field + ", column ");
            for (int i = 0; i < Words.GetLength(0); i++)
                message = message.Replace(Words[i, 0], Words[i, 1], StringComparison.Ordinal);
            return message;
        }

        // The library has seen "(seconds) * 1000", and the user only what is in the brackets.
        static string InSeconds(string message, string place)
        {
            int found = message.IndexOf(place, StringComparison.Ordinal);
            if (found < 0)
                return message;
            int start = found + place.Length, end = message.IndexOf(':', start);
            CultureInfo plain = CultureInfo.InvariantCulture;
            int column = int.Parse(message.AsSpan(start, end - start), NumberStyles.None, plain);
            return message.Remove(start, end - start)
                .Insert(start, Math.Max(1, column - 1).ToString(plain))
                .Replace("in milliseconds", "in seconds", StringComparison.Ordinal);
        }
    }
}
