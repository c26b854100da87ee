using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Stateling.Interop
{
    // A payload as the library sees it: a value's bytes, then a label that stands for its type.
    static class Parcel
    {
        public const int LabelSize = sizeof(uint);
    }

    static unsafe class Parcel<T>
    {
        // Has T's bytes, and meets MemoryMarshal's demand for a struct whatever T is.
        struct Cell
        {
            public T Value;
        }

        public static readonly bool IsPlain = !RuntimeHelpers.IsReferenceOrContainsReferences<T>();
        static readonly int ValueSize =
            IsPlain ? MemoryMarshal.AsBytes<Cell>(new Cell[1]).Length : 0;
        static readonly uint Label = Hash(typeof(T).ToString());

        public static int Size => ValueSize + Parcel.LabelSize;

        public static void Pack(T value, byte* parcel)
        {
            uint label = Label;
            new Span<Cell>(parcel, 1)[0].Value = value;
            // After a struct of odd size the label is not aligned.
            Buffer.MemoryCopy(&label, parcel + ValueSize, Parcel.LabelSize, Parcel.LabelSize);
        }

        public static bool TryUnpack(IntPtr parcel, uint size, out T value)
        {
            var bytes = new ReadOnlySpan<byte>((void*)parcel, (int)size);
            bool fits = IsPlain && size == Size &&
                        MemoryMarshal.Read<uint>(bytes.Slice(ValueSize)) == Label;
            value = fits ? MemoryMarshal.Read<Cell>(bytes).Value : default(T);
            return fits;
        }

        // FNV-1a. Saves hold the label, so unlike GetHashCode it must be the same in every run.
        static uint Hash(string name)
        {
            uint hash = 2166136261;
            foreach (char c in name)
                hash = unchecked((hash ^ c) * 16777619);
            return hash;
        }
    }
}
