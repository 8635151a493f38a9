# Checks of the source: the header, the linters and the README's test command.

step_header() {
  git show HEAD:include/dungeon.h >"$work/committed.h"
  cargo clean --quiet --release -p dungeon
  cargo build --locked --release
  diff -u "$work/committed.h" include/dungeon.h || {
    echo "include/dungeon.h was stale: commit the one that the build has just written" >&2
    return 1
  }
  local use='#include "dungeon.h"
dungeon_options options = DUNGEON_OPTIONS_INIT;'
  cc -std=c99 "${strict[@]}" -Iinclude -fsyntax-only -x c - <<<"$use"
  c++ -std=c++11 "${strict[@]}" -Iinclude -fsyntax-only -x c++ - <<<"$use"
}

step_lint() {
  local file c_files
  cargo fmt --check
  cargo clippy --locked --all-targets -- -D warnings
  oldest_cargo clippy --locked --all-targets --target aarch64-unknown-linux-gnu -- -D warnings

  # The frozen ABI program is left out, so that a new formatter cannot ask to edit it.
  mapfile -t c_files < <(find examples/c examples/cpp tests/c benches -name '*.[ch]' -o -name '*.cpp' | grep -v abi_1_0)
  clang-format --dry-run --Werror "${c_files[@]}"
  for file in "${c_files[@]}"; do
    case $file in
      *.c) cc -std=c99 -O2 "${strict[@]}" -Iinclude -c "$file" -o /dev/null ;;
      *.cpp) c++ -std=c++11 -O2 "${strict[@]}" -Iinclude -c "$file" -o /dev/null ;;
    esac
  done

  ruff check
  ruff format --check examples tests benches
  mypy examples/python benches
  shellcheck --external-sources --check-sourced .ci/run examples/*.sh benches/*.sh
  node --check examples/node/solve.js
  javac -Xlint:all,-path -Werror -cp /usr/share/java/jna.jar -d "$work/classes" examples/java/Solve.java
}

step_tests() {
  cargo test
}
