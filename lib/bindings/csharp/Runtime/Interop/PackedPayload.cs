using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Stateling.Interop
{
    // A payload as the library sees it: a value's bytes, then a label that stands for its type and
    // that type's fields.
    static unsafe class PackedPayload
    {
        public const int LabelSize = sizeof(uint);
        public const string LabelField = "__type"; // so that it moves with the fields before it

        // FNV-1a. Saves hold the label, so unlike GetHashCode it must be the same in every run.
        public static uint Label(string name)
        {
            uint hash = 2166136261;
            foreach (char c in name)
                hash = unchecked((hash ^ c) * 16777619);
            return hash;
        }

        // After a struct of odd size the label is not aligned.
        public static uint LabelOf(IntPtr packed, uint size) =>
            MemoryMarshal.Read<uint>(new Span<byte>((byte*)packed + size - LabelSize, LabelSize));

        public static void Copy(void* from, void* to, int size) =>
            Buffer.MemoryCopy(from, to, size, size);
    }

    // Most values are copied byte for byte, with zeros for their padding, so that equal values have
    // equal checksums. Where the runtime chooses the layout, they are copied field by field, so that
    // a save means the same to every runtime.
    static unsafe class PackedPayload<T>
    {
        // Has T's bytes, and meets MemoryMarshal's demand for a struct whatever T is.
        struct Cell
        {
            public T Value;
        }

        struct Run
        {
            public int Offset, Size;
        }

        public static readonly bool IsPlain = !RuntimeHelpers.IsReferenceOrContainsReferences<T>();
        static readonly int RawSize = IsPlain ? MemoryMarshal.AsBytes<Cell>(new Cell[1]).Length : 0;

        static readonly Run[] Runs = Array.Empty<Run>(); // none: it is copied whole
        static readonly int[] Padding = Array.Empty<int>();
        static readonly int ValueSize = RawSize;
        static readonly uint Label;

        // Saves of release 1.1 have a label without the fields, and those of 1.0 only raw bytes.
        static readonly uint LabelIn11, LabelIn10 = PackedPayload.Label(typeof(T).ToString());

        static PackedPayload()
        {
            if (!IsPlain)
                return;
            string name = typeof(T).ToString();
            if (Layout.IsChosenByRuntime(typeof(T)))
            {
                Scalar[] scalars = RawScalars();
                if (scalars.Length == 0 || Layout.HasHiddenBytes(typeof(T)))
                {
                    // It cannot be taken apart, so only a runtime with the same layout may read it.
                    name += $" at {string.Join(" ", Array.ConvertAll(scalars, scalar => scalar.Offset))}";
                }
                else
                {
                    name += " by field";
                    Runs = Array.ConvertAll(
                        scalars, scalar => new Run { Offset = scalar.Offset, Size = scalar.Size });
                    ValueSize = 0;
                    foreach (Run run in Runs)
                        ValueSize += run.Size;
                }
            }
            if (Runs.Length == 0 && Layout.HasKnownPadding(typeof(T)))
                Padding = Layout.Padding(RawScalars(), RawSize);
            LabelIn11 = PackedPayload.Label(name);
            Label = PackedPayload.Label(name + Layout.Describe(typeof(T)));
        }

        public static int Size => ValueSize + PackedPayload.LabelSize;

        // With their offsets in the packed form.
        public static Scalar[] Scalars()
        {
            Scalar[] scalars = RawScalars();
            for (int i = 0; i < Runs.Length; i++)
                scalars[i].Offset = i == 0 ? 0 : scalars[i - 1].Offset + Runs[i - 1].Size;
            return scalars;
        }

        public static void Pack(T value, byte* packed)
        {
            uint label = Label;
            PackedPayload.Copy(&label, packed + ValueSize, PackedPayload.LabelSize);
            if (Runs.Length == 0)
            {
                new Span<Cell>(packed, 1)[0].Value = value;
                foreach (int offset in Padding)
                    packed[offset] = 0;
                return;
            }
            byte* raw = stackalloc byte[RawSize];
            new Span<Cell>(raw, 1)[0].Value = value;
            foreach (Run run in Runs)
            {
                PackedPayload.Copy(raw + run.Offset, packed, run.Size);
                packed += run.Size;
            }
        }

        // `isCarried` says that the library has put each field in its place, whatever the label.
        public static bool TryUnpack(
            IntPtr packed, uint size, bool isCarried, [MaybeNullWhen(false)] out T value)
        {
            value = default(T);
            if (!IsPlain || size < PackedPayload.LabelSize)
                return false;
            uint label = PackedPayload.LabelOf(packed, size);
            if (size == Size && (label == Label || label == LabelIn11 || (isCarried && label != LabelIn10)))
                value = Runs.Length > 0 ? Assemble((byte*)packed) : Read((byte*)packed);
            else if (size == RawSize + PackedPayload.LabelSize && label == LabelIn10)
                value = Read((byte*)packed);
            else
                return false;
            return true;
        }

        static T Read(byte* raw) => MemoryMarshal.Read<Cell>(new Span<byte>(raw, RawSize)).Value;

        static T Assemble(byte* packed)
        {
            byte* raw = stackalloc byte[RawSize];
            new Span<byte>(raw, RawSize).Clear();
            foreach (Run run in Runs)
            {
                PackedPayload.Copy(packed, raw + run.Offset, run.Size);
                packed += run.Size;
            }
            return Read(raw);
        }

        static Scalar[] RawScalars() => Layout.Scalars(
            typeof(T), RawSize, bytes => new[] { MemoryMarshal.Read<Cell>(bytes).Value });
    }
}
