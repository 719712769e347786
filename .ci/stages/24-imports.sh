need lua
mapfile -t modules < <(files '*.lua' | grep '^lua/')
check "imports follow the layers, with no cycle" lua5.4 .ci/imports.lua "${modules[@]}"
