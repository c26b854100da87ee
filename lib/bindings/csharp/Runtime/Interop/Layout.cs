using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Stateling.Interop
{
    // A number or a bool in a struct, at any depth.
    struct Scalar
    {
        public string Name; // such as "Direction.x"; empty if the whole value is this scalar
        public Type Type;
        public int Offset;
        public bool IsFlag; // the one that says whether a Nullable has a value
        public int More;    // elements that follow it in a fixed buffer

        public int Size => Buffer.ByteLength(Array.CreateInstance(Type, 1));

        // As expressions read it; undefined if they cannot.
        public uint NativeType
        {
            get
            {
                switch (Type.GetTypeCode(Type))
                {
                    case TypeCode.Boolean: return Constants.Bool;
                    case TypeCode.SByte: return Constants.Int8;
                    case TypeCode.Byte: return Constants.Uint8;
                    case TypeCode.Int16: return Constants.Int16;
                    case TypeCode.Char:
                    case TypeCode.UInt16: return Constants.Uint16;
                    case TypeCode.Int32: return Constants.Int32;
                    case TypeCode.UInt32: return Constants.Uint32;
                    case TypeCode.Single: return Constants.Float;
                    case TypeCode.Double: return Constants.Double;
                    default: return Constants.Undefined;
                }
            }
        }
    }

    // Finds where this runtime puts the fields of a struct that holds no references.
    static class Layout
    {
        // Mono keeps the fields of a tuple in order, and .NET sorts them by size.
        public static bool IsChosenByRuntime(Type type) => !IsScalar(type) &&
            (type.IsAutoLayout || Array.Exists(Fields(type), f => IsChosenByRuntime(f.FieldType)));

        // Whether it has bytes that no scalar stands for: a pointer, or an array within the struct.
        public static bool HasHiddenBytes(Type type) => type.IsPointer || !IsScalar(type) &&
            (Has(type, "UnsafeValueTypeAttribute") || Has(type, "InlineArrayAttribute") ||
             Array.Exists(Fields(type), field => HasHiddenBytes(field.FieldType)));

        // The scalars in the order of their declaration. No call gives their offsets on every
        // runtime, so this clears each byte in turn and sees which scalars change. `read` gives
        // an array that holds the value which some bytes stand for.
        public static Scalar[] Scalars(Type type, int size, Func<byte[], Array> read)
        {
            var scalars = new List<Scalar>();
            List(type, "", scalars);
            Scalar[] found = scalars.ToArray();
            var bytes = new byte[size];
            new Span<byte>(bytes).Fill(1);
            List<object> before = Values(type, read(bytes).GetValue(0), new List<object>());
            for (int offset = size - 1; offset >= 0; offset--)
            {
                bytes[offset] = 0;
                List<object> after = Values(type, read(bytes).GetValue(0), new List<object>());
                bytes[offset] = 1;
                for (int i = 0; i < found.Length; i++)
                {
                    if (before[i].Equals(after[i]))
                        continue;
                    found[i].Offset = offset;
                    if (found[i].IsFlag)
                        break; // it caused the other changes
                }
            }
            return found;
        }

        // Whether each byte that is outside its fields is padding. It is not in a struct that is
        // larger than it declares, and a pointer cannot be found.
        public static bool HasKnownPadding(Type type) => IsScalar(type)
            ? !type.IsPointer
            : type.StructLayoutAttribute?.Size <= 1 && !Has(type, "InlineArrayAttribute") &&
              type.Name != "Vector`1" &&
              Array.TrueForAll(Fields(type), f => BufferOf(f) != null || HasKnownPadding(f.FieldType));

        // The offsets of the bytes that no scalar has.
        public static int[] Padding(Scalar[] scalars, int size)
        {
            var isUsed = new bool[size];
            foreach (Scalar scalar in scalars)
                Array.Fill(isUsed, true, scalar.Offset, scalar.Size * (1 + scalar.More));
            return Enumerable.Range(0, size).Where(offset => !isUsed[offset]).ToArray();
        }

        // The names and types of its fields, in order. Runtimes differ in those of their own types.
        public static string Describe(Type type) =>
            IsScalar(type) || type.Namespace?.Split('.')[0] == nameof(System)
                ? $"{type.Name}<{string.Join(",", Array.ConvertAll(type.GenericTypeArguments, Describe))}>"
                : string.Concat(Array.ConvertAll(
                    Fields(type), field => $"{Path("", field.Name)}({Describe(field.FieldType)})"));

        static bool IsScalar(Type type) => type.IsPrimitive || type.IsEnum || type.IsPointer;

        static bool Has(Type type, string attribute) => Array.Exists(
            type.GetCustomAttributes(false), found => found.GetType().Name == attribute);

        [return: MaybeNull]
        static FixedBufferAttribute BufferOf(FieldInfo field) =>
            field.GetCustomAttribute<FixedBufferAttribute>();

        static FieldInfo[] Fields(Type type)
        {
            FieldInfo[] fields = type.GetFields(
                BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic);
            Array.Sort(fields, (a, b) => a.MetadataToken.CompareTo(b.MetadataToken));
            return fields;
        }

        static void List(Type type, string name, List<Scalar> scalars, int more = 0)
        {
            var inner = Nullable.GetUnderlyingType(type);
            if (inner != null)
            {
                scalars.Add(
                    new Scalar { Name = Path(name, "HasValue"), Type = typeof(bool), IsFlag = true });
                List(inner, Path(name, "Value"), scalars);
            }
            else if (type.IsEnum)
                List(Enum.GetUnderlyingType(type), name, scalars);
            else if (type.IsPrimitive)
                scalars.Add(new Scalar { Name = name, Type = type, More = more });
            else if (!type.IsPointer)
                foreach (FieldInfo field in Fields(type))
                    List(field.FieldType, Path(name, field.Name), scalars, BufferOf(field)?.Length - 1 ?? more);
        }

        // The field of a property is called "<Power>k__BackingField".
        static string Path(string outer, string field) =>
            (outer.Length > 0 ? outer + "." : "") + field.TrimStart('<').Split('>')[0];

        // In the order of List. Each scalar of a Nullable without a value is DBNull.
        static List<object> Values(Type type, [AllowNull] object value, List<object> values)
        {
            var inner = Nullable.GetUnderlyingType(type);
            if (inner != null)
            {
                values.Add(value != null);
                Values(inner, value, values);
            }
            else if (!IsScalar(type))
                foreach (FieldInfo field in Fields(type))
                    Values(field.FieldType, value == null ? null : field.GetValue(value), values);
            else if (!type.IsPointer)
                values.Add(value ?? DBNull.Value);
            return values;
        }
    }
}
