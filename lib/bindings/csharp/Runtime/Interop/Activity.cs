using System;
using System.Collections;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Threading;
using System.Threading.Tasks;

namespace Stateling.Interop
{
    // A coroutine or a task that lasts for one stay in a state.
    abstract class Activity
    {
        public object Key = ""; // stands for the call of RunCoroutine or RunTask
        public uint State;
        public long CallNumber; // of the callback that began it
        bool isOver;

        // Lets it go on, in a callback of its state. Gives true as it reaches its end.
        public bool Continue(Machine machine)
        {
            if (isOver)
                return false;
            isOver = true; // also if it throws
            return isOver = Step(machine);
        }

        public abstract void Cancel();

        protected abstract bool Step(Machine machine);

        // Rethrows what a finished task threw. Its state is still active, so a cancellation is not
        // ours, but a failure such as a time-out.
        protected static bool HasEnded(Task task)
        {
            if (!task.IsCompleted)
                return false;
            task.GetAwaiter().GetResult();
            return true;
        }
    }

    sealed class TaskActivity : Activity, IDisposable
    {
        readonly CancellationTokenSource source = new CancellationTokenSource();
        readonly Lazy<Task> task;

        public TaskActivity(Func<CancellationToken, Task> begin) =>
            task = new Lazy<Task>(() => begin(source.Token), LazyThreadSafetyMode.None);

        protected override bool Step(Machine machine) => HasEnded(Check.NotNull(task.Value, "task"));

        public override void Cancel()
        {
            using (this)
                source.Cancel();
        }

        public void Dispose() => source.Dispose();
    }

    sealed class CoroutineActivity : Activity
    {
        readonly Stack<IEnumerator> routines = new Stack<IEnumerator>();
        Task awaited = Task.CompletedTask;
        ulong due; // on its state's clock

        public CoroutineActivity(IEnumerator routine) =>
            routines.Push(Check.NotNull(routine, "coroutine"));

        protected override bool Step(Machine machine)
        {
            ulong now = Native.sling_time_in(machine.Pointer, State);
            if (now < due || !HasEnded(awaited))
                return false;
            while (routines.Count > 0 && !machine.IsDisposed)
            {
                IEnumerator routine = routines.Peek();
                if (!routine.MoveNext())
                    Pop();
                else if (routine.Current is IEnumerator inner)
                    routines.Push(inner);
                else
                {
                    awaited = routine.Current as Task ?? Task.CompletedTask;
                    due = now + Check.Ticks(Seconds(routine.Current), machine.Compiled.TicksPerSecond);
                    return false;
                }
            }
            return true;
        }

        // Disposing of an iterator runs its `finally` blocks.
        public override void Cancel()
        {
            if (routines.Count == 0)
                return;
            try
            {
                Pop();
            }
            finally
            {
                Cancel();
            }
        }

        void Pop() => (routines.Pop() as IDisposable)?.Dispose();

        static double Seconds([AllowNull] object yielded)
        {
            if (yielded == null || yielded is Task)
                return 0;
            if (yielded is float || yielded is double || yielded is int)
                return Math.Max(0, Convert.ToDouble(yielded, null));

            // Unity gives no way to ask one for its time, which is its only field.
            Type type = yielded.GetType();
            if (type.FullName == "UnityEngine.WaitForSeconds")
                foreach (FieldInfo field in type.GetFields(BindingFlags.Instance | BindingFlags.NonPublic))
                    if (field.FieldType == typeof(float))
                        return Seconds(field.GetValue(yielded));
            throw new InvalidOperationException(
                $"a state's coroutine cannot wait for a {type.Name}; yield null, a number of seconds, " +
                "a WaitForSeconds, an IEnumerator such as WaitUntil, or a Task");
        }
    }
}
