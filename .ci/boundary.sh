# The tests again, under memory checkers and on other processors.

# Usage: build_harness COMPILER LIBRARY_DIRECTORY [FLAG...]
build_harness() {
  "$1" -std=c99 -O1 -g "${strict[@]}" "${@:3}" -Iinclude -pthread tests/c/harness/*.c tests/c/questions.c \
    -o "$work/harness" -L "$2" -ldungeon -Wl,-rpath,"$root/$2"
}

# RUSTC_BOOTSTRAP lets the stable compiler take the sanitizer flag, so no nightly is needed.
cargo_with_asan() {
  RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Zsanitizer=address CARGO_TARGET_DIR=target/asan \
    cargo "$@" --locked --target x86_64-unknown-linux-gnu
}

step_sanitizers() {
  local sanitize=("-fsanitize=address,undefined" -fno-sanitize-recover=all)
  cargo_with_asan test --lib
  cargo_with_asan build
  build_harness cc target/asan/x86_64-unknown-linux-gnu/debug "${sanitize[@]}"
  "$work/harness" avx2
  DUNGEON_KERNEL=portable "$work/harness" portable
  CFLAGS="${sanitize[*]}" cargo test --locked --test reader --test examples
}

step_valgrind() {
  local check=(valgrind --quiet --error-exitcode=1 --leak-check=full --show-leak-kinds=all --errors-for-leak-kinds=all)
  cargo build --locked --release
  build_harness cc target/release
  "${check[@]}" "$work/harness" avx2
  DUNGEON_KERNEL=portable "${check[@]}" "$work/harness" portable
}

step_processors() {
  local arm=aarch64-unknown-linux-gnu emulate_arm=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
  export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
  export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=${emulate_arm[*]}
  oldest_cargo test --locked --lib --target "$arm"
  oldest_cargo build --locked --release --target "$arm"
  build_harness aarch64-linux-gnu-gcc "target/oldest/$arm/release"
  "${emulate_arm[@]}" "$work/harness" neon

  # This processor has no AVX2, and dies on any such instruction.
  oldest_cargo build --locked --release
  build_harness cc target/oldest/release
  qemu-x86_64 -cpu qemu64 "$work/harness" portable

  # A target with 32-bit pointers, no threads and no vector kernel must at least compile.
  oldest_cargo clippy --locked --target wasm32-unknown-unknown -- -D warnings
}
