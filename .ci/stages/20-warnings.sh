need build clang
for compiler in gcc clang; do
  check "no warnings under $compiler" make -sk -j"$JOBS" -f .ci/analysis.mk objects \
    BUILD="build/$compiler" CC="$compiler" CFLAGS="-O2 -Werror"
done
