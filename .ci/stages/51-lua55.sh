need compiler
need_conda lua=5.5.0 luarocks=3.13.0
check "the library rock builds for Lua 5.5" \
  luarocks --lua-version 5.5 make --tree "$SCRATCH/tree" rockspec/gridpuzzle-*.rockspec
check "it solves under Lua 5.5" library_solves "$TOOL/bin/lua" 5.5 "$SCRATCH/tree"

compile_each() { printf '%s\n' "$@" | xargs -d '\n' -n 1 "$TOOL/bin/luac" -p; }
check_files "every Lua file compiles under Lua 5.5" "*.lua gridpuzzle" compile_each
