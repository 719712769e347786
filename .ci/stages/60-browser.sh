need build command firefox-esr
command -v "${CHROMIUM:-chromium}" >/dev/null || need chromium
need_npm playwright-core@1.64.1
make -s -j"$JOBS"
make -s -j"$JOBS" engine

CHROMIUM=$(command -v "${CHROMIUM:-chromium}")
export CHROMIUM
check_suite "the pages, in headless Chromium" node_tests spec/browser/*.test.cjs
PAGES=map check_suite "mapped pages, in headless Chromium" \
  node_tests spec/browser/{grid,kept,looks,pack,play,text,watch}.test.cjs
FIREFOX=$(command -v firefox-esr) check_suite "the pages, in headless Firefox" \
  node_tests spec/browser/{engine,kept,play}.test.cjs
