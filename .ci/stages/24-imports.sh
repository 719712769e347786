need lua
make -s lua/gridpuzzle/{page,cli/play}/embedded.lua
mapfile -t modules < <(files '*.lua' | grep '^lua/')
check "imports follow the layers, with no cycle" lua5.4 .ci/imports.lua "${modules[@]}"
