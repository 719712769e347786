need build command luarocks git

LIBRARY=$(echo rockspec/gridpuzzle-*.rockspec)
COMMAND=$(echo rockspec/cli/gridpuzzle-cli-*.rockspec)
OFFLINE=$PWD/scripts/luarocks-offline.sh

rocks() { sh "$OFFLINE" --tree "$SCRATCH/$1" "${@:2}"; }

# answers TREE EXPECTED INPUT ARGUMENT...
answers() (
  cd / && output=$(printf '%b' "$3" | env -i PATH="$PATH" "$SCRATCH/$1/bin/gridpuzzle" "${@:4}") &&
    echo "$output" && grep -qxE "$2" <<<"$output"
)

command_solves() {
  answers "$1" 6 "4 0 1 2 D" answer 3190 &&
    answers "$1" R "4 5 ##### #R.O# #B### #####" answer 15644 &&
    answers "$1" "1 3" "2 1 2 2 3 2 5" answer 5213 &&
    answers "$1" '.*"length":2[,}].*' 'G..\n..O\n' solve --rules tilt --json -
}

check_tree() {
  check "$1: every file is there" diff -r lua "$SCRATCH/$1/share/lua/5.4"
  check "$1: the library solves" library_solves "$(command -v lua5.4)" 5.4 "$SCRATCH/$1"
  check "$1: the command solves" command_solves "$1"
}

from_packed_rocks() (
  mkdir "$SCRATCH/packs" && cd "$SCRATCH/packs" &&
    rocks checkout pack gridpuzzle && rocks checkout pack gridpuzzle-cli &&
    rocks packed install gridpuzzle-[0-9]*.rock && rocks packed install gridpuzzle-cli-*.rock
)

from_git_url() (
  repository=$SCRATCH/repository
  mkdir "$repository" && files '*' | xargs -d '\n' cp --parents -t "$repository" &&
    cd "$repository" && git init -q && git add . &&
    git -c user.name=ci -c user.email= commit -qm snapshot && git tag "v$version" &&
    cd "$SCRATCH" || exit
  for rockspec in "$LIBRARY" "$COMMAND"; do
    sed "s|git+file://\.|git+file://$repository|" "$repository/$rockspec" >"${rockspec##*/}" &&
      rocks git-url install "${rockspec##*/}" || exit
  done
)

library_stands_alone() {
  luarocks --lua-version 5.4 make --tree "$SCRATCH/alone" "$LIBRARY" &&
    library_solves "$(command -v lua5.4)" 5.4 "$SCRATCH/alone" &&
    test ! -e "$SCRATCH/alone/share/lua/5.4/gridpuzzle/cli"
}

uninstall_empties_tree() {
  make uninstall TREE="$SCRATCH/checkout" &&
    ! find "$SCRATCH/checkout" -type f -path '*/checkout/*gridpuzzle*' | grep .
}

version=$(LUA_PATH_5_4='lua/?.lua;lua/?/init.lua' lua5.4 -e 'print(require("gridpuzzle").version)')
check "the rocks have the library's version" \
  ls "rockspec/gridpuzzle-$version"-*.rockspec "rockspec/cli/gridpuzzle-cli-$version"-*.rockspec

files '*' >"$SCRATCH/files-before"
check "make install" make install TREE="$SCRATCH/checkout"
check_tree checkout
check "install from packed rocks" from_packed_rocks
check_tree packed
check "install from a git URL" from_git_url
check_tree git-url
check "the library rock needs Lua alone" library_stands_alone
check "installing leaves nothing in the checkout" diff "$SCRATCH/files-before" <(files '*')
check "make uninstall" uninstall_empties_tree
