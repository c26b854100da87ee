using System;
using System.Diagnostics.CodeAnalysis;
using Stateling.Interop;

namespace Stateling
{
    public abstract unsafe partial class Machine
    {
        [AllowNull, MaybeNull] internal ChangeQueue Changes; // null until it has had a listener

        // Raises the events for what is in the queue.
        internal abstract void ReportChanges();

        internal void NoteSettled(sling_call* call)
        {
            if (Changes == null)
                return;
            Changes.Add(new Move
            {
                Region = call->state, From = call->source, To = call->target, Blend = call->dt
            });
            Driver.Schedule(this);
        }

        // Call it before and after a load that runs no callbacks.
        internal void NoteLoad(bool isAfter)
        {
            if (Changes == null)
                return;
            Changes.AddLoad((IntPtr)Block, Compiled, isAfter);
            Driver.Schedule(this);
        }
    }

    public sealed unsafe partial class Machine<TOwner, TState, TEvent>
    {
        [AllowNull, MaybeNull] Action<TState?, TState?> stateChanged;
        [AllowNull, MaybeNull] Action<RegionChange<TState>> regionChanged;

        /// <summary>Raised once for each region whose leaf a call has changed or entered again, with
        /// the old leaf and the new one. Null stands for no leaf, as before a start. It comes after
        /// the call's callbacks, so a handler may use the machine freely.</summary>
        public event Action<TState?, TState?> StateChanged
        {
            add
            {
                Listen();
                stateChanged += value;
            }
            remove => stateChanged -= value;
        }

        /// <summary>As <see cref="StateChanged"/>, with the region and the time to blend for.</summary>
        public event Action<RegionChange<TState>> RegionChanged
        {
            add
            {
                Listen();
                regionChanged += value;
            }
            remove => regionChanged -= value;
        }

        internal override void ReportChanges()
        {
            while (!IsDisposed && Changes != null && Changes.TryTake(out Move move))
            {
                try
                {
                    stateChanged?.Invoke(Ids<TState>.State(move.From), Ids<TState>.State(move.To));
                    if (!IsDisposed)
                        regionChanged?.Invoke(new RegionChange<TState>(this, move));
                }
                catch
                {
                    Driver.Schedule(this); // for the other regions
                    throw;
                }
            }
        }

        void Listen()
        {
            RequireOpen();
            Changes = Changes ?? new ChangeQueue();
            Character[DriverHandle.HasListener] = 1;
        }
    }
}
