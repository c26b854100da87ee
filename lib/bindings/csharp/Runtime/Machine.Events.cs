using Stateling.Interop;

namespace Stateling
{
    public sealed partial class Machine<TOwner, TState, TEvent>
    {
        /// <summary>Offers an event to the active leaf and then to its ancestors. Inside a
        /// callback it is queued.</summary>
        public Status Send(TEvent e) => FinishFor(e, Event(Verb.Send, e).Submit(this));

        /// <summary>Sends an event with a payload of any type. One that is or holds a reference
        /// keeps the machine from being saved for as long as it waits.</summary>
        public Status SendWith<T>(TEvent e, T payload) =>
            FinishFor(e, Event(Verb.Send, e).Submit(this, payload));

        /// <summary>Sends an event that, inside a callback, goes before all sent ones.</summary>
        public Status Raise(TEvent e) => FinishFor(e, Event(Verb.Raise, e).Submit(this));

        /// <summary>As <see cref="Raise"/>, with a payload.</summary>
        public Status RaiseWith<T>(TEvent e, T payload) =>
            FinishFor(e, Event(Verb.Raise, e).Submit(this, payload));

        /// <summary>As <see cref="Send(TEvent)"/>, but in a crowd the event waits until none of its
        /// machines is inside a callback.</summary>
        public Status Post(TEvent e) => FinishFor(e, Event(PostVerb, e).Submit(this));

        /// <summary>As <see cref="Post"/>, with a payload.</summary>
        public Status PostWith<T>(TEvent e, T payload) =>
            FinishFor(e, Event(PostVerb, e).Submit(this, payload));

        /// <summary>Sends an event that, if nothing handles it now, is tried again until this many
        /// seconds have passed. Each call keeps its own event, so for a held button call
        /// <c>Cancel(e)</c> first.</summary>
        public Status SendBuffered(TEvent e, double seconds) =>
            FinishFor(e, Timed(Verb.SendBuffered, e, seconds).Submit(this));

        /// <summary>As <see cref="SendBuffered"/>, with a payload.</summary>
        public Status SendBufferedWith<T>(TEvent e, double seconds, T payload) =>
            FinishFor(e, Timed(Verb.SendBuffered, e, seconds).Submit(this, payload));

        /// <summary>Sends an event after this many seconds. The tag is any number of yours, for
        /// <see cref="Cancel"/>.</summary>
        public Status SendDelayed(TEvent e, double seconds, int tag = 0) =>
            FinishFor(e, Timed(Verb.SendDelayed, e, seconds, tag).Submit(this));

        /// <summary>As <see cref="SendDelayed"/>, with a payload.</summary>
        public Status SendDelayedWith<T>(TEvent e, double seconds, T payload, int tag = 0) =>
            FinishFor(e, Timed(Verb.SendDelayed, e, seconds, tag).Submit(this, payload));

        /// <summary>Forgets the delayed, buffered and deferred events that match; no event, or tag
        /// 0, matches any. Gives <see cref="Status.Ignored"/> if there were none.</summary>
        public Status Cancel(TEvent? e = null, int tag = 0)
        {
            uint id = Ids<TEvent>.Of(e);
            return Finish(Native.sling_cancel(Begin(), id, unchecked((uint)tag)));
        }

        /// <summary>Does the least that makes a state active, without a transition of the chart.
        /// Inside a callback it is queued, and further changes give <see cref="Status.Ignored"/>
        /// until it has run. Refused in an exit.</summary>
        /// <param name="target">If it is active already, the change is ignored.</param>
        /// <param name="exit">False skips the exit of the sibling that is being left.</param>
        /// <param name="reenter">True makes an active target exit and enter again.</param>
        /// <param name="force">True goes through holds, and replaces a queued change.</param>
        public Status ChangeState(
            TState target, bool exit = true, bool reenter = false, bool force = false)
        {
            uint id = IdForCommand(target);
            return exit && !reenter && !force && TryKeepChange(id)
                ? Status.Queued
                : FinishFor(target, Request.Change(id, exit, reenter, force).Submit(this));
        }

        /// <summary>As <see cref="ChangeState(TState, bool, bool, bool)"/>, with a payload
        /// for exits and enters.</summary>
        public Status ChangeStateWith<T>(
            TState target, T payload, bool exit = true, bool reenter = false, bool force = false) =>
            FinishFor(target, Request.Change(IdForCommand(target), exit, reenter, force).Submit(this, payload));

        /// <summary>Says that an active state that holds until ready may be left. A transition
        /// that waits then goes on. For a state that is not active, it gives
        /// <see cref="Status.Ignored"/>.</summary>
        public Status Ready(TState state)
        {
            uint id = IdForCommand(state);
            return FinishFor(state, UnlessLate(Native.sling_ready(Begin(), id)));
        }

        /// <summary>As <see cref="Ready(TState)"/>, but it ends the state's hold time too.</summary>
        public Status CancelHold(TState state)
        {
            uint id = IdForCommand(state);
            return FinishFor(state, UnlessLate(Native.sling_cancel_hold(Begin(), id)));
        }

        /// <summary>Drops the transitions that wait on a hold. Gives <see cref="Status.Ignored"/>
        /// if there were none.</summary>
        public Status CancelWaiting() => Finish(Native.sling_cancel_waiting(Begin()));

        Verb PostVerb => Driver.Handle.IsCrowd ? Verb.Post : Verb.Send;

        static Request Event(Verb verb, TEvent e) =>
            new Request { Verb = verb, Id = Ids<TEvent>.Of(e) };

        Request Timed(Verb verb, TEvent e, double seconds, int tag = 0) => new Request
        {
            Verb = verb,
            Id = Ids<TEvent>.Of(e),
            Ticks = Check.Ticks(seconds, Chart.TicksPerSecond),
            Tag = unchecked((uint)tag)
        };
    }
}
