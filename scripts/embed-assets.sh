#!/bin/sh
# usage: embed-assets.sh FILE...
# Prints a Lua module that holds the files, each under its path below lua/gridpuzzle/. A host that
# loads its modules from an archive has no other way to find them.
set -eu

echo "-- Written by make from assets/. Edit those files, not this one."
echo "-- luacheck: ignore"
echo "-- stylua: ignore"
echo "return {"
for file; do
  echo "[\"${file#lua/gridpuzzle/}\"] = [=====["
  cat "$file"
  echo "]=====],"
done
echo "}"
