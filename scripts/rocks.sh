#!/bin/sh
# usage: rocks.sh install|install-library|uninstall|env|rocks [TREE]
# The tree is by default the system's for root, and ~/.luarocks for anyone else.
set -eu
cd "$(dirname "$0")/.."
root=$PWD

tree=${2:-}
[ -n "$tree" ] || [ "$(id -u)" = 0 ] || tree=$HOME/.luarocks
case $tree in
  "" | /*) ;;
  \~/*) tree=$HOME${tree#\~} ;;
  *) tree=$PWD/$tree ;;
esac

rocks() { sh "$root/scripts/luarocks-offline.sh" ${tree:+--tree "$tree"} "$@"; }

# `luarocks path` would set LUA_PATH and LUA_CPATH, which every other version of Lua reads too.
# shellcheck disable=SC2016 # the shell that runs these lines expands them
print_paths() {
  [ -n "$tree" ] || return 0
  at=$(printf '%s' "$tree" | sed 's/[\\"$`]/\\&/g')
  printf 'export LUA_PATH_5_4="%s/?.lua;%s/?/init.lua;${LUA_PATH_5_4:-${LUA_PATH:-;}}"\n' \
    "$at/share/lua/5.4" "$at/share/lua/5.4"
  printf 'export LUA_CPATH_5_4="%s/lib/lua/5.4/?.so;${LUA_CPATH_5_4:-${LUA_CPATH:-;}}"\n' "$at"
  printf 'export PATH="%s/bin:$PATH"\n' "$at"
}

is_installed() { rocks show "$1" >/dev/null 2>&1; }

# Under sudo it is built elsewhere and then removed, so that the checkout gets no files of root's.
try_engine() {
  if [ ! -O . ]; then
    export ENGINE_BUILD="$scratch/engine"
    trap 'rm -rf "$scratch" lua/gridpuzzle/page/engine.lua' EXIT
  fi
  make -s -j"$(getconf _NPROCESSORS_ONLN)" engine ||
    echo "gridpuzzle: going on without the engine, so pages will play only small levels" >&2
}

# install_rocks NEEDS ROCKSPEC...
install_rocks() {
  # Dependencies may be rocks of this tree.
  eval "$(print_paths)"
  # shellcheck disable=SC2086 # a list of words
  sh scripts/setup.sh $1 luarocks
  shift
  # The command of another version would keep that version's library in the tree.
  if is_installed gridpuzzle-cli && ! rocks show gridpuzzle-cli "$version" >/dev/null 2>&1; then
    rocks remove gridpuzzle-cli
  fi
  for rockspec; do rocks make "$rockspec"; done
  if [ -n "$tree" ]; then
    echo "To use it, run these lines, or add them to your shell's profile:"
    print_paths | sed 's/^/  /'
  fi
}

# LuaRocks needs the full address of an archive, which a rockspec in the repository cannot know.
pack_sources() {
  sh scripts/setup.sh luarocks
  try_engine
  mkdir -p build "$scratch/gridpuzzle-$version"
  cp -Rp CHANGELOG.md LICENSE Makefile README.md bin csrc docs examples lua rockspec scripts wasm \
    "$scratch/gridpuzzle-$version"
  tar -czf "build/gridpuzzle-$version.tar.gz" -C "$scratch" "gridpuzzle-$version"
  for rockspec in "$library" "$command"; do
    name=$(basename "$rockspec" .rockspec)
    AT="file://$root/build/" awk '/^source = / { split($0, part, "\"")
      $0 = "source = { url = [==[" ENVIRON["AT"] part[2] "]==] }" } 1' "$rockspec" >"build/$name.rockspec"
    (cd build && rocks pack "$name.rockspec")
  done
}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
library=$(echo rockspec/gridpuzzle-*.rockspec)
command=$(echo rockspec/cli/gridpuzzle-cli-*.rockspec)
version=$(echo "$library" | cut -d- -f2)

case $1 in
  install)
    try_engine
    install_rocks "build command" "$library" "$command"
    ;;
  install-library) install_rocks build "$library" ;;
  env) print_paths ;;
  rocks) pack_sources ;;
  uninstall)
    for rock in gridpuzzle-cli gridpuzzle; do
      if is_installed "$rock"; then
        rocks remove "$rock"
      else
        echo "$rock is not installed${tree:+ in $tree}"
      fi
    done
    ;;
  *)
    sed -n 's/^# usage/usage/p' "$root/scripts/rocks.sh" >&2
    exit 2
    ;;
esac
