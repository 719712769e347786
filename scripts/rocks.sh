#!/bin/sh
# usage: rocks.sh install|uninstall [TREE]
# The tree is by default the system's for root, and ~/.luarocks for anyone else.
set -eu
cd "$(dirname "$0")/.."

tree=${2:-}
[ -n "$tree" ] || [ "$(id -u)" = 0 ] || tree=$HOME/.luarocks
case $tree in
  "" | /*) ;;
  \~/*) tree=$HOME${tree#\~} ;;
  *) tree=$PWD/$tree ;;
esac

rocks() { sh scripts/luarocks-offline.sh ${tree:+--tree "$tree"} "$@"; }

case $1 in
  install)
    rocks make rockspec/gridpuzzle-*.rockspec
    rocks make rockspec/cli/gridpuzzle-cli-*.rockspec
    if [ -n "$tree" ]; then
      echo "To use it, run this, or add it to your shell's profile:"
      echo "  eval \"\$(luarocks --lua-version 5.4 --tree '$tree' path)\""
    fi
    ;;
  uninstall)
    for rock in gridpuzzle-cli gridpuzzle; do
      if rocks show "$rock" >/dev/null 2>&1; then
        rocks remove "$rock"
      else
        echo "$rock is not installed${tree:+ in $tree}"
      fi
    done
    ;;
  *)
    echo "usage: rocks.sh install|uninstall [TREE]" >&2
    exit 2
    ;;
esac
