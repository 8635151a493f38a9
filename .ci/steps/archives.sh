#!/usr/bin/env bash
# The release's files for Linux, as the release workflow tries them. Those for macOS are only linked.
# shellcheck source=.ci/common.sh
source .ci/common.sh

packaging/try_archive.sh x86_64-unknown-linux-gnu
EMULATOR="qemu-aarch64 -L /usr/aarch64-linux-gnu" packaging/try_archive.sh aarch64-unknown-linux-gnu aarch64-linux-gnu-gcc
packaging/try_wheel.sh

for processor in aarch64 x86_64; do
  unpacked=$(unpack "$processor-apple-darwin")
  "$release_tools/bin/python" -m ziglang cc -target "$processor-macos.11.0" -std=c99 "${strict[@]}" -I"$unpacked/include" \
    tests/c/harness/*.c tests/c/questions.c -L"$unpacked/lib" -ldungeon -o "$work/harness"
  [[ $(llvm-objdump --macho --dylibs-used "$work/harness") == *@rpath/libdungeon.dylib* ]]
done

# With no cargo, the CMake folder of a checkout takes the ready-built library, or says how to get it.
mkdir "$work/game"
cat >"$work/game/CMakeLists.txt" <<CMAKE
cmake_minimum_required(VERSION 3.21)
project(game C)
add_subdirectory("$root/bindings/cmake" dungeon)
add_executable(game "$root/examples/c/minimal.c")
target_link_libraries(game PRIVATE dungeon::dungeon)
CMAKE
configure=(env -i PATH=/usr/bin:/bin cmake -S "$work/game" -B "$work/game/build")
if "${configure[@]}" 2>"$work/refusal"; then exit 1; fi
grep -q 'Neither cargo nor a ready-built' "$work/refusal"
"${configure[@]}" -DCMAKE_PREFIX_PATH="$(unpack x86_64-unknown-linux-gnu)"
cmake --build "$work/game/build"
[[ $("$work/game/build/game") == "min health: 7" ]]
