# Cases kept outside the repository, where they are at hand.
if [ -x ../shared/check ]; then
  need build command python3
  make -s -j"$JOBS"
  check_suite "../shared/check" ../shared/check
  check_suite "../shared/check grid" ../shared/check grid
  check_suite "../shared/check files" ../shared/check files
  check_suite "../shared/check mistakes faults" ../shared/check mistakes faults
else
  echo "skipped: there is no ../shared/check"
fi
