using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Stateling.Interop
{
    // Ahead-of-time compilers know this attribute by its name alone, so the package need not refer
    // to UnityEngine for it.
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type signature) => Signature = signature;

        public Type Signature { get; }
    }

    enum Hook { Enter, Exit, Update, Event, Guard, Action, Function, Trace }

    // What a host function gets besides its call.
    unsafe struct HostCall
    {
        public IntPtr Name; // only from a file: the label of a log, or the name of an event
        public sling_value* Arguments;
        public uint Count;
        public sling_value* Result;
    }

    // The functions that a running chart calls back: static and not generic, as ahead-of-time
    // compilers need. A call's `data` is an index into the chart's table of hooks.
    static unsafe class Callbacks
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void ActionFn(sling_call* call);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate int AnswerFn(sling_call* call);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void BatchFn(sling_batch* batch);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void HostFn(
            sling_call* call, sling_value* arguments, uint count, sling_value* result);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void TraceFn(sling_trace* record, IntPtr context);

        // A function pointer is good only while its delegate lives.
        static readonly List<Delegate> Delegates = new List<Delegate>();

        public static readonly IntPtr Enter = Keep<ActionFn>(OnEnter);
        public static readonly IntPtr Exit = Keep<ActionFn>(OnExit);
        public static readonly IntPtr Update = Keep<ActionFn>(OnUpdate);
        public static readonly IntPtr Batch = Keep<BatchFn>(OnBatch);
        public static readonly IntPtr Event = Keep<AnswerFn>(OnEvent);
        public static readonly IntPtr Guard = Keep<AnswerFn>(OnGuard);
        public static readonly IntPtr Action = Keep<ActionFn>(OnAction);
        public static readonly IntPtr Function = Keep<HostFn>(OnFunction);
        public static readonly IntPtr Settled = Keep<ActionFn>(OnSettled);
        public static readonly IntPtr Trace = Keep<TraceFn>(OnTrace);
        public static readonly IntPtr Cause = Keep<TraceFn>(OnCause);

        public static IntPtr Keep<T>(T callback) where T : class
        {
            lock (Delegates)
                Delegates.Add((Delegate)(object)callback);
            return Marshal.GetFunctionPointerForDelegate(callback);
        }

        // One that throws has failed, which ends its script.
        public static void RunFunction(sling_call* call, HostCall host)
        {
            *host.Result = new sling_value { type = Constants.Failed };
            Run(call->user, Hook.Function, call, &host);
        }

        [MonoPInvokeCallback(typeof(ActionFn))]
        static void OnEnter(sling_call* call) => Run(call->user, Hook.Enter, call, null);

        [MonoPInvokeCallback(typeof(ActionFn))]
        static void OnExit(sling_call* call) => Run(call->user, Hook.Exit, call, null);

        [MonoPInvokeCallback(typeof(ActionFn))]
        static void OnUpdate(sling_call* call) => Run(call->user, Hook.Update, call, null);

        [MonoPInvokeCallback(typeof(ActionFn))]
        static void OnAction(sling_call* call) => Run(call->user, Hook.Action, call, null);

        [MonoPInvokeCallback(typeof(AnswerFn))]
        static int OnGuard(sling_call* call) => Run(call->user, Hook.Guard, call, null) ? 1 : 0;

        [MonoPInvokeCallback(typeof(AnswerFn))]
        static int OnEvent(sling_call* call) =>
            (int)(Run(call->user, Hook.Event, call, null) ? Status.Ok : Status.Ignored);

        [MonoPInvokeCallback(typeof(HostFn))]
        static void OnFunction(
            sling_call* call, sling_value* arguments, uint count, sling_value* result) =>
            RunFunction(call, new HostCall { Arguments = arguments, Count = count, Result = result });

        [MonoPInvokeCallback(typeof(ActionFn))]
        static void OnSettled(sling_call* call) =>
            Driver.Current.Machines[DriverHandle.IndexOf(call->user)]?.NoteSettled(call);

        [MonoPInvokeCallback(typeof(TraceFn))]
        static void OnTrace(sling_trace* record, IntPtr context) =>
            Run(record->user, Hook.Trace, null, record);

        [MonoPInvokeCallback(typeof(TraceFn))]
        static void OnCause(sling_trace* record, IntPtr context) => Driver.Current.NoteCause(
            record->kind == (uint)TraceKind.Loop ? (int)ErrorCode.Chain : record->result,
            Utf8.Format(record));

        // One call from C serves all of a crowd's agents that are in a state.
        [MonoPInvokeCallback(typeof(BatchFn))]
        static void OnBatch(sling_batch* batch)
        {
            Driver driver = Driver.Current;
            var call = new sling_call
            {
                data = batch->data, state = batch->state, dt = batch->dt, phase = batch->phase
            };
            driver.RunBatch(&call, (uint*)batch->agents, (uint*)batch->agents + batch->count);
            Driver.SetCurrent(driver);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        static bool Run(IntPtr character, Hook hook, sling_call* call, void* more)
        {
            Driver driver = Driver.Current;
            bool answer = driver.Run(DriverHandle.IndexOf(character), hook, call, more);
            if (Driver.Current != driver) // the callback has made calls of its own
                Driver.SetCurrent(driver);
            return answer;
        }
    }
}
