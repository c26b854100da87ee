// Just enough of Unity's surface for the manual's code.
using System.Collections.Generic;

namespace UnityEngine
{
    public class MonoBehaviour { }

    public class Animator
    {
        public readonly List<string> Played = new List<string>();

        public void Play(string clip) => Played.Add(clip);
    }

    public static class Time
    {
        public static float deltaTime = 0.016f;
    }

    public static class Input
    {
        public static float Horizontal;
        public static string Pressed;

        public static float GetAxisRaw(string axis) => axis == "Horizontal" ? Horizontal : 0;
        public static bool GetButtonDown(string button) => button == Pressed;
    }
}
