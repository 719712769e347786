#!/bin/sh
# usage: spec/run.sh OPTION FOLDER...
# Runs `busted OPTION` on each spec file in the folders, on all cores. Shows the report of each file
# that fails, and then the totals in busted's own form.
set -eu

option=$1
shift
reports=$(mktemp -d)
trap 'rm -rf "$reports"' EXIT
trap 'exit 130' INT
began=$(date +%s)

# shellcheck disable=SC2016 # The inner shell expands these.
find "$@" -name '*_spec.lua' | sort | xargs -n 1 -P "$(getconf _NPROCESSORS_ONLN)" sh -c '
  report=$(mktemp "$0/XXXXXX")
  if busted "$1" "$2" >"$report" 2>&1; then printf .; else printf "\nFAILED %s\n" "$2" >>"$report"; fi
' "$reports" "$option"
echo

# A file that crashes, or fails after its summary, counts as an error.
awk -v seconds=$(($(date +%s) - began)) '
  FNR == 1 { report = ""; counted = 0 }
  /^[0-9]+ success(es)? \/ / {
    passed += $1; failed += $4; errors += $7; pending += $10; counted = $4 + $7
    next
  }
  { report = report $0 "\n" }
  /^FAILED [^ ]*_spec.lua$/ { printf "%s", report; errors += !counted }
  END {
    printf "%d successes / %d failures / %d errors / %d pending : %d seconds\n",
      passed, failed, errors, pending, seconds
    exit failed + errors > 0 || passed == 0
  }' "$reports"/*
