using System;
using System.Diagnostics.CodeAnalysis;

namespace Stateling.Interop
{
    static class StateClass
    {
        // Gives a state a callback for each method that its class overrides, as every callback costs
        // a call from C. Without a type, which a factory does not tell, that is all of them.
        public static void AddMethods<TOwner, TState, TEvent>(
            StateBuilder<TOwner, TState, TEvent> state, int row, [AllowNull] Type type)
            where TOwner : class where TState : struct where TEvent : struct
        {
            Type root = typeof(State<TOwner, TState, TEvent>);
            Func<string, Type[], bool> has = (name, parameters) =>
                type?.GetMethod(name, parameters)?.DeclaringType != root;
            Type[] time = { typeof(float) };

            if (has("Enter", Type.EmptyTypes))
                state.OnEnter((_, call) => call.Machine.Instances[row].Enter());
            if (has("Exit", Type.EmptyTypes))
                state.OnExit((_, call) => call.Machine.Instances[row].Exit());
            if (has("OnEvent", new[] { typeof(TEvent) }))
                state.OnEvent((_, call) =>
                    call.Event.HasValue && call.Machine.Instances[row].OnEvent(call.Event.Value));
            if (has("Update", time))
                state.OnUpdate((_, call) => call.Machine.Instances[row].Update(call.DeltaTime))
                    .Row.Hooks.Updates[(int)Phase.Update].ClassRow = row;
            if (has("FixedUpdate", time))
                state.OnUpdate(Phase.Fixed,
                               (_, call) => call.Machine.Instances[row].FixedUpdate(call.DeltaTime));
            if (has("LateUpdate", time))
                state.OnUpdate(Phase.Late,
                               (_, call) => call.Machine.Instances[row].LateUpdate(call.DeltaTime));
            if (has("AnimationUpdate", time))
                state.OnUpdate(Phase.Animation,
                               (_, call) => call.Machine.Instances[row].AnimationUpdate(call.DeltaTime));
        }
    }
}
