#!/usr/bin/env bash
# Runs bench/play.cjs, with the tools of the browser specs.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source .ci/lib.sh
need_browser
make -s
node bench/play.cjs "$@"
