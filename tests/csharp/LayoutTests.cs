// Holds what the binding repeats from the C headers equal to them.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Stateling;

sealed class LayoutTests
{
    const BindingFlags Static = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static;
    static readonly Assembly Binding = typeof(Machine).Assembly;

    static readonly Type[] Types =
        Binding.GetTypes().Concat(typeof(Scxml).Assembly.GetTypes()).ToArray();

    static string Source(string path) =>
        Path.Combine(Environment.GetEnvironmentVariable("srcdir"), path);

    static string Headers => string.Concat(
        Directory.GetFiles(Source("include/stateling"), "*.h").Select(File.ReadAllText));

    static Type Internal(string name) => Binding.GetType("Stateling.Interop." + name, true);

    static MethodInfo[] Methods(Func<MethodInfo, bool> wanted) => Types
        .SelectMany(type => type.GetMethods(Static | BindingFlags.Instance | BindingFlags.DeclaredOnly))
        .Where(wanted).ToArray();

    static bool IsCallbackMark(CustomAttributeData mark) =>
        mark.AttributeType.Name == "MonoPInvokeCallbackAttribute";

    static string Assertion(string holds) => $"_Static_assert({holds}, \"{holds}\");";

    static IEnumerable<string> Constants(Type type, string prefix) =>
        type.GetFields(Static).Select(field => Assertion(
            prefix + Regex.Replace(field.Name, "(?<=.)[A-Z]", "_$0").ToUpperInvariant() +
            $" == {field.GetRawConstantValue()}"));

    // The initializer finds a field of C's that hides in padding.
    static IEnumerable<string> Layout(Type type) => type.GetFields()
        .SelectMany(field => new[]
        {
            $"offsetof({type.Name}, {field.Name}) == {Marshal.OffsetOf(type, field.Name)}",
            $"sizeof(({type.Name} *)0)->{field.Name} == {Marshal.SizeOf(field.FieldType)}"
        })
        .Append($"sizeof({type.Name}) == {Marshal.SizeOf(type)}")
        .Select(Assertion)
        .Append($"{type.Name} a_{type.Name} = {{{string.Join(", ", type.GetFields().Select(Zero))}}};");

    static string Zero(FieldInfo field) =>
        field.FieldType.IsPrimitive || field.FieldType.IsPointer ? "0" : "{0}";

    // The C# type that a C parameter or result needs, with IntPtr for every pointer.
    static string Shape(string c) =>
        c.Contains('*') || c.Contains("_fn ") ? "IntPtr" :
        c.Contains("size_t") ? "UIntPtr" :
        c.Contains("uint64_t") ? "UInt64" :
        Regex.IsMatch(c, @"uint32_t|sling_\w+_id") ? "UInt32" :
        Regex.IsMatch(c, "int32_t|sling_status") ? "Int32" :
        c.Contains("float") ? "Single" :
        c.Contains("double") ? "Double" : c.Trim() == "void" ? "Void" : c;

    static string Shape(Type type) => type.IsPointer ? "IntPtr" : type.Name;

    public void structs_and_constants_match_the_headers()
    {
        string[] lines = new[] { "stateling.h", "stateling/loader.h", "stateling/scxml.h" }
            .Select(header => $"#include <{header}>")
            .Concat(Types.Where(type => type.Name.StartsWith("sling_", StringComparison.Ordinal))
                .SelectMany(Layout))
            .Concat(Constants(Internal("Constants"), "SLING_"))
            .Concat(Constants(typeof(Status), "SLING_"))
            .Concat(Constants(typeof(ErrorCode), "SLING_ERROR_"))
            .Concat(Constants(typeof(TraceKind), "SLING_TRACE_"))
            .ToArray();
        File.WriteAllLines("layout.c", lines);
        using (var compiler = Process.Start(
            "sh", $"-c \"$CC -fsyntax-only -Wextra -Werror -I'{Source("include")}' layout.c\""))
        {
            compiler.WaitForExit();
            Expect.Equal(0, compiler.ExitCode);
        }

        // The binding passes none of the errors that are left out on to its caller.
        var named = new Regex(@"SLING_(TRACE_|ERROR_(?!FLAGS|AGENT|RANGE))\w+ =");
        Expect.Equal("", string.Join(" ", named.Matches(Headers).Select(match => match.Value)
            .Where(name => !lines.Any(line => line.Contains(name)))));
    }

    public void imports_match_the_prototypes_and_are_exported()
    {
        string headers = Headers;
        MethodInfo[] imports = Methods(method => method.Attributes.HasFlag(MethodAttributes.PinvokeImpl));
        Expect.True(imports.Length > 70, "the imports to be found");
        foreach (MethodInfo import in imports)
        {
            Match c = Regex.Match(headers, $@"SLING_API ([\w *]+)\b{import.Name}\(([^)]*)\);");
            IEnumerable<string> inC =
                c.Groups[2].Value.Split(',').Append(c.Groups[1].Value).Select(Shape);
            IEnumerable<string> here = import.GetParameters().Select(p => p.ParameterType)
                .Append(import.ReturnType).Select(Shape);
            Expect.Equal(string.Join(" ", inC.Prepend(import.Name)),
                         string.Join(" ", here.Prepend(import.Name)));
            Marshal.Prelink(import);
        }
    }

    public void callbacks_are_static_and_marked_for_ahead_of_time_compilers()
    {
        MethodInfo[] marked = Methods(method => method.CustomAttributes.Any(IsCallbackMark));
        foreach (MethodInfo method in marked)
            RuntimeHelpers.RunClassConstructor(method.DeclaringType.TypeHandle);
        var callbacks =
            (List<Delegate>)Internal("Callbacks").GetField("Delegates", Static).GetValue(null);
        Expect.Equal(marked.Length, callbacks.Count);
        foreach (Delegate callback in callbacks)
        {
            MethodInfo method = callback.Method;
            Expect.True(method.IsStatic && !method.DeclaringType.IsGenericType, method.Name + " static");
            Expect.Equal(callback.GetType(),
                         method.CustomAttributes.Single(IsCallbackMark).ConstructorArguments[0].Value);
        }
    }

    // IL2CPP refuses handles that track resurrection, and runs no code that is made at run time.
    public void the_sources_use_nothing_that_il2cpp_lacks()
    {
        string[] files = new[] { "Runtime", "Scxml~" }.SelectMany(folder => Directory.GetFiles(
            Source("lib/bindings/csharp/" + folder), "*.cs", SearchOption.AllDirectories)).ToArray();
        var lacking = new Regex(
            @"TrackResurrection|WeakReference|\.Emit\b|Linq\.Expressions|MakeGeneric|\bdynamic\b|Prelink");
        Expect.True(files.Length > 40, "the sources to be found");
        Expect.Equal("", string.Join(" ", files.Where(file => lacking.IsMatch(File.ReadAllText(file)))));
    }

    public void the_packages_have_the_librarys_version()
    {
        string version = Regex.Match(Headers, "#define SLING_VERSION (\"[^\"]+\")").Groups[1].Value;
        Expect.Contains($"\"version\": {version},",
                        File.ReadAllText(Source("lib/bindings/csharp/package.json")));
        string scxml = File.ReadAllText(Source("lib/bindings/csharp/Scxml~/package.json"));
        Expect.Contains($"\"version\": {version},", scxml);
        Expect.Contains($"\"org.stateling.stateling\": {version}", scxml);
    }
}
