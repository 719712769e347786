need build command busted
use_sanitizer asan address,undefined,float-cast-overflow
check_suite "specs under ASan and UBSan" busted
check "no sanitizer report from any process" no_sanitizer_reports
