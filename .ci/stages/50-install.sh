need build command luarocks
make -s -j"$JOBS" engine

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
  check "$1: every file is there" diff -r -x assets lua "$SCRATCH/$1/share/lua/5.4"
  check "$1: the library solves" library_solves "$(command -v lua5.4)" 5.4 "$SCRATCH/$1"
  check "$1: the command solves" command_solves "$1"
  check "$1: the command makes a page that runs its rules" makes_page "$1"
}

from_source_rocks() (
  make -s rocks && cp build/gridpuzzle*-"$version"-*.src.rock "$SCRATCH" && cd "$SCRATCH" &&
    rocks packed install gridpuzzle-[0-9]*.rock && rocks packed install gridpuzzle-cli-*.rock
)

# The page must hold the engine and the rule file, though no emscripten or checkout is in reach.
makes_page() {
  cp examples/rules/knight.{lua,txt} "$SCRATCH" &&
    answers "$1" '.*"engine":\{"archive":.*"files":\[\{"name":"knight.lua".*' "" \
      html --playtest --rules "$SCRATCH/knight.lua" "$SCRATCH/knight.txt" >/dev/null
}

ships_its_manual() {
  local rock
  rock=$(rocks packed show --rock-dir gridpuzzle) &&
    diff -r docs "$rock/docs" && diff -r examples "$rock/examples" &&
    diff LICENSE "$rock/LICENSE" && diff README.md "$rock/README.md"
}

# Types the README's lines, with the library alone, in a fresh clone and a fresh home.
readme_works_without_root() {
  local home as=() status=0
  home=$(mktemp -d)
  mkdir "$home/clone" && files '*' | xargs -d '\n' cp --parents -t "$home/clone"
  # shellcheck disable=SC2016 # these are Markdown's backquotes
  sed -n '/^```lua/,/^```$/{/^```lua/d;/^```$/q;p}' README.md >"$home/clone/first.lua"
  {
    grep -o 'make install-library' README.md
    grep '^eval ' README.md
    echo 'lua5.4 first.lua | grep "solved.DLU"'
    # shellcheck disable=SC2016 # for the user's shell
    echo 'test -z "${LUA_PATH:-}${LUA_CPATH:-}" -a ! -e ~/.luarocks/share/lua/5.4/gridpuzzle/cli'
  } >"$home/steps"
  if [ "$(id -u)" = 0 ]; then
    chown -R nobody "$home"
    as=(setpriv --reuid=nobody --regid=nogroup --clear-groups)
  fi
  (cd "$home/clone" && "${as[@]}" env -i HOME="$home" USER=nobody PATH=/usr/bin:/bin sh -e ../steps) ||
    status=$?
  rm -rf "$home"
  return $status
}

uninstall_empties_tree() {
  make uninstall TREE="$SCRATCH/checkout" &&
    ! find "$SCRATCH/checkout" -type f -path '*/checkout/*gridpuzzle*' | grep .
}

version=$(LUA_PATH_5_4='lua/?.lua;lua/?/init.lua' lua5.4 -e 'print(require("gridpuzzle").version)')
check "the rocks have the library's version" \
  ls "rockspec/gridpuzzle-$version"-*.rockspec "rockspec/cli/gridpuzzle-cli-$version"-*.rockspec
check "the command's rock needs exactly its own library" \
  grep -F "gridpuzzle == $version" rockspec/cli/*.rockspec

files '*' >"$SCRATCH/files-before"
check "make install" make install TREE="$SCRATCH/checkout"
check_tree checkout
check "install from source rocks" from_source_rocks
check_tree packed
check "the library rock has its licence, manual and examples" ships_its_manual
check "the README's first steps, for a user who is not root" readme_works_without_root
check "installing leaves nothing in the checkout" diff "$SCRATCH/files-before" <(files '*')
check "make uninstall" uninstall_empties_tree
