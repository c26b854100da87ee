namespace Stateling
{
    /// <summary>A kind of update. There are eight; cast 4 to 7 for phases of your own.</summary>
    public enum Phase
    {
        /// <summary>Each frame; the phase that <see cref="Machine.Tick"/> runs.</summary>
        Update = 0,
        /// <summary>Each physics step.</summary>
        Fixed = 1,
        /// <summary>After the frame's updates.</summary>
        Late = 2,
        /// <summary>When animation is applied.</summary>
        Animation = 3
    }
}
