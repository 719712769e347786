#!/bin/sh
# usage: luarocks-offline.sh ARGUMENT...
# LuaRocks for Lua 5.4 with no server, told of the modules that it did not install and cannot see.
set -eu

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/server"

own_config=$(luarocks --lua-version 5.4 config config_files.user.file)
{
  [ ! -f "$own_config" ] || cat "$own_config"
  printf '\nrocks_provided = rocks_provided or {}\n'
  # The rockspec asks for no particular version.
  if lua5.4 -e "require 'argparse'" 2>/dev/null; then
    echo "rocks_provided.argparse = '0-0'"
  fi
  # luv is numbered after the libuv that it binds.
  if luv=$(lua5.4 -e "print(require('luv').version_string())" 2>/dev/null); then
    echo "rocks_provided.luv = '$luv-0'"
  fi
} >"$scratch/config.lua"

LUAROCKS_CONFIG_5_4=$scratch/config.lua \
  luarocks --lua-version 5.4 --only-server "$scratch/server" "$@"
