using System;
using System.Diagnostics.CodeAnalysis;
using Stateling.Interop;

namespace Stateling
{
    /// <summary>An enter, exit, update or action.</summary>
    public delegate void Callback<TOwner, TState, TEvent>(
        TOwner owner, Call<TOwner, TState, TEvent> call)
        where TOwner : class where TState : struct where TEvent : struct;

    /// <summary>A guard, which says whether its transition may be taken, or an event handler,
    /// which says whether it has handled the event.</summary>
    public delegate bool Condition<TOwner, TState, TEvent>(
        TOwner owner, Call<TOwner, TState, TEvent> call)
        where TOwner : class where TState : struct where TEvent : struct;

    /// <summary>What a callback is told. Once the callback has returned, all but
    /// <see cref="Machine"/> throw <see cref="InvalidOperationException"/>.</summary>
    public unsafe struct Call<TOwner, TState, TEvent>
        where TOwner : class where TState : struct where TEvent : struct
    {
        readonly long number;

        internal Call(Machine<TOwner, TState, TEvent> machine, long number)
        {
            Machine = machine;
            this.number = number;
        }

        /// <summary>The machine whose callback this is.</summary>
        public Machine<TOwner, TState, TEvent> Machine { get; }

        /// <summary>Whose callback this is: for a guard or an action the transition's source, which
        /// is null for one from any state.</summary>
        public TState? State => Ids<TState>.State(Fields->state);

        /// <summary>The transition's source; the current leaf for a change or a stop.</summary>
        public TState? Source => Ids<TState>.State(Fields->source);

        /// <summary>The state that the transition or the change names, or null.</summary>
        public TState? Target => Ids<TState>.State(Fields->target);

        /// <summary>The event being handled, or null.</summary>
        public TEvent? Event => Ids<TEvent>.Event(Fields->@event);

        /// <summary>In an update, the seconds that were passed to it, times the machine's time
        /// scale; elsewhere 0.</summary>
        public float DeltaTime => Frame.DeltaTime;

        sling_call* Fields => Frame.Call;

        ref Frame Frame
        {
            get
            {
                if (Machine == null || Machine.Frame.Number != number || Machine.Frame.Call == null)
                    throw new InvalidOperationException(
                        "a Call can be read only inside its own callback; copy what you need");
                return ref Machine.Frame;
            }
        }

        /// <summary>What came with the event or change: a struct as exactly its own type, an object
        /// as any of its types. Otherwise it throws <see cref="InvalidOperationException"/>.
        /// </summary>
        public T Payload<T>()
        {
            if (TryGetPayload<T>(out var payload))
                return payload;
            string came = Fields->payload_size == 0 ? "no payload" : "a payload of another type";
            throw new InvalidOperationException(
                $"{Event?.ToString() ?? "this call"} came with {came}, not a {typeof(T).Name}; " +
                "send one, or use TryGetPayload. To change a struct's fields between a save and its " +
                "load, declare it with Payload() on both builders");
        }

        /// <summary>As <see cref="Payload{T}"/>, but gives false where that would throw.</summary>
        public bool TryGetPayload<T>([MaybeNullWhen(false)] out T payload) =>
            PackedPayload<T>.TryUnpack(
                Fields->payload, Fields->payload_size,
                Machine.Compiled.PayloadTypes.IsCarried(Fields->@event, typeof(T)), out payload) ||
            Machine.TryGetKept(Fields, out payload);
    }
}
