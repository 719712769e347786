#!/bin/sh
# usage: setup.sh [--only-tell] NEED...
# Installs what is missing through apt. Where there is no apt, names the packages and fails.
# A NEED is a row of the table below, a group (build, command), or else a Debian package.
set -eu

# need   apt           dnf       pacman   brew     luarocks
PACKAGES='
compiler gcc,libc6-dev gcc       gcc      -        -
g++      g++           gcc-c++   gcc      -        -
headers  liblua5.4-dev lua-devel lua54    lua@5.4  -
lua      lua5.4        lua       lua54    lua@5.4  -
luarocks luarocks      luarocks  luarocks luarocks -
time     time          time      time     -        -
emcc     emscripten    -         emscripten emscripten -
argparse lua-argparse  -         -        -        argparse
luv      lua-luv       cmake     cmake    cmake    luv
busted   lua-busted    -         -        -        busted
'

say() { echo "gridpuzzle: $*" >&2; }
has() { command -v "$1" >/dev/null; }

is_met() {
  case $1 in
    compiler) echo '#include <stdlib.h>' | ${CC:-cc} -E - ;;
    headers) test -f "${LUA_INCDIR:-$(sh "$(dirname "$0")/find-lua-headers.sh")}/lua.h" ;;
    lua) has lua5.4 ;;
    luarocks | g++ | emcc) has "$1" ;;
    time) test -x /usr/bin/time ;;
    argparse | luv) lua5.4 -e "require '$1'" ;;
    busted) has busted && lua5.4 -e "require 'busted.core'" ;;
    *) dpkg-query -W -f '${Status}' "$1" | grep 'ok installed' ;;
  esac >/dev/null 2>&1
}

# Prints those of the needs that are not met, each after a space.
unmet() {
  for need; do
    case $need in
      build) unmet compiler headers lua ;;
      command) unmet argparse luv ;;
      *) is_met "$need" || printf ' %s' "$need" ;;
    esac
  done
}

# Prints what the package manager $1 calls the missing needs.
packages_for() {
  echo "$PACKAGES" | awk -v manager="$1" -v missing="$missing" '
    BEGIN { split("need apt dnf pacman brew luarocks", managers) }
    { for (i = 2; i <= NF; i++) names[managers[i], $1] = $i }
    END {
      count = split(missing, needs)
      for (i = 1; i <= count; i++) {
        name = (manager, needs[i]) in names ? names[manager, needs[i]] : needs[i]
        if (name != "-" && !printed[name]++) printf " %s", name
      }
    }' | tr , ' '
}

suggest() {
  packages=$(packages_for "$1")
  [ -z "$packages" ] || echo "  $2$packages" >&2
}

tell_without_root() {
  rocks=$(echo "$PACKAGES" | awk -v missing="$missing " \
    'NF && $6 != "-" && index(missing, " " $1 " ") { print $6 }')
  [ -n "$rocks" ] || return 0
  say "or, without root, as rocks of your own (luv builds with cmake):"
  for rock in $rocks; do
    echo "  luarocks --lua-version 5.4 --local install $rock" >&2
  done
  # shellcheck disable=SC2016 # for the user to type
  echo '  eval "$(make -s env)"' >&2
  say "the library needs none of them: make install-library"
}

tell_and_fail() {
  say "missing:$missing. To install:"
  if has apt-get; then
    suggest apt "sudo apt-get install"
    tell_without_root
    exit 1
  fi
  [ -z "$(packages_for luarocks)" ] || missing=$missing$(unmet luarocks)
  if has dnf; then
    suggest dnf "sudo dnf install"
  elif has pacman; then
    suggest pacman "sudo pacman -S"
  elif [ "$(uname -s)" = Darwin ]; then
    is_met compiler || echo "  xcode-select --install" >&2
    suggest brew "brew install"
  else
    suggest apt "your system's equivalents of Debian's"
    exit 1
  fi
  for rock in $(packages_for luarocks); do
    echo "  sudo luarocks --lua-version 5.4 install $rock" >&2
  done
  tell_without_root
  exit 1
}

is_agreed() {
  [ -t 0 ] || return 0
  printf 'Go ahead? [Y/n] ' >&2
  read -r reply || return 1
  case $reply in "" | [Yy]*) ;; *) return 1 ;; esac
}

apt_get() {
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120 "$@" </dev/null
}

install_or_fail() {
  sudo=
  [ "$(id -u)" = 0 ] || sudo=sudo
  has apt-get || tell_and_fail
  [ -z "$sudo" ] || has sudo || tell_and_fail
  packages=$(packages_for apt)
  say "installing through ${sudo:+sudo }apt-get:$packages"
  is_agreed || tell_and_fail
  # One unreachable source fails the update, though the others may hold all that is needed.
  apt_get update || true
  # shellcheck disable=SC2086 # a list of words
  apt_get install -y --no-install-recommends $packages >/dev/null || tell_and_fail
}

remedy=install_or_fail
if [ "${1:-}" = --only-tell ]; then
  remedy=tell_and_fail
  shift
fi
missing=$(unmet "$@")
[ -n "$missing" ] || exit 0
$remedy
missing=$(unmet "$@")
if [ -n "$missing" ]; then
  say "installed, yet still not found:$missing. Check CC, LUA_INCDIR and LUA_PATH."
  exit 1
fi
