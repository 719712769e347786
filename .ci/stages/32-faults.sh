need build command
use_sanitizer asan address,undefined,float-cast-overflow
check_suite "every allocation failed in turn" lua5.4 spec/faults/fail_allocations.lua
check "no sanitizer report" no_sanitizer_reports
