# FUZZ holds the arguments of spec/fuzz/run.lua.
need build command
use_sanitizer asan address,undefined,float-cast-overflow
read -ra arguments <<<"${FUZZ:---count 5000}"
check_suite "fuzzing" lua5.4 spec/fuzz/run.lua --trail "$SCRATCH/trail" "${arguments[@]}"
if [ -s "$SCRATCH/trail" ]; then echo "it stopped in: $(cat "$SCRATCH/trail")"; fi
check "no sanitizer report" no_sanitizer_reports
