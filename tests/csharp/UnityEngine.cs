// Just enough of Unity's surface for the code of the manual and the sample.
using System.Collections.Generic;

namespace UnityEngine
{
    public class MonoBehaviour
    {
        public object Component;
        public bool enabled = true;

        public T GetComponent<T>() => (T)Component;
    }

    [System.AttributeUsage(System.AttributeTargets.Class)]
    public class RequireComponent : System.Attribute
    {
        public RequireComponent(System.Type type) { }
    }

    public sealed class WaitForSeconds
    {
        internal float m_Seconds;

        public WaitForSeconds(float seconds) => m_Seconds = seconds;
    }

    public class TextAsset
    {
        public byte[] bytes;
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        public static Vector3 operator *(Vector3 v, float by) => new Vector3(v.x * by, v.y * by, v.z * by);
    }

    // On a floor at height 0.
    public class CharacterController
    {
        public Vector3 Position;

        public bool isGrounded => Position.y <= 0;

        public void Move(Vector3 by) =>
            Position = new Vector3(Position.x + by.x, System.Math.Max(0, Position.y + by.y), 0);
    }

    public class Animator
    {
        public readonly List<string> Played = new List<string>();

        public void Play(string clip) => Played.Add(clip);

        public void CrossFadeInFixedTime(string clip, float duration, int layer, float offset) =>
            Played.Add($"{layer}:{clip}~{duration}");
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
        public static bool GetButton(string button) => button == Pressed;
        public static bool GetButtonDown(string button) => button == Pressed;
    }
}
