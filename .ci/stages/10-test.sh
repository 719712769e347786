# First, so that on a new machine it also shows that `make test` sets itself up.
check_suite "make test" make test
