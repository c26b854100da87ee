using System;
using Stateling.Interop;

namespace Stateling
{
    /// <summary>How a call went. Errors are thrown as <see cref="StatelingException"/>.</summary>
    public enum Status
    {
        /// <summary>Done; an event was handled.</summary>
        Ok = 0,
        /// <summary>Nothing handled the event, or there was nothing to do.</summary>
        Ignored = 1,
        /// <summary>Asked inside a callback; it runs before the outermost call returns.</summary>
        Queued = 2,
        /// <summary>The transition would exit a held state, and waits.</summary>
        Blocked = 3,
        /// <summary>A callback disposed of the machine.</summary>
        Gone = 4,
        /// <summary>The event is in the machine's store: deferred, buffered or delayed.</summary>
        Kept = 5,
        /// <summary>Done, except for some things that the chart has no place for.</summary>
        Partial = 7
    }

    /// <summary>Why the library refused a call: the <c>SLING_ERROR_</c> values.</summary>
    public enum ErrorCode
    {
        /// <summary>A size or an option cannot be right.</summary>
        Argument = -1,
        /// <summary>Native memory ran out.</summary>
        Memory = -2,
        /// <summary>The states and transitions are not a valid chart.</summary>
        Chart = -3,
        /// <summary>Past one of the library's limits.</summary>
        Limit = -4,
        /// <summary>The chart has no such state.</summary>
        UnknownState = -5,
        /// <summary>The chart has no event of that name.</summary>
        NoEvent = -6,
        /// <summary>The phase is not from 0 to 7.</summary>
        Phase = -8,
        /// <summary>A time is negative, infinite, too long or NaN.</summary>
        Time = -9,
        /// <summary>The machine is not started.</summary>
        Stopped = -10,
        /// <summary>The machine is started already.</summary>
        Started = -11,
        /// <summary>This call cannot be made inside a callback.</summary>
        Busy = -12,
        /// <summary>A guard or the trace hook tried to change its machine.</summary>
        ReadOnly = -13,
        /// <summary>A skipped exit has no sibling to leave.</summary>
        NotSiblings = -14,
        /// <summary>An exit callback asked for a change.</summary>
        InExit = -16,
        /// <summary>Callbacks queued more than there is room for.</summary>
        QueueFull = -17,
        /// <summary>The machine has no room to keep another event.</summary>
        StoreFull = -18,
        /// <summary>A payload that must be copied is too large.</summary>
        Payload = -19,
        /// <summary>Steps kept causing further steps.</summary>
        Chain = -20,
        /// <summary>This is done for a whole crowd, not for one of its machines.</summary>
        InCrowd = -23,
        /// <summary>The recorder has no room for another character or chart.</summary>
        Buffer = -25,
        /// <summary>The save ends early.</summary>
        SaveCut = -26,
        /// <summary>The save is damaged.</summary>
        SaveDamaged = -27,
        /// <summary>The bytes are not a save of this kind.</summary>
        SaveForeign = -28,
        /// <summary>The save is in a later format.</summary>
        SaveNewer = -29,
        /// <summary>The save comes from another chart, and does not fit whole.</summary>
        Mismatch = -30,
        /// <summary>Calls from one machine of a crowd to the next nest too deep.</summary>
        Nesting = -32,
        /// <summary>The chart has no such variable.</summary>
        UnknownVariable = -33,
        /// <summary>A constant cannot be set.</summary>
        Constant = -34,
        /// <summary>An expression has failed, or a value does not suit its variable.</summary>
        Value = -35,
        /// <summary>An expression or a script is wrong.</summary>
        Expression = -36,
        /// <summary>The machine or its crowd has another recorder.</summary>
        Attached = -37,
        /// <summary>The states cannot be active together.</summary>
        NotTogether = -38,
        /// <summary>The chart was built without <c>TimeScales</c>.</summary>
        NoTimeScale = -39
    }

    /// <summary>The library refused a call. The machine or builder is still usable.</summary>
    public sealed class StatelingException : Exception
    {
        internal StatelingException(ErrorCode code, string message) : base(message)
        {
            Code = code;
        }

        /// <summary>What went wrong, for programs; the message says how to fix it.</summary>
        public ErrorCode Code { get; }

        internal static StatelingException From(int status, string what, string cause = "")
        {
            string why = Messages.FromC(Native.sling_status_message(status));
            if (cause.Length > 0)
                why = status == (int)ErrorCode.Chain ? $"{cause}: {why}" : Messages.InCSharpTerms(cause);
            return new StatelingException((ErrorCode)status, what + ": " + why);
        }
    }
}
