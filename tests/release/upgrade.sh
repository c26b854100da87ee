#!/bin/sh
# Takes the upgrade steps of NEWS in a copy of the last release's files, in the current folder.
# A step belongs here only if NEWS gives it.
set -eu

# A part's states need ids that the rest of the chart does not use.
sed -i 's/^enum { LOADED = 1, COOLING };/enum { LOADED = 50, COOLING };/' doc/recipes.md

# A machine has a store by default, so a fixed block for one must be larger.
sed -i 's/uint64_t brain\[16\];/uint64_t brain[32];/' doc/engines.md
