# What a stage may call. A stage runs in the project's root under `set -euo pipefail`, with an empty
# folder of its own in $SCRATCH. A failing `check` is counted; any other failure ends the stage.

TOOLS=${GRIDPUZZLE_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/gridpuzzle-tools}
JOBS=$(getconf _NPROCESSORS_ONLN)

# record PASSED FAILED NAME
record() {
  echo "$1 $2 $STAGE: $3" >>"$TALLY"
  if [ "$2" = 0 ]; then echo "ok    $3"; else echo "FAIL  $3"; fi
}

# check NAME COMMAND...: one check, whose output is shown only if it fails.
check() {
  if "${@:2}" >"$SCRATCH/output" 2>&1; then
    record 1 0 "$1"
  else
    cat "$SCRATCH/output"
    record 0 1 "$1"
  fi
}

# check_suite NAME COMMAND...: counts each case of a suite, from a summary line such as busted's or
# "N passed, N failed". A suite that runs nothing, or fails after its summary, is one failure.
check_suite() {
  local status=0 passed failed
  "${@:2}" 2>&1 | tee "$SCRATCH/output" || status=$?
  read -r passed failed < <(awk '
    /^[0-9]+ success(es)? \/ / { passed = $1; failed = $4 + $7 }
    /^[0-9]+ passed, [0-9]+ failed$/ { passed = $1; failed = $3 }
    END { print passed + 0, failed + 0 }' "$SCRATCH/output")
  if ((failed == 0 && (status != 0 || passed == 0))); then failed=1; fi
  record "$passed" "$failed" "$1"
}

# node_tests FILE...: runs Node's test runner, and ends with the line that check_suite reads.
node_tests() {
  node --test --test-concurrency=1 --test-reporter=spec "$@" |
    awk '{ print } NF == 3 && $2 == "pass" { passed = $3 }
      NF == 3 && ($2 == "fail" || $2 == "cancelled") { failed += $3 }
      END { printf "%d passed, %d failed\n", passed, failed }'
}

# files PATTERN...: the project's files with such names, whether committed yet or not.
files() {
  local pattern
  for pattern; do
    find . \( -path ./build -o -path ./.git \) -prune -o -type f -name "$pattern" -print
  done | cut -c3- | sort
}

# check_files NAME "PATTERN..." COMMAND...: a check over the matching files, if there are any.
check_files() {
  local patterns paths
  read -ra patterns <<<"$2"
  mapfile -t paths < <(files "${patterns[@]}")
  [ ${#paths[@]} = 0 ] || check "$1" "${@:3}" "${paths[@]}"
}

# need NEED...: system packages, as scripts/setup.sh names them.
need() { sh scripts/setup.sh "$@"; }

# fetch_tool NAME COMMAND...: runs COMMAND with a folder of $TOOLS as its last word, only once.
fetch_tool() {
  TOOL=$TOOLS/$(tr '/@= ' ---- <<<"${1#@}")
  [ ! -f "$TOOL/.complete" ] || return 0
  if ! command -v "$2" >/dev/null; then
    echo "$1 is installed with $2, which is not on PATH" >&2
    return 1
  fi
  echo "installing $1 in $TOOL"
  rm -rf "$TOOL"
  "${@:2}" "$TOOL" >/dev/null
  touch "$TOOL/.complete"
}

# need_npm PACKAGE@VERSION: puts its commands on PATH and its modules on NODE_PATH.
need_npm() {
  fetch_tool "$1" npm install --no-audit --no-fund --loglevel=error "$1" --prefix
  export PATH=$TOOL/node_modules/.bin:$PATH NODE_PATH=$TOOL/node_modules${NODE_PATH:+:$NODE_PATH}
}

# need_browser: the command, and a Chromium for Playwright to drive, whose path is then $CHROMIUM.
need_browser() {
  need build command
  command -v "${CHROMIUM:-chromium}" >/dev/null || need chromium
  need_npm playwright-core@1.64.1
  CHROMIUM=$(command -v "${CHROMIUM:-chromium}")
  export CHROMIUM
}

# need_conda PACKAGE=VERSION...: puts their commands on PATH, and their prefix in $TOOL.
need_conda() {
  fetch_tool "$*" micromamba create --yes --quiet --override-channels -c conda-forge "$@" --prefix
  export PATH=$TOOL/bin:$PATH
}

# use_build NAME CFLAGS: builds the core in build/NAME, and makes the specs and the command use it.
use_build() {
  export GRIDPUZZLE_BUILD=$PWD/build/$1
  make -s -j"$JOBS" BUILD="build/$1" CC=gcc CFLAGS="$2"
}

# use_sanitizer RUNTIME SANITIZERS: as use_build, and puts on PATH a lua5.4 linked to the runtime.
# LD_PRELOAD would do for Lua, but would also reach every shell and compiler that a spec starts.
use_sanitizer() {
  need patchelf
  use_build "$1" "-O1 -g -fno-omit-frame-pointer -fsanitize=$2 -fno-sanitize-recover=all"
  mkdir "$SCRATCH/bin" "$SCRATCH/reports"
  patchelf --add-needed "$(gcc -print-file-name="lib$1.so")" --output "$SCRATCH/bin/lua5.4" \
    "$(command -v lua5.4)"
  local options=exitcode=99:allocator_may_return_null=1:log_path=$SCRATCH/reports/report
  export PATH=$SCRATCH/bin:$PATH TSAN_OPTIONS=$options
  # Beside ASan, gcc's UBSan ignores log_path; so it aborts, and ASan logs that.
  export ASAN_OPTIONS=$options:handle_abort=1 UBSAN_OPTIONS=$options:abort_on_error=1
}

# Catches a report from a child process too, whose failure a spec may have expected.
no_sanitizer_reports() { ! grep -rh "" "$SCRATCH/reports"; }

# library_solves LUA VERSION TREE: away from the checkout, and with no module but the tree's.
library_solves() {
  local script=$PWD/.ci/solve-installed.lua modules=$3/share/lua/$2
  (cd / && env -i LUA_PATH="$modules/?.lua;$modules/?/init.lua" LUA_CPATH="$3/lib/lua/$2/?.so" \
    "$1" "$script" "$3")
}
