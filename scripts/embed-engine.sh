#!/bin/sh
# usage: embed-engine.sh ENGINE_BUILD LUA_SOURCE MODULE...
# Prints a Lua module that holds the parts of the engine, as page/assets/engine.js unpacks them.
set -eu
build=$1 lua_source=$2
shift 2

# A program that serves the modules to `require`, and returns the worker's function.
archive() {
  echo "return (function(...)"
  cat wasm/boot.lua
  echo "end) {"
  for file; do
    echo "[\"${file#lua/}\"] = [=====["
    sed 's/^ *---.*//' "$file"
    echo "]=====],"
  done
  echo "}"
}

packed() {
  printf '%s = "' "$1"
  gzip -9n | base64 | tr -d '\n'
  echo '",'
}

echo "-- Written by make engine."
echo "-- luacheck: ignore"
echo "-- stylua: ignore"
echo "return {"
echo "notice = [[This page holds Lua, and parts of Emscripten and musl, under the same terms."
sed -n '/^\* Copyright (C)/,/^\*\*/s/^\* //p' "$lua_source/lua.h"
echo "]],"
cat "$build/engine.js" wasm/worker.js | packed script
packed wasm <"$build/engine.wasm"
archive "$@" | packed archive
echo "}"
