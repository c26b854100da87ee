using System;

namespace Stateling.Interop
{
    // Says how to get a native library that the runtime cannot load.
    static class Libraries
    {
        // Makes the first call into a library.
        public static T Reach<T>(string name, Func<T> call)
        {
            try
            {
                return call();
            }
            catch (Exception cause) when (cause is DllNotFoundException || cause is BadImageFormatException)
            {
                throw new DllNotFoundException(
                    $"Stateling cannot load its native library ({name}.dll, lib{name}.so or " +
                    $"lib{name}.dylib). The packages have it for Windows and Linux on x86-64. For any " +
                    "other platform, build it as \"Installing\" in the C# manual says. Put it in " +
                    "Assets/Plugins and restart Unity, or put it beside your program.", cause);
            }
        }
    }
}
