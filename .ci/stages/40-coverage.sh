need build command busted g++
rm -rf build/coverage
use_build coverage "-O0 --coverage -fprofile-update=prefer-atomic"
# Where a spec lets the command write no file, gcov must not complain on its standard error.
export GCOV_ERROR_FILE=/dev/null GRIDPUZZLE_SEEDS=1
check "specs with coverage counters" sh spec/run.sh --exclude-tags=slow spec

find build/coverage -name '*.gcno' -exec gcov --stdout {} + >build/coverage/lines.txt
awk -f .ci/coverage.awk build/coverage/lines.txt | tee "$SCRATCH/table"
percent=$(awk 'END { print int($1) }' "$SCRATCH/table")
check "at least 95% of the C lines run" test "$percent" -ge 95
