using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.IO;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using Stateling.Interop;

namespace Stateling
{
    /// <summary>Keeps the latest things that machines did, and writes them out as a recording for
    /// <c>stateling debug</c>. Use it only while no other thread runs one of its machines. It keeps
    /// them alive until they are detached or disposed of.</summary>
    public sealed unsafe class Recorder : IDisposable
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate int WriteFn(byte* bytes, UIntPtr size, IntPtr context);

        static readonly IntPtr Write = Callbacks.Keep<WriteFn>(OnWrite);

        readonly MemoryHandle memory;
        readonly IntPtr recorder;
        readonly HashSet<Driver> drivers = new HashSet<Driver>();
        [AllowNull] Stream stream = Stream.Null; // the one that was last flushed to
        [AllowNull, MaybeNull] Exception failure;
        bool disposed;

        /// <summary>Makes a recorder. When it is full, the oldest records go.</summary>
        /// <param name="size">In bytes, from 16,384. A record takes 64.</param>
        /// <param name="polls">True also records each check of a transition without an event.</param>
        /// <param name="bubbling">True also records each state that passes an event on.</param>
        public Recorder(int size = 1 << 20, bool polls = false, bool bubbling = false)
        {
            memory = new MemoryHandle(
                Check.Range(size, Constants.MinRecorderSize, int.MaxValue, nameof(size)));
            uint flags = (polls ? Constants.WithPolls : 0) | (bubbling ? Constants.WithBubbling : 0);
            recorder = Libraries.Reach(
                "stateling", () => Native.sling_recorder_init(memory.Pointer, (UIntPtr)size, flags));
        }

        /// <summary>How many records have been lost, to a full recorder or to a failed write.
        /// </summary>
        public long Lost
        {
            get
            {
                ulong lost = Native.sling_recorder_lost(Pointer);
                GC.KeepAlive(this);
                return (long)lost;
            }
        }

        IntPtr Pointer
        {
            get
            {
                if (disposed || memory.IsFreed)
                    Check.ThrowDisposed(nameof(Recorder));
                return recorder;
            }
        }

        /// <summary>Creates a file to flush to, which the debugger can follow while the game runs.
        /// <c>File.Create</c> would lock it.</summary>
        public static FileStream CreateFile(string path) =>
            new FileStream(path, FileMode.Create, FileAccess.Write, FileShare.ReadWrite | FileShare.Delete);

        /// <summary>Records a machine from now on, under a label. Refused inside a callback.
        /// </summary>
        public void Attach(Machine machine, string label = "")
        {
            IntPtr self = Pointer;
            Check.NotNull(machine, nameof(machine));
            fixed (byte* text = Utf8.Terminated(label, nameof(label)))
                machine.Finish(Attached(
                    Native.sling_recorder_attach(self, machine.Begin(), text),
                    machine.Driver, machine.Compiled));
        }

        /// <summary>Records every place of a crowd, and so the machines that it gets later too.
        /// </summary>
        public void Attach(Crowd crowd, string label = "")
        {
            IntPtr self = Pointer;
            Check.NotNull(crowd, nameof(crowd));
            fixed (byte* text = Utf8.Terminated(label, nameof(label)))
                crowd.Finish(Attached(
                    Native.sling_recorder_attach_crowd(self, crowd.Begin(), text),
                    crowd.Driver, crowd.Compiled));
        }

        /// <summary>Stops recording a machine, if this recorder does. Refused inside a callback.
        /// </summary>
        public void Detach(Machine machine)
        {
            if (Check.NotNull(machine, nameof(machine)).IsDisposed || !drivers.Contains(machine.Driver))
                return;
            if (!machine.Driver.Handle.IsCrowd)
                Require(TryDetach(machine.Driver), nameof(Detach));
            else if (machine.Driver.Recorder == this)
                Require(Native.sling_detach_tracer(machine.Pointer), nameof(Detach));
        }

        /// <summary>Likewise for all of a crowd.</summary>
        public void Detach(Crowd crowd)
        {
            if (drivers.Contains(Check.NotNull(crowd, nameof(crowd)).Driver))
                Require(TryDetach(crowd.Driver), nameof(Detach));
        }

        /// <summary>Moves the time that records are stamped with. Call it once a frame, before the
        /// machines run. Without it, that time follows the machines' own clocks.</summary>
        public void Tick(float seconds) =>
            Require(Native.sling_recorder_tick(Pointer, seconds), nameof(Tick));

        /// <summary>Empties the recorder into a stream, and flushes that. Call it every frame to
        /// keep everything, or once to keep the last moments. Another stream than the last gets a
        /// new recording, and so does one that has thrown.</summary>
        public void Flush(Stream stream)
        {
            if (Check.NotNull(stream, nameof(stream)) != this.stream)
                Native.sling_recorder_restart(Pointer);
            this.stream = stream;
            failure = null;
            int status;
            using (var context = new Context(this))
                status = Native.sling_recorder_flush(Pointer, Write, context.Pointer);
            Rethrow(failure);
            Require(status, nameof(Flush));
            stream.Flush();
        }

        /// <summary>Detaches all machines and frees the recorder. One that is inside a callback
        /// stays attached until it is disposed of. It may be called again.</summary>
        public void Dispose()
        {
            disposed = true;
            foreach (Driver driver in new List<Driver>(drivers))
                TryDetach(driver);
            memory.Dispose();
        }

        internal void Forget(Driver driver)
        {
            drivers.Remove(driver);
            driver.Handle.StopUsing(memory);
            if (driver.Recorder == this)
                driver.Recorder = null;
        }

        static void Rethrow([AllowNull] Exception exception)
        {
            if (exception != null)
                ExceptionDispatchInfo.Capture(exception).Throw();
        }

        [MonoPInvokeCallback(typeof(WriteFn))]
        static int OnWrite(byte* bytes, UIntPtr size, IntPtr context)
        {
            var self = Context.Target<Recorder>(context);
            try
            {
                self.stream.Write(new ReadOnlySpan<byte>(bytes, (int)size));
                return 1;
            }
            catch (Exception exception)
            {
                self.failure = exception;
                return 0;
            }
        }

        // The memory must last while the machine is attached, and the chart as long as its records.
        int Attached(int status, Driver driver, CompiledChart chart)
        {
            if (status < 0)
                return status;
            driver.Handle.Use(memory);
            memory.Use(chart.Handle);
            drivers.Add(driver);
            driver.Recorder = this;
            return status;
        }

        int TryDetach(Driver driver)
        {
            DriverHandle handle = driver.Handle;
            int status = handle.IsFreed || driver.Recorder != this ? 0
                : handle.IsCrowd ? Native.sling_crowd_detach_tracer(handle.Pointer)
                : Native.sling_detach_tracer(handle.Pointer);
            if (status >= 0)
                Forget(driver);
            return status;
        }

        void Require(int status, string method)
        {
            GC.KeepAlive(this);
            if (status < 0)
                throw StatelingException.From(status, method);
        }
    }
}
