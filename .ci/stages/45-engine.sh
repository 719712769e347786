need build command
make -s -j"$JOBS"
check "make engine" make -s -j"$JOBS" engine
check_suite "the engine against the native library" node_tests spec/wasm/*.test.cjs
