# With REFORMAT set, rewrites the files instead of checking them.
need clang-format
need_npm @johnnymorganz/stylua-bin@2.5.2
need_npm prettier@3.10.3

stylua=(--check) clang_format=(--dry-run --Werror) prettier=(--check)
if [ -n "${REFORMAT:-}" ]; then stylua=() clang_format=(-i) prettier=(--write); fi

check_files StyLua "*.lua *.rockspec .busted gridpuzzle" stylua "${stylua[@]}"
check_files clang-format "*.c *.h *.cpp" clang-format "${clang_format[@]}"
check_files prettier "*.js *.cjs *.mjs *.css *.html" prettier "${prettier[@]}"
