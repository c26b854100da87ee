using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using Stateling.Interop;

namespace Stateling
{
    /// <summary>Many machines on one chart, which one call updates, state by state. Make one with
    /// <see cref="Chart{TOwner, TState, TEvent}.CreateCrowd"/>. Each machine sees what it would on
    /// its own, but the order between machines is not promised.</summary>
    /// <typeparam name="TOwner">The characters.</typeparam>
    /// <typeparam name="TState">The enum of states.</typeparam>
    /// <typeparam name="TEvent">The enum of events.</typeparam>
    public sealed unsafe class Crowd<TOwner, TState, TEvent> : Crowd
        where TOwner : class where TState : struct where TEvent : struct
    {
        uint[] found = Array.Empty<uint>();

        internal Crowd(Chart<TOwner, TState, TEvent> chart, Driver driver)
            : base(chart.Compiled, driver) => Chart = chart;

        /// <summary>The chart that the machines run.</summary>
        public Chart<TOwner, TState, TEvent> Chart { get; }

        /// <summary>The machine with this <see cref="Machine.Index"/>, or null.</summary>
        [MaybeNull]
        public Machine<TOwner, TState, TEvent> this[int index]
        {
            get
            {
                Machine machine = Driver.Machines[Check.Range(index, 0, Capacity - 1, nameof(index))];
                return machine?.IsDisposed == false ? (Machine<TOwner, TState, TEvent>)machine : null;
            }
        }

        /// <summary>Makes a stopped machine for a character, at the lowest free index. It may be
        /// called inside callbacks. Disposing of the machine frees the index; inside a callback,
        /// only once the outermost call returns.</summary>
        public Machine<TOwner, TState, TEvent> CreateMachine(TOwner owner) =>
            Driver.FreeIndex < Capacity
                ? CreateMachine(owner, Driver.FreeIndex)
                : throw new StatelingException(
                    ErrorCode.Limit,
                    $"CreateMachine: the crowd is full, with {Capacity} machines; create it with a " +
                    "larger capacity, or dispose of some (inside a callback, that frees no place " +
                    "until the outermost call returns)");

        /// <summary>The same, at an index of your choice: to match a save, say.</summary>
        public Machine<TOwner, TState, TEvent> CreateMachine(TOwner owner, int index)
        {
            RequireOpen();
            Check.NotNull(owner, nameof(owner));
            if (Driver.Machines[Check.Range(index, 0, Capacity - 1, nameof(index))] != null)
                throw new ArgumentException($"the crowd has a machine at {index}", nameof(index));
            return new Machine<TOwner, TState, TEvent>(Chart, owner, Driver, index);
        }

        /// <summary>Sends an event to every running machine.</summary>
        public Status SendAll(TEvent e) => SendAll(Ids<TEvent>.Of(e), null, 0);

        /// <summary>As <see cref="SendAll(TEvent)"/>, with a payload: a struct without references.
        /// </summary>
        public Status SendAllWith<T>(TEvent e, T payload) where T : struct
        {
            if (!PackedPayload<T>.IsPlain)
                throw new ArgumentException(
                    $"a {typeof(T).Name} holds a reference; send it to each machine", nameof(payload));
            uint id = Ids<TEvent>.Of(e);
            Compiled.PayloadTypes.Require<T>(id);
            byte* packed = stackalloc byte[PackedPayload<T>.Size];
            PackedPayload<T>.Pack(payload, packed);
            return SendAll(id, packed, PackedPayload<T>.Size);
        }

        /// <summary>How many machines are in a state, leaf or parent.</summary>
        public int CountIn(TState state)
        {
            uint id = OnlyId(state);
            return id != 0 && !Driver.HasMachinesToRemove ? ListNatively(id, null) : ListIn(state);
        }

        /// <summary>Replaces a list's items with the machines that are in a state, by rising index.
        /// </summary>
        public void GetMachinesIn(TState state, List<Machine<TOwner, TState, TEvent>> results)
        {
            Check.NotNull(results, nameof(results)).Clear();
            for (int i = 0, count = ListIn(state); i < count; i++)
                results.Add((Machine<TOwner, TState, TEvent>)Driver.Machines[found[i]]);
        }

        /// <summary>As a machine's <c>LoadOlder</c>, for all machines.</summary>
        public Status LoadOlder(ReadOnlySpan<byte> save,
                                [AllowNull] IReadOnlyDictionary<string, TState> states = null,
                                [AllowNull] IReadOnlyDictionary<string, TEvent> events = null,
                                [AllowNull] IReadOnlyDictionary<string, string> variables = null)
        {
            using (var scratch = new Scratch())
            {
                sling_mapping renames = Saves.Mapping(scratch, Compiled.Parts, states, events, variables);
                return Load(save, &renames, nameof(LoadOlder));
            }
        }

        // The id of a state that has no second copy, or 0.
        uint OnlyId(TState state) => Compiled.Parts.Only(Ids<TState>.Of(state));

        // Puts the indices in `found`, and gives their number.
        int ListIn(TState state)
        {
            RequireOpen();
            if (found.Length == 0)
                found = new uint[Capacity];
            uint id = OnlyId(state);
            if (id != 0 && !Driver.HasMachinesToRemove)
                fixed (uint* agents = found)
                    return ListNatively(id, agents);
            int count = 0;
            for (int index = 0; index < Capacity; index++)
                if (this[index]?.IsIn(state) == true)
                    found[count++] = (uint)index;
            return count;
        }

        int ListNatively(uint id, uint* agents)
        {
            UIntPtr count = Native.sling_crowd_agents_in(
                Pointer, id, agents, (UIntPtr)(agents == null ? 0 : Capacity));
            GC.KeepAlive(this);
            return (int)count;
        }

        Status SendAll(uint id, byte* packed, int size) =>
            Finish(Native.sling_crowd_send_all(Begin(), id, packed, (UIntPtr)size));
    }
}
