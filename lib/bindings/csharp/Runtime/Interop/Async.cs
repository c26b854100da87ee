using System;
using System.Collections.Concurrent;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Stateling.Interop
{
    // Nothing can stop an async method at its state's exit, so an enter or an update may not be one.
    static class Async
    {
        public const string Advice =
            "an async enter or update would run on after its state has exited; give that work to " +
            "the state with RunTask((owner, token) => ...), whose token is cancelled at the exit";

        static readonly string[] Callbacks =
            { "Enter", "Update", "FixedUpdate", "LateUpdate", "AnimationUpdate" };

        static readonly ConcurrentDictionary<Type, bool> StateClasses =
            new ConcurrentDictionary<Type, bool>();

        public static bool IsAsync(MethodInfo method) =>
            method.IsDefined(typeof(AsyncStateMachineAttribute), false);

        public static bool HasAsyncCallback(Type stateClass) => StateClasses.GetOrAdd(stateClass, type =>
            Array.Exists(type.GetMethods(), IsAsyncCallback) ||
            (type.BaseType != null && HasAsyncCallback(type.BaseType)));

        public static InvalidOperationException Refusal<TState>(TState state) =>
            new InvalidOperationException($"state {state}: {Advice}");

        static bool IsAsyncCallback(MethodInfo method) =>
            method.IsVirtual && method.ReturnType == typeof(void) &&
            Array.IndexOf(Callbacks, method.Name) >= 0 && IsAsync(method);
    }
}
