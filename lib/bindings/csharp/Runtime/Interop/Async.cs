using System;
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

        public static bool IsAsync(MethodInfo method) =>
            method.IsDefined(typeof(AsyncStateMachineAttribute), false);

        public static InvalidOperationException Refusal<TState>(TState state) =>
            new InvalidOperationException($"state {state}: {Advice}");
    }
}
