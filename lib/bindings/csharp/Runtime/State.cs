using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;

namespace Stateling
{
    /// <summary>A state written as a class. Each machine has an instance of its own, made with the
    /// machine, so its fields belong to one character. Saves do not hold them.</summary>
    public abstract class State<TOwner, TState, TEvent>
        where TOwner : class where TState : struct where TEvent : struct
    {
        [AllowNull, MaybeNull] Machine<TOwner, TState, TEvent> machine;
        [AllowNull, MaybeNull] TOwner owner;

        /// <summary>The state that this instance serves; set after the constructor.</summary>
        public TState Id { get; private set; }

        /// <summary>The machine that this instance belongs to; not yet in the constructor.
        /// </summary>
        public Machine<TOwner, TState, TEvent> Machine => machine ?? throw Unattached();

        /// <summary>The character; not yet in the constructor.</summary>
        public TOwner Owner
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => owner ?? Machine.Owner;
        }

        /// <summary>The running callback's event, payload, source and target.</summary>
        protected Call<TOwner, TState, TEvent> Call => Machine.Call;

        /// <summary>Runs on entry, with the state active.</summary>
        public virtual void Enter() { }

        /// <summary>Runs on exit, with the state still active.</summary>
        public virtual void Exit() { }

        /// <summary>Runs in <see cref="Phase.Update"/>.</summary>
        public virtual void Update(float deltaTime) { }

        /// <summary>Runs in <see cref="Phase.Fixed"/>.</summary>
        public virtual void FixedUpdate(float deltaTime) { }

        /// <summary>Runs in <see cref="Phase.Late"/>.</summary>
        public virtual void LateUpdate(float deltaTime) { }

        /// <summary>Runs in <see cref="Phase.Animation"/>.</summary>
        public virtual void AnimationUpdate(float deltaTime) { }

        /// <summary>Gets the events that none of this state's transitions took. Returns true if it
        /// has handled the event, and false to let it bubble on.</summary>
        public virtual bool OnEvent(TEvent e) => false;

        /// <summary>Asks for a change, which happens once the running step is complete. See
        /// <see cref="Machine{TOwner, TState, TEvent}.ChangeState(TState, bool, bool, bool)"/>.</summary>
        protected Status ChangeState(
            TState target, bool exit = true, bool reenter = false, bool force = false) =>
            Machine.ChangeState(target, exit, reenter, force);

        InvalidOperationException Unattached() => new InvalidOperationException(
            $"this {GetType().Name} has no machine or owner yet; use them in Enter, " +
            "or pass the owner in from a factory: State(id, owner => new ...)");

        internal void Attach(Machine<TOwner, TState, TEvent> to, TState id)
        {
            if (machine != null && !machine.IsDisposed)
                throw new InvalidOperationException(
                    $"state {id}: this {GetType().Name} already serves a state; " +
                    "make the factory return a new one each time");
            machine = to;
            owner = to.Owner;
            Id = id;
        }
    }
}
