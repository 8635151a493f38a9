#!/usr/bin/env bash
# Formatters, linters and the type checker.
# shellcheck source=.ci/common.sh
source .ci/common.sh

cargo fmt --all --check
cargo clippy --locked --workspace --all-targets -- -D warnings
cargo clippy --locked --no-default-features -- -D warnings
RUSTDOCFLAGS=-Dwarnings cargo doc --locked --no-deps
oldest_cargo clippy --locked -p dungeon-cli --target x86_64-pc-windows-msvc -- -D warnings
for target in aarch64-unknown-linux-gnu aarch64-apple-darwin x86_64-pc-windows-msvc wasm32-unknown-unknown; do
  oldest_cargo clippy --locked --target "$target" -- -D warnings
done
CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS=-Ctarget-feature=+simd128 \
  oldest_cargo clippy --locked --target wasm32-unknown-unknown -- -D warnings

# The frozen ABI programs are left out, so that a new formatter cannot ask to edit them.
mapfile -t c_files < <(git ls-files '*.[ch]' '*.[ch]pp' ':!include/dungeon.h' ':!tests/c/abi_*')
clang-format --dry-run --Werror "${c_files[@]}"
for file in "${c_files[@]}"; do
  case $file in
    tests/c/windows/*) x86_64-w64-mingw32-gcc -std=c99 -O2 "${strict[@]}" -Iinclude -c "$file" -o "$work/lint.o" ;;
    *.c) cc -std=c11 -O2 "${strict[@]}" -Iinclude -c "$file" -o "$work/lint.o" ;;
    cli/drivers/*) c++ -std=c++17 "${strict[@]}" -fsyntax-only -x c++ "$file" ;;
    *.cpp) c++ -std=c++17 -O2 "${strict[@]}" -Iinclude -c "$file" -o "$work/lint.o" ;;
  esac
done

ruff check
ruff format --check benches bindings cli examples packaging tests
mypy
shellcheck --external-sources .ci/run .ci/steps/*.sh .ci/common.sh examples/*.sh benches/*.sh packaging/*.sh
actionlint .github/workflows/*.yml
PATH=$root/tests/js/node_modules/.bin:$PATH
prettier --config tests/js/prettier.json --check bindings/js cli/drivers examples/playground tests/js benches/package.mjs
eslint --config tests/js/eslint.config.js --max-warnings 0 .
tsc --project tests/js
javac -Xlint:all,-path -Werror -cp /usr/share/java/jna.jar -d "$work/classes" examples/java/Solve.java cli/drivers/*.java
