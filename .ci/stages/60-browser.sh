need firefox-esr
need_browser
make -s -j"$JOBS"
make -s -j"$JOBS" engine

check_suite "the pages, in headless Chromium" node_tests spec/browser/*.test.cjs
PAGES=map check_suite "mapped pages, in headless Chromium" \
  node_tests spec/browser/{grid,kept,looks,pack,play,text,watch}.test.cjs
FIREFOX=$(command -v firefox-esr) check_suite "the pages, in headless Firefox" \
  node_tests spec/browser/{engine,play}.test.cjs
