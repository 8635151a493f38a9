#!/usr/bin/env bash
# The library as a dependency of a CMake project and of a crate, and the command, each from a git URL.
# shellcheck source=.ci/common.sh
source .ci/common.sh
build_without_optimising

url=file://$root commit=$(git rev-parse HEAD)

# Usage: block LANGUAGE PAGE. Prints the page's first code block in that language.
block() {
  sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{p;/^\`\`\`\$/q}" "$root/$2" | sed '1d;$d'
}

# Usage: install_game CMAKE_OPTION..., with the lines that get and link the library on standard input.
# The game must still start once it has been moved, and its build folder is gone.
install_game() {
  mkdir -p "$work/game"
  block cpp README.md >"$work/game/game.cpp"
  # The library is built below the game's root, and must not be taken for a member of this.
  echo '[workspace]' >"$work/game/Cargo.toml"
  {
    echo 'cmake_minimum_required(VERSION 3.21)
project(game CXX)
add_executable(game game.cpp)
target_compile_features(game PRIVATE cxx_std_17)'
    cat
  } >"$work/game/CMakeLists.txt"
  cmake "$@" -S "$work/game" -B "$work/game/build" -DCMAKE_INSTALL_PREFIX="$work/installed"
  grep -qxF "DUNGEON_CARGO:FILEPATH=$(command -v cargo)" "$work/game/build/CMakeCache.txt"
  cmake --build "$work/game/build" --target install
  "${emulator[@]}" "$work/game/build/game"
  [[ -z $(find "$work/game/build" -name '*cbindgen-*') ]]
  rm -rf "$work/game" "$work/moved"
  mv "$work/installed" "$work/moved"
  "${emulator[@]}" "$work/moved/bin/game"
}

fetch_content() {
  block cmake docs/installing.md | sed "s|URL GIT_TAG COMMIT|$url GIT_TAG $commit|"
}

emulator=()
git clone --quiet . "$work/game/libdungeon"
block cmake docs/installing.md | sed '1,3c add_subdirectory(libdungeon/bindings/cmake)' | install_game -G 'Unix Makefiles'
fetch_content | install_game -G Ninja

(
  PATH=$tools/rust-$oldest_rust/bin:$PATH emulator=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
  arm=(-G Ninja -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DDUNGEON_RUST_TARGET=aarch64-unknown-linux-gnu)
  fetch_content | install_game "${arm[@]}" -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++
  fetch_content | install_game "${arm[@]}" -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_CXX_COMPILER_TARGET=aarch64-linux-gnu
)

# Other systems' libraries cannot be built here, but the names that the rules would use can be seen.
while read -r triple expected; do
  cmake -G Ninja -S bindings/cmake -B "$work/$triple" -DDUNGEON_RUST_TARGET="$triple" >/dev/null
  grep -qF -- "$expected" "$work/$triple/build.ninja"
done <<'NAMES'
x86_64-pc-windows-msvc release/dungeon.dll.lib
x86_64-pc-windows-gnu release/libdungeon.dll.a
aarch64-apple-darwin -install_name,@rpath/libdungeon.dylib
NAMES

# A crate with the README's program, and a shared library that must not take this one's SONAME.
cargo new --quiet --vcs none "$work/plugin"
cd "$work/plugin"
block rust README.md >src/main.rs
echo '#[unsafe(no_mangle)]
pub extern "C" fn answer() -> i64 {
    let cells = vec![-1; 100 * 100];
    dungeon::Dungeon::new(&cells, 100, 100).unwrap().min_health().unwrap().unwrap()
}' >src/lib.rs
cargo add --git "$url" --rev "$commit" dungeon --no-default-features
printf '[lib]\ncrate-type = ["cdylib"]\n' >>Cargo.toml
cargo build
target/debug/plugin
[[ $(cargo tree --prefix none | wc -l) == 3 ]]
echo 'long long answer(void); int main(void) { return answer() != 200; }' >host.c
cc host.c -Ltarget/debug -lplugin -Wl,-rpath,"$PWD/target/debug" -o host
./host

# The command, installed as its manual says, runs outside the checkout.
cd "$work"
cargo install --quiet --locked --git "$url" --rev "$commit" --root "$work/command" dungeon-cli
[[ $(echo '[[-50]]' | command/bin/dungeon --json) == '{"min_health": 51, "route": "",'* ]]
