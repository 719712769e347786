need build command busted
use_sanitizer tsan thread
export TSAN_OPTIONS=$TSAN_OPTIONS:suppressions=$PWD/.ci/tsan.supp
# gcc 12's runtime cannot start where addresses are randomised as widely as newer kernels do it.
check_suite "#threads specs under TSan" setarch -R busted --tags=threads
check "no TSan report from any process" no_sanitizer_reports
