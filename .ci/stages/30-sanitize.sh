need build command busted g++
use_sanitizer asan address,undefined,float-cast-overflow
export GRIDPUZZLE_SEEDS=4
check_suite "specs under ASan and UBSan" sh spec/run.sh --exclude-tags=slow spec
check "no sanitizer report from any process" no_sanitizer_reports
