need build command
command -v "${CHROMIUM:-chromium}" >/dev/null || need chromium
need_npm playwright-core@1.64.1
make -s -j"$JOBS"

# Ends the report of Node's test runner with the line that check_suite reads.
browse() {
  CHROMIUM=$(command -v "${CHROMIUM:-chromium}") \
    node --test --test-concurrency=1 --test-reporter=spec spec/browser/*.test.cjs |
    awk '{ print } NF == 3 && $2 == "pass" { passed = $3 }
      NF == 3 && ($2 == "fail" || $2 == "cancelled") { failed += $3 }
      END { printf "%d passed, %d failed\n", passed, failed }'
}
check_suite "the pages, in headless Chromium" browse
