# First, so that on a new machine it also shows that `make test` sets itself up.
export GRIDPUZZLE_SEEDS=4
check_suite "make test, on four times the seeds" make test
command -v javac >/dev/null || need default-jdk-headless
check_suite "the specs tagged #slow" sh spec/run.sh --tags=slow spec
