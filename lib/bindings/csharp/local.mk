# The C# binding. Unity skips the folders whose names end in ~.
csharp_package = lib/bindings/csharp
csharp_root = $(srcdir)/$(csharp_package)
EXTRA_DIST += $(csharp_package)/README.md $(csharp_package)/README.md.meta \
	$(csharp_package)/package.json $(csharp_package)/package.json.meta \
	$(csharp_package)/Runtime $(csharp_package)/Runtime.meta \
	$(csharp_package)/Build~ $(csharp_package)/Samples~ $(csharp_package)/Scxml~
CLEANFILES += Stateling.Runtime.dll Stateling.Runtime.xml Stateling.Scxml.dll Stateling.Scxml.xml

# The assemblies take seconds to compile, so they are always rebuilt.
if HAVE_MONO
CSHARP_LIBRARY = $(MCS) -langversion:7.2 -warn:4 -warnaserror -target:library -unsafe -optimize

# Not Stateling.dll, which on Windows is the same file as the native library.
Stateling.Runtime.dll: csharp-sources
	$(AM_V_GEN)$(CSHARP_LIBRARY) -out:$@ -doc:Stateling.Runtime.xml \
		$(csharp_root)/Runtime/*.cs $(csharp_root)/Runtime/Interop/*.cs

Stateling.Scxml.dll: Stateling.Runtime.dll
	$(AM_V_GEN)$(CSHARP_LIBRARY) -out:$@ -doc:Stateling.Scxml.xml \
		-reference:Stateling.Runtime.dll $(csharp_root)/Scxml~/Runtime/*.cs

csharp: Stateling.Runtime.dll Stateling.Scxml.dll $(lib_LTLIBRARIES)
else
csharp: mono-is-missing
endif

mono-is-missing:
	@echo 'C# needs mcs and mono (Debian: mono-mcs). Install them and configure again.' >&2
	@exit 1

# Keeps dotnet from reporting, looking for updates, or leaving a server running.
DOTNET_SETTINGS = DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 \
	DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_SKIP_WORKLOAD_INTEGRITY_CHECK=1 \
	DOTNET_GENERATE_ASPNET_CERTIFICATE=false NUGET_CERT_REVOCATION_MODE=offline \
	DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false
CSHARP_PACKAGE = $(DOTNET_SETTINGS) srcdir='$(srcdir)' VERSION='$(VERSION)' DOTNET='$(DOTNET)' \
	CC='$(CC)' EXPAT_SOURCE='$(EXPAT_SOURCE)' $(SHELL) $(csharp_root)/Build~/package.sh

# The assemblies as .NET's compiler and analyzers make them, in csharp/dotnet.
csharp-dotnet:
	$(AM_V_GEN)test -z '$(DOTNET)' || $(CSHARP_PACKAGE) assemblies

csharp-c: amalgamation $(EXPAT_SOURCE)
	$(AM_V_GEN)$(CSHARP_PACKAGE) sources

csharp-linux csharp-windows: $(EXPAT_SOURCE)
	@$(PACKAGE_STEP) plugins $(@:csharp-%=%)
	@$(CSHARP_PACKAGE) $@

unity-package: csharp-c csharp-linux csharp-windows
	@$(CSHARP_PACKAGE) unity

nuget: csharp-dotnet csharp-linux csharp-windows
	@$(CSHARP_PACKAGE) nuget

clean-csharp:
	rm -rf csharp

csharp-sources:

.PHONY: csharp csharp-sources mono-is-missing csharp-dotnet csharp-c csharp-linux csharp-windows \
	unity-package nuget clean-csharp
