need_conda lua-language-server=3.17.1
check lua-language-server lua-language-server --check=. --checklevel=Warning \
  --logpath="$SCRATCH/log" --metapath="$TOOL/meta"
