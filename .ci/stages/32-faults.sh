need build command
use_sanitizer asan address,undefined,float-cast-overflow

# Many shards of the scenarios, since a few take most of the time, and then their totals.
fail_allocations() {
  seq 24 | xargs -P "$JOBS" -I K env SHARD=K/24 lua5.4 spec/faults/fail_allocations.lua |
    awk '/^[0-9]+ passed, / { passed += $1; failed += $3; next } { print }
      END { printf "%d passed, %d failed\n", passed, failed }'
}
check_suite "every allocation failed in turn" fail_allocations
check "no sanitizer report" no_sanitizer_reports
