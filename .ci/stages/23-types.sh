need_conda lua-language-server=3.17.1

check_types() {
  lua-language-server --check=. --checklevel=Warning --logpath="$SCRATCH/log" \
    --metapath="$TOOL/meta" | tr '\r' '\n' | sed -E 's/\x1b\[[0-9]+m//g; /^(Initializing|[>=]+ | *$)/d'
}
check lua-language-server check_types
