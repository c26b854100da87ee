using System;
using System.Collections.Generic;
using Stateling;

static class Expect
{
    public static void True(bool holds, string what)
    {
        if (!holds)
            throw new Exception("expected " + what);
    }

    public static void Equal<T>(T expected, T actual) =>
        True(EqualityComparer<T>.Default.Equals(expected, actual), $"<{expected}>, not <{actual}>");

    public static void Contains(string part, string text) =>
        True(text.Contains(part), $"<{part}> in <{text}>");

    public static T Throws<T>(Action action, string partOfMessage = "") where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception) when (exception.GetType() == typeof(T))
        {
            Contains(partOfMessage, exception.Message);
            return exception;
        }
        throw new Exception("expected a " + typeof(T).Name);
    }

    public static void Refused(ErrorCode code, Action action, string partOfMessage = "") =>
        Equal(code, Throws<StatelingException>(action, partOfMessage).Code);
}
