EXTRA_DIST += tests/cpp/mistakes.sh

if HAVE_CXX
TESTS += tests/cpp/mistakes.sh
TYPED_CXXFLAGS = -std=c++17 -fno-exceptions -fno-rtti -Wall -Wextra -Wpedantic -Wshadow -Wconversion

if HAVE_CHECK
check_PROGRAMS += tests/cpp/check_cpp
TESTS += tests/cpp/check_cpp
tests_cpp_check_cpp_SOURCES = tests/cpp/typed.cpp
tests_cpp_check_cpp_CPPFLAGS = $(TEST_CPPFLAGS)
tests_cpp_check_cpp_CXXFLAGS = $(TYPED_CXXFLAGS) $(CHECK_CFLAGS) -Wno-pedantic
tests_cpp_check_cpp_LDADD = $(TEST_LIBS)
endif

## As for `make bench`, the core is compiled in, with the same flags.
EXTRA_PROGRAMS += tests/cpp/bench
CLEANFILES += tests/cpp/bench$(EXEEXT)
tests_cpp_bench_SOURCES = tests/cpp/bench.cpp tests/bench/character_chart.c
nodist_tests_cpp_bench_SOURCES = amalgamation/stateling.c
tests_cpp_bench_CPPFLAGS = $(TEST_CPPFLAGS)
tests_cpp_bench_CXXFLAGS = $(TYPED_CXXFLAGS)
tests_cpp_bench_LDADD = $(LIBM)
endif

bench-cpp:
	@$(MAKE) $(AM_MAKEFLAGS) CFLAGS='$(BENCH_FLAGS)' CXXFLAGS='$(BENCH_FLAGS)' LDFLAGS= \
		tests/cpp/bench$(EXEEXT)
	tests/cpp/bench$(EXEEXT)

.PHONY: bench-cpp
