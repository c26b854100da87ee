using System;
using System.Diagnostics.CodeAnalysis;
using Stateling.Interop;

namespace Stateling
{
    /// <summary>Charts from W3C SCXML files.</summary>
    public static class Scxml
    {
        /// <summary>Makes a file the base of the chart. <c>Build</c> reads it, and throws a
        /// <see cref="StatelingException"/> with all of its errors; the chart's <c>Check</c> has its
        /// warnings. The file can use what the builder binds and declares.</summary>
        /// <remarks>A state or an event of the file is the member of your enum with the same name,
        /// ignoring case and punctuation: <c>hit.fire</c> is <c>HitFire</c>. One that has no member
        /// reads as null, and can be used by its name.</remarks>
        /// <param name="builder">It can have one file, and more states and transitions.</param>
        /// <param name="bytes">The file as it is on disk: a <c>TextAsset</c>'s <c>bytes</c>.</param>
        /// <param name="name">Stands for the file in messages.</param>
        /// <param name="log">Gets a line for each <c>&lt;log&gt;</c> that runs.</param>
        /// <param name="send">Gets the name and the values of each event that is sent to
        /// <c>#_parent</c>.</param>
        /// <param name="readPart">Gives the bytes of a <c>&lt;sling:part&gt;</c>, or null if there is
        /// none. It gets the part's <c>src</c>, after the folder of <paramref name="name"/>.</param>
        public static void LoadScxml<TOwner, TState, TEvent>(
            this ChartBuilder<TOwner, TState, TEvent> builder, ReadOnlySpan<byte> bytes,
            string name = "chart.scxml", [AllowNull] Action<TOwner, string> log = null,
            [AllowNull] Action<TOwner, string, Arguments> send = null,
            [AllowNull] Func<string, byte[]> readPart = null)
            where TOwner : class where TState : struct where TEvent : struct
        {
            Description<TOwner, TState, TEvent> description =
                Check.NotNull(builder, nameof(builder)).Description;
            if (description.Loader != null || builder.IsInPart)
                throw new InvalidOperationException(
                    "a chart can have one file, and not in a part; use another builder");

            description.Loader = new Loader(bytes.ToArray(), Check.Text(name, nameof(name)))
            {
                Logs = log != null,
                Sends = send != null,
                ReadPart = readPart
            };
            description.Table.Hooks[Declarations.LogHook] = Lambdas<TOwner, TState, TEvent>.Calling(
                (owner, arguments) => log?.Invoke(owner, Loader.LogLine(arguments)));
            description.Table.Hooks[Declarations.SendHook] = Lambdas<TOwner, TState, TEvent>.Calling(
                (owner, arguments) => send?.Invoke(owner, arguments.Name, arguments));
        }
    }
}
