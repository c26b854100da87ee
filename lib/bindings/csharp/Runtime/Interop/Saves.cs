using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;

namespace Stateling.Interop
{
    // What saving a machine and saving a crowd have in common.
    static unsafe class Saves
    {
        public delegate bool Saver(Span<byte> buffer, out int size);

        public static byte[] ToArray(Saver trySave)
        {
            trySave(default(Span<byte>), out int size);
            var save = new byte[size];
            trySave(save, out size);
            return save;
        }

        // A buffer that is too small is an answer, and no error.
        public static int Fitted(int status) =>
            status == (int)ErrorCode.Buffer ? (int)Status.Ignored : status;

        // An empty span has no address, but must still count as a save that is cut short.
        public static ref byte FirstByte(ReadOnlySpan<byte> save) =>
            ref MemoryMarshal.GetReference(save.IsEmpty ? (ReadOnlySpan<byte>)new byte[1] : save);

        // Comes before a byte is written: a key that left its machine in a save could one day
        // stand for another object.
        public static void RequirePossible(
            Driver driver, bool isBusy, [AllowNull] Type waiting, string method)
        {
            driver.RequireThread();
            if (isBusy)
                throw StatelingException.From((int)ErrorCode.Busy, method);
            if (waiting != null)
                throw new InvalidOperationException(
                    $"{method}: a {waiting} waits as a payload, and references " +
                    "cannot be saved; send an id in its place, or wait until CanSave");
        }

        public static sling_mapping Whole(bool runCallbacks) => new sling_mapping
        {
            size = (UIntPtr)sizeof(sling_mapping),
            flags = Constants.MapWhole | (runCallbacks ? Constants.MapCallbacks : 0)
        };

        // The mapping lasts as long as the scratch. Any of the renames may be null.
        public static sling_mapping Mapping<TState, TEvent>(
            Scratch scratch, Parts parts, [AllowNull] IReadOnlyDictionary<string, TState> states,
            [AllowNull] IReadOnlyDictionary<string, TEvent> events,
            [AllowNull] IReadOnlyDictionary<string, string> variables)
            where TState : struct where TEvent : struct
        {
            int most = (states?.Count ?? 0) * parts.Count + (events?.Count ?? 0) + (variables?.Count ?? 0);
            var rows = (sling_rename*)scratch.Zeros((most + 1) * sizeof(sling_rename));
            int count = 0;
            Action<uint, string, uint, IntPtr> add = (kind, old, id, name) =>
                rows[count++] = new sling_rename
                {
                    old_name = scratch.Text(Check.Text(old, "name")), new_id = id, new_name = name,
                    kind = kind
                };

            foreach (KeyValuePair<string, TState> rename in OrNone(states))
            {
                uint member = Ids<TState>.Of(rename.Value);
                for (int part = 0; part < parts.Count; part++)
                    if (parts.Has(part, member) || (part == 0 && parts.Next(member, 0) == parts.Count))
                        add(Constants.RenameState, parts[part].Prefix + rename.Key,
                            parts.Id(part, member), IntPtr.Zero);
            }
            foreach (KeyValuePair<string, TEvent> rename in OrNone(events))
                add(Constants.RenameEvent, rename.Key, Ids<TEvent>.Of(rename.Value), IntPtr.Zero);
            foreach (KeyValuePair<string, string> rename in OrNone(variables))
                add(Constants.RenameVariable, rename.Key, 0,
                    scratch.Text(Check.Text(rename.Value, "name")));

            return new sling_mapping
            {
                size = (UIntPtr)sizeof(sling_mapping),
                renames = (IntPtr)rows,
                rename_count = (UIntPtr)count,
                rename_size = (UIntPtr)sizeof(sling_rename),
                flags = Constants.MapCallbacks
            };
        }

        static IEnumerable<KeyValuePair<string, T>> OrNone<T>(
            [AllowNull] IEnumerable<KeyValuePair<string, T>> renames) =>
            renames ?? Array.Empty<KeyValuePair<string, T>>();
    }
}
