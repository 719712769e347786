need build lua-check clang-tidy shellcheck
for package in eslint@10.17.0 @eslint/js@10.0.1 @eslint/css@2.0.1 globals@17.15.1 \
  @html-eslint/eslint-plugin@0.69.0; do
  need_npm "$package"
done

check luacheck luacheck --quiet --no-color .
check clang-tidy make -sk -j"$JOBS" -f .ci/analysis.mk tidy
check shellcheck shellcheck scripts/*.sh spec/*.sh
check "shellcheck on .ci" shellcheck --shell=bash .ci/run .ci/*.sh .ci/stages/*.sh bench/*.sh
check_files eslint "*.js *.cjs *.mjs *.css *.html" eslint --config .ci/eslint.config.cjs
