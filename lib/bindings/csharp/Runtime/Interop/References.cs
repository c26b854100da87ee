using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;

namespace Stateling.Interop
{
    // The library copies payloads as bytes. So one that is or holds a reference travels as a
    // key, and waits here for as long as the machine has that key.
    sealed unsafe class References
    {
        public struct Key
        {
            public long Number; // never used twice by one machine
        }

        abstract class Entry
        {
            public long Number;

            public abstract Type Type { get; }
            // Null for a struct, which would need a box.
            [MaybeNull] public abstract object Object { get; }
            public abstract void Empty();
        }

        sealed class Entry<T> : Entry
        {
            [AllowNull] public T Payload;

            public override Type Type => typeof(T);
            [MaybeNull] public override object Object =>
                typeof(T).IsValueType ? null : Payload as object;
            public override void Empty() => Payload = default(T);
        }

        // The first `used` are full. The rest are kept for reuse, so that sending makes no garbage.
        readonly List<Entry> entries = new List<Entry>();
        int used;
        long issued;

        [MaybeNull] public Type WaitingType => used > 0 ? entries[0].Type : null;

        public Key Add<T>(T payload)
        {
            int free = used;
            while (free < entries.Count && !(entries[free] is Entry<T>))
                free++;
            if (free == entries.Count)
                entries.Add(new Entry<T>());
            var entry = (Entry<T>)entries[free];
            entry.Payload = payload;
            entry.Number = ++issued;
            Swap(free, used++);
            return new Key { Number = issued };
        }

        public bool TryGet<T>(IntPtr packed, uint size, [MaybeNullWhen(false)] out T payload)
        {
            int index = IndexOf(packed, size);
            var entry = index < 0 ? null : entries[index];
            if (entry is Entry<T> exact)
            {
                payload = exact.Payload;
                return true;
            }
            var other = entry?.Object;
            payload = other is T ? (T)other : default(T);
            return other is T;
        }

        public void Clear() => KeepFirst(0);

        // Only between calls, when the queues are empty and the machine holds all that waits.
        public void ReleaseDelivered(IntPtr machine)
        {
            if (used == 0)
                return;
            int count = (int)Native.sling_kept_payloads(machine, null, null, UIntPtr.Zero);
            IntPtr* payloads = stackalloc IntPtr[count + 1];
            uint* sizes = stackalloc uint[count + 1];
            Native.sling_kept_payloads(machine, payloads, sizes, (UIntPtr)count);
            int kept = 0;
            for (int i = 0; i < count; i++)
            {
                int index = IndexOf(payloads[i], sizes[i]);
                if (index >= kept) // one event can wait in several regions, with one key
                    Swap(index, kept++);
            }
            KeepFirst(kept);
        }

        int IndexOf(IntPtr packed, uint size)
        {
            if (!PackedPayload<Key>.TryUnpack(packed, size, false, out Key key))
                return -1;
            int index = used - 1;
            while (index >= 0 && entries[index].Number != key.Number)
                index--;
            return index;
        }

        void KeepFirst(int count)
        {
            while (used > count)
                entries[--used].Empty();
        }

        void Swap(int a, int b)
        {
            Entry first = entries[a];
            entries[a] = entries[b];
            entries[b] = first;
        }
    }
}
