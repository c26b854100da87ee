// The compiler must refuse each line that says so, and no other.
using System;
using System.Threading.Tasks;
using Stateling;

public static class Async
{
    public static void Describe(StateBuilder<object, DayOfWeek, NoEvent> state)
    {
        state.OnEnter(async _ => await Task.Yield()); // refused
        state.OnEnter(async (_, call) => await Task.Yield()); // refused
        state.OnEnter(_ => Task.Delay(1)); // refused
        state.OnUpdate(async _ => await Task.Yield()); // refused
        state.OnUpdate(async (_, call) => await Task.Yield()); // refused
        state.OnEnter(_ => throw new FormatException());
        state.OnUpdate(owner => owner.GetHashCode());
        state.RunTask(async (_, token) => await Task.Delay(1, token));
    }
}
