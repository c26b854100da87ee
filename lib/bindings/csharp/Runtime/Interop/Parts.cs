namespace Stateling.Interop
{
    // One use of a set of states. Part 0 is the chart itself.
    struct Part
    {
        public int Outer;     // the part in which it was added
        public uint Parent;   // a member of the enum; in Parts, an id
        public string Prefix; // of its states' and variables' names, such as "LeftHand."
    }

    // A member of the enum of states can be a state in each part. Part n has the ids from
    // n times the number of members on.
    sealed class Parts
    {
        readonly Part[] parts;
        readonly uint members;
        readonly bool[] added; // by id

        public Parts(Part[] parts, int members)
        {
            this.parts = parts;
            this.members = (uint)members;
            added = new bool[parts.Length * members + 1];
        }

        public int Count => parts.Length;

        public ref Part this[int part] => ref parts[part];

        public uint Id(int part, uint member) => (uint)part * members + member;

        public int Of(uint id) => (int)((id - 1) / members);

        public bool Has(uint id) => added[id];

        public bool Has(int part, uint member) => Has(Id(part, member));

        public void Add(int part, uint member) => added[Id(part, member)] = true;

        // The state that a member means where it is used, or 0 if that is not clear. It is that of
        // this part or of one around it; or of the part whose parent is `near`; or the only one.
        public uint Find(uint member, int part, uint near)
        {
            for (; !Has(part, member); part = parts[part].Outer)
                if (part == 0)
                    return near == 0 ? Only(member) : Below(member, near);
            return Id(part, member);
        }

        // The first copy of a member from this part on, as a part; or Count.
        public int Next(uint member, int part)
        {
            while (part < Count && !Has(part, member))
                part++;
            return part;
        }

        uint Below(uint member, uint parent)
        {
            for (int part = Next(member, 1); part < Count; part = Next(member, part + 1))
                if (parts[part].Parent == parent)
                    return Id(part, member);
            return Only(member);
        }

        public uint Only(uint member)
        {
            int first = Next(member, 0);
            return first < Count && Next(member, first + 1) == Count ? Id(first, member) : 0;
        }
    }
}
