using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.ExceptionServices;

namespace Stateling.Interop
{
    // What the callbacks of one build's loads share. The user is asked once for each part.
    sealed unsafe class Reading
    {
        public readonly Scratch Scratch;
        public List<string> Messages = new List<string>();

        readonly Dictionary<string, KeyValuePair<IntPtr, int>> parts =
            new Dictionary<string, KeyValuePair<IntPtr, int>>();
        [AllowNull, MaybeNull] readonly Func<string, byte[]> readPart;

        public Reading(Scratch scratch, [AllowNull] Func<string, byte[]> readPart)
        {
            Scratch = scratch;
            this.readPart = readPart;
        }

        // The first exception of the user's function, which must not unwind through C.
        [AllowNull, MaybeNull] public ExceptionDispatchInfo Failure { get; private set; }

        public bool TryGetPart(string path, out IntPtr bytes, out UIntPtr size)
        {
            if (!parts.TryGetValue(path, out KeyValuePair<IntPtr, int> part))
                parts[path] = part = Read(path);
            bytes = part.Key;
            size = (UIntPtr)part.Value;
            return bytes != IntPtr.Zero;
        }

        KeyValuePair<IntPtr, int> Read(string path)
        {
            try
            {
                var bytes = readPart?.Invoke(path);
                if (bytes != null)
                {
                    IntPtr copy = Scratch.Zeros(bytes.Length + 1);
                    bytes.CopyTo(new Span<byte>((void*)copy, bytes.Length));
                    return new KeyValuePair<IntPtr, int>(copy, bytes.Length);
                }
            }
            catch (Exception exception)
            {
                Failure = Failure ?? ExceptionDispatchInfo.Capture(exception);
            }
            return default(KeyValuePair<IntPtr, int>);
        }
    }
}
