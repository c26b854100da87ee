using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Linq;
using System.Reflection;

namespace Stateling.Interop
{
    static class StateClass
    {
        const BindingFlags Declared =
            BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        static readonly ConcurrentDictionary<Type, string> Mistakes = new ConcurrentDictionary<Type, string>();

        // Why a class that derives from `root` cannot serve a state; or "".
        public static string MistakeIn(Type type, Type root) => Mistakes.GetOrAdd(type, FindMistake, root);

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

        static string FindMistake(Type stateClass, Type root)
        {
            MethodInfo[] callbacks = Array.FindAll(root.GetMethods(Declared), method => method.IsVirtual);
            var overridden = new HashSet<string>(); // by the class in hand, or by one below it
            for (var type = stateClass; type != null && type != root; type = type.BaseType)
            {
                foreach (MethodInfo callback in callbacks)
                {
                    MethodInfo[] namesakes = Array.FindAll(type.GetMethods(Declared), m => m.Name == callback.Name);
                    var own = Array.Find(namesakes, method => HasSameParameters(method, callback));
                    if (own != null && !IsOverride(own))
                        return NeverCalled(own, callback);
                    if (own != null && own.Name != "Exit" && Async.IsAsync(own))
                        return Async.Advice;
                    if (own != null)
                        overridden.Add(own.Name);

                    // Unity's form, unless an override can see it, and so may be what calls it.
                    var bare = Array.Find(namesakes, m => m.GetParameters().Length == 0 && !IsOverride(m));
                    if (bare != null && !overridden.Contains(bare.Name))
                        return NeverCalled(bare, callback);
                }
            }
            return "";
        }

        static bool IsOverride(MethodInfo method) =>
            method.IsVirtual && (method.Attributes & MethodAttributes.NewSlot) == 0;

        static bool HasSameParameters(MethodInfo a, MethodInfo b) =>
            a.GetParameters().Select(p => p.ParameterType)
                .SequenceEqual(b.GetParameters().Select(p => p.ParameterType));

        static string NeverCalled(MethodInfo method, MethodInfo callback)
        {
            string result = callback.ReturnType == typeof(bool) ? "bool" : "void";
            string parameter = string.Concat(callback.GetParameters().Select(
                p => p.ParameterType == typeof(float) ? "float deltaTime" : $"{p.ParameterType.Name} e"));
            return $"the machine would never call {method.DeclaringType?.Name}.{method.Name}; declare it as " +
                   $"\"public override {result} {callback.Name}({parameter})\", or rename it";
        }
    }
}
