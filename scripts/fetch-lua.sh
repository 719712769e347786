#!/bin/sh
# usage: fetch-lua.sh FOLDER
# Puts the source of Lua 5.4 there, from the archives that apt is set to use. It keeps lists of its
# own, so it needs no root and changes no setting of the machine.
set -eu

fail() {
  echo "gridpuzzle: apt cannot give the source of Lua 5.4. Get it, and add LUA_SOURCE=its/src" >&2
  exit 1
}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$scratch/sources" "$scratch/lists/partial"
for list in /etc/apt/sources.list /etc/apt/sources.list.d/*; do
  [ ! -f "$list" ] || sed -e '/^deb-src/d' -e 's/^deb /deb-src /' -e 's/^Types:.*/Types: deb-src/' \
    "$list" >"$scratch/sources/${list##*/}"
done

apt_get() {
  (cd "$scratch" && apt-get -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Cache="$scratch" \
    -o Dir::Etc::SourceParts="$scratch/sources" -o Dir::State::Lists="$scratch/lists" \
    -o APT::Sandbox::User="$(id -un)" "$@")
}

echo "gridpuzzle: fetching the source of Lua through apt-get" >&2
# An archive that has no sources fails the update, though another has Lua's.
apt_get update >/dev/null 2>&1 || true
apt_get source --download-only lua5.4 >/dev/null || fail
tar -xf "$scratch"/lua5.4_*.orig.tar.?z -C "$scratch"
mkdir -p "$1"
cp "$scratch"/lua-5.4*/src/*.[ch] "$1"
