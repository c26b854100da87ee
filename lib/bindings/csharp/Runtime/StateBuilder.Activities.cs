using System;
using System.Collections;
using System.ComponentModel;
using System.Threading;
using System.Threading.Tasks;
using Stateling.Interop;

namespace Stateling
{
    /// <summary>Lets the compiler refuse an async callback. You need not name it.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public delegate TTask AsyncLambda<TOwner, TTask>(TOwner owner) where TTask : Task;

    /// <summary>The same, for a callback that takes the call too.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public delegate TTask AsyncLambda<TOwner, TCall, TTask>(TOwner owner, TCall call)
        where TTask : Task;

    // Work that lasts longer than a callback.
    public sealed partial class StateBuilder<TOwner, TState, TEvent>
    {
        /// <summary>Runs a coroutine for as long as the state is active. It begins on entry, goes on
        /// in <see cref="Phase.Update"/>, and is stopped at the exit, where its <c>finally</c>
        /// blocks run. It may yield null for the next update, a number of seconds or a
        /// <c>WaitForSeconds</c>, a task, or another <see cref="IEnumerator"/>, such as
        /// <c>WaitUntil</c>. Seconds pass on the machine's clock.</summary>
        /// <param name="coroutine">Makes the coroutine, for each stay.</param>
        /// <param name="done">An event to raise if it runs to its end.</param>
        public StateBuilder<TOwner, TState, TEvent> RunCoroutine(
            Func<TOwner, IEnumerator> coroutine, TEvent? done = null)
        {
            Check.NotNull(coroutine, nameof(coroutine));
            return Run(owner => new CoroutineActivity(coroutine(owner)), done);
        }

        /// <summary>Runs a task for as long as the state is active. It begins on entry, and its
        /// token is cancelled at the exit: pass that to all that you await. If the task fails, or
        /// something else cancels it, while the state is active, the next
        /// <see cref="Phase.Update"/> rethrows.</summary>
        /// <param name="task">Begins the task, for each stay.</param>
        /// <param name="done">An event to raise in the first update after it has ended.</param>
        public StateBuilder<TOwner, TState, TEvent> RunTask(
            Func<TOwner, CancellationToken, Task> task, TEvent? done = null)
        {
            Check.NotNull(task, nameof(task));
            return Run(owner => new TaskActivity(token => task(owner, token)), done);
        }

        // The compiler picks the overloads below for a lambda that gives a task, and refuses it. With a
        // plain Func, a lambda that only throws would match them too.

        /// <summary>Use <see cref="RunTask"/>.</summary>
        [Obsolete(Async.Advice, true), EditorBrowsable(EditorBrowsableState.Never)]
        public StateBuilder<TOwner, TState, TEvent> OnEnter<TTask>(
            AsyncLambda<TOwner, TTask> action)
            where TTask : Task => throw Async.Refusal(Row.Id);

        /// <summary>Use <see cref="RunTask"/>.</summary>
        [Obsolete(Async.Advice, true), EditorBrowsable(EditorBrowsableState.Never)]
        public StateBuilder<TOwner, TState, TEvent> OnEnter<TTask>(
            AsyncLambda<TOwner, Call<TOwner, TState, TEvent>, TTask> action)
            where TTask : Task => throw Async.Refusal(Row.Id);

        /// <summary>Use <see cref="RunTask"/>.</summary>
        [Obsolete(Async.Advice, true), EditorBrowsable(EditorBrowsableState.Never)]
        public StateBuilder<TOwner, TState, TEvent> OnUpdate<TTask>(
            AsyncLambda<TOwner, TTask> action)
            where TTask : Task => throw Async.Refusal(Row.Id);

        /// <summary>Use <see cref="RunTask"/>.</summary>
        [Obsolete(Async.Advice, true), EditorBrowsable(EditorBrowsableState.Never)]
        public StateBuilder<TOwner, TState, TEvent> OnUpdate<TTask>(
            AsyncLambda<TOwner, Call<TOwner, TState, TEvent>, TTask> action)
            where TTask : Task => throw Async.Refusal(Row.Id);

        StateBuilder<TOwner, TState, TEvent> Run(Func<TOwner, Activity> create, TEvent? done)
        {
            Ids<TEvent>.Of(done);
            Callback<TOwner, TState, TEvent> cancel = (_, call) => call.Machine.Activities.Cancel(create);
            Callback<TOwner, TState, TEvent> step = (owner, call) =>
            {
                // There is none on entry, and none after a load.
                Machine<TOwner, TState, TEvent> machine = call.Machine;
                Activity activity = machine.Activities.Find(create) ??
                                    machine.Activities.Add(create, create(owner), machine.Frame);
                if (activity.Continue(machine) && done.HasValue && !machine.IsDisposed)
                    machine.Raise(done.Value);
            };
            // A skipped exit may have left the last stay's.
            return OnEnter(cancel).OnEnter(step).OnUpdate(step).OnExit(cancel);
        }
    }
}
