#!/bin/sh
# Fetches what the bindings and the bundles need from Debian's mirror, and installs nothing.
#   fetch.sh godot FOLDER    Godot 4, from the unstable suite; run it as FOLDER/godot
#   fetch.sh NAME FOLDER     the source of expat, jansson or libmicrohttpd, as FOLDER/NAME
# Sources come from the system's own suite, unless SUITE names another.
# GODOT_EXTRA_PACKAGES=libgl1 adds what Godot needs to open a window. FOLDER/godot runs under the
# command in GODOT_WRAPPER, such as a profiler, if that is set.
# apt runs with settings and lists of its own, so the system never sees the unstable suite.
set -eu

[ $# -eq 2 ] || { sed -n '2,4s/^# //p' "$0" >&2 && exit 2; }
mkdir -p "$2"
folder=$(cd "$2" && pwd)
private=$folder/apt

# system_source FIELD: that field of the system's source for Debian's main archive.
system_source() {
    apt-get indextargets --format "\$($1)" 'Label: Debian' 'Identifier: Packages' | head -n 1
}

private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$private/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State="$private" -o Dir::State::Status="$private/status" -o Dir::Cache="$private" \
        -o APT::Sandbox::User="$(id -un)" -o APT::Install-Recommends=false "$@"
}

# use_suite TYPE SUITE
use_suite() {
    mirror=$(system_source REPO_URI)
    [ -n "$mirror" ] || { echo "$0: apt knows no Debian mirror; run apt-get update" >&2 && exit 1; }
    mkdir -p "$private/lists/partial" "$private/archives/partial"
    : >"$private/status"
    echo "$1 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $2 main" \
        >"$private/sources.list"
    private_apt update
}

# Godot needs a newer C library than the system has, so it runs through its own loader.
write_launcher() {
    cat >"$folder/godot" <<'END'
#!/bin/sh
tree=$(cd "$(dirname "$0")" && pwd)/tree
for libraries in "$tree"/usr/lib/*-linux-*; do :; done
for loader in "$libraries"/ld-linux*.so.*; do :; done
export LIBGL_DRIVERS_PATH="$libraries/dri"
exec $GODOT_WRAPPER "$loader" --library-path "$libraries:$libraries/pulseaudio" "$tree/usr/bin/godot" "$@"
END
    chmod +x "$folder/godot"
}

fetch_godot() {
    use_suite deb unstable
    # shellcheck disable=SC2086 # one word for each package
    private_apt install --download-only -y godot ${GODOT_EXTRA_PACKAGES-}
    printf '%s\n' "$private"/archives/*.deb | xargs -P 2 -I DEB dpkg -x DEB "$folder/tree"
    write_launcher
}

fetch_source() {
    use_suite deb-src "${SUITE:-$(system_source CODENAME)}"
    (cd "$private" && private_apt source "$1" >/dev/null)
    for unpacked in "$private/$1"-*/ "$private/$1"-*/"$1"/; do
        [ ! -d "$unpacked" ] || source=$unpacked
    done
    # Debian's patches for expat 2.5 compare this macro with 1, but CMake leaves it empty.
    [ "$1" != expat ] || sed -i 's/^#cmakedefine XML_DTD$/& 1/' "$source/expat_config.h.cmake"
    mv "$source" "$folder/$1"
}

case $1 in
godot) [ -e "$folder/godot" ] || fetch_godot ;;
expat | jansson | libmicrohttpd) [ -e "$folder/$1" ] || fetch_source "$1" ;;
*) echo "$0: cannot fetch '$1'; choose godot, expat, jansson or libmicrohttpd" >&2 && exit 2 ;;
esac
rm -rf "$private"
