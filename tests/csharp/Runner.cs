// Runs each public method of each class whose name ends in "Tests", on a fresh instance. An
// argument picks the tests whose "Class.method" holds it.
using System;
using System.Linq;
using System.Reflection;

static class Runner
{
    const BindingFlags Own =
        BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly;

    static int Main(string[] arguments)
    {
        MethodInfo[] tests = typeof(Runner).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
            .SelectMany(type => type.GetMethods(Own))
            .Where(test => arguments.All(NameOf(test).Contains))
            .ToArray();
        int failures = tests.Count(test => !Passes(test));
        int percent = tests.Length == 0 ? 0 : 100 * (tests.Length - failures) / tests.Length;
        Console.WriteLine($"{percent}%: Checks: {tests.Length}, Failures: {failures}, Errors: 0");
        return percent == 100 ? 0 : 1;
    }

    static string NameOf(MethodInfo test) => test.DeclaringType.Name + "." + test.Name;

    static bool Passes(MethodInfo test)
    {
        try
        {
            test.Invoke(Activator.CreateInstance(test.DeclaringType), null);
            return true;
        }
        catch (TargetInvocationException failure)
        {
            Console.WriteLine($"FAILED {NameOf(test)}: {failure.InnerException}\n");
            return false;
        }
    }
}
