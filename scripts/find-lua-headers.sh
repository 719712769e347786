#!/bin/sh
# Prints the folder that holds Lua 5.4's lua.h, or fails in silence.

candidates() {
  for package in lua5.4 lua-5.4 lua54 lua; do
    pkg-config --cflags-only-I "$package" 2>/dev/null | tr ' ' '\n' | sed -n 's/^-I//p'
  done
  for prefix in /usr /usr/local /opt/homebrew/opt/lua@5.4 /usr/local/opt/lua@5.4 /opt/homebrew \
    /opt/local /usr/pkg; do
    for folder in /lua5.4 /lua-5.4 /lua54 /lua ""; do
      echo "$prefix/include$folder"
    done
  done
}

for folder in $(candidates); do
  if grep -qs 'define LUA_VERSION_NUM[[:space:]]*504' "$folder/lua.h"; then
    echo "$folder"
    exit
  fi
done
exit 1
