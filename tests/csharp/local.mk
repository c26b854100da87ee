EXTRA_DIST += tests/csharp/bench tests/csharp/programs tests/csharp/saves \
	tests/csharp/run_bench.sh tests/csharp/check.sh \
	tests/csharp/earlier_release.sh tests/csharp/newest.runtimeconfig.json \
	tests/csharp/packages.sh tests/csharp/runtimes.sh tests/csharp/tests.globalconfig \
	tests/csharp/ActivityTests.cs tests/csharp/BaseClassTests.cs \
	tests/csharp/BuilderTests.cs tests/csharp/CrowdTests.cs \
	tests/csharp/ExceptionTests.cs tests/csharp/Expect.cs tests/csharp/FeatureTests.cs \
	tests/csharp/Fixture.cs tests/csharp/GarbageTests.cs tests/csharp/GuideTests.cs \
	tests/csharp/LayoutTests.cs tests/csharp/LifetimeTests.cs tests/csharp/LocomotionTests.cs \
	tests/csharp/MachineTests.cs tests/csharp/ManualTests.cs tests/csharp/PartTests.cs \
	tests/csharp/PayloadTests.cs tests/csharp/QuietTests.cs tests/csharp/RandomChart.cs \
	tests/csharp/Runner.cs tests/csharp/SaveTests.cs \
	tests/csharp/ScxmlTests.cs tests/csharp/StateClassTests.cs tests/csharp/TimingTests.cs \
	tests/csharp/UnityEngine.cs tests/csharp/VariableTests.cs tests/csharp/VariantTests.cs

# This prints what the C# tests must agree with.
csharp_references = tests/csharp/timeline$(EXEEXT)
EXTRA_PROGRAMS += tests/csharp/timeline
CLEANFILES += $(csharp_references)
tests_csharp_timeline_SOURCES = tests/csharp/timeline.c
tests_csharp_timeline_CPPFLAGS = $(TEST_CPPFLAGS)
tests_csharp_timeline_CFLAGS = $(AM_CFLAGS) -ffp-contract=off
tests_csharp_timeline_LDADD = libstateling.la

# DOTNET_RUNTIMES may list further dotnet programs to run on. They need no SDK.
RUN_CSHARP = $(DOTNET_SETTINGS) CC='$(CC)' MCS='$(MCS)' MONO='$(MONO)' DOTNET='$(DOTNET)' \
	DOTNET_RUNTIMES='$(DOTNET_RUNTIMES)' $(RUN_SCRIPT)

csharp-assemblies: csharp csharp-dotnet

# Not part of `make check`: no runtime can load a library that is static or built with sanitizers.
check-csharp: csharp-assemblies $(csharp_references)
	@$(RUN_CSHARP) $(srcdir)/tests/csharp/check.sh $(ONLY)

check-csharp-releases: csharp-assemblies
	@$(RUN_CSHARP) $(srcdir)/tests/csharp/earlier_release.sh

check-csharp-packages: csharp unity-package nuget
	@$(RUN_CSHARP) $(srcdir)/tests/csharp/packages.sh $(VERSION)

bench-csharp: csharp-linux
	@$(RUN_CSHARP) $(srcdir)/tests/csharp/run_bench.sh csharp/plugins/linux-x64/libstateling.so

.PHONY: csharp-assemblies check-csharp check-csharp-releases check-csharp-packages bench-csharp
