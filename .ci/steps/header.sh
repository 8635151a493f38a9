#!/usr/bin/env bash
# The committed header is the one that the source gives, and suits every compiler.
# shellcheck source=.ci/common.sh
source .ci/common.sh

# Any earlier build has already rewritten the file, so it is held against the commit.
cargo clean --quiet --release -p dungeon
cargo build --locked --release
git diff --exit-code HEAD -- include/dungeon.h || {
  echo "include/dungeon.h is stale: commit the one that the build has written" >&2
  exit 1
}

echo '#include "dungeon.h"
dungeon_options options = DUNGEON_OPTIONS_INIT;
const char *version(void) { return dungeon_version(); }' >"$work/use.c"
cc -std=c99 "${strict[@]}" -Iinclude -fsyntax-only "$work/use.c"
cc -std=c11 "${strict[@]}" -Wconversion -Wcast-qual -Iinclude -fsyntax-only examples/c/minimal.c
c++ -std=c++11 "${strict[@]}" -Iinclude -fsyntax-only -x c++ "$work/use.c"

# Under another default calling convention, a name without __cdecl would be decorated.
for convention in /Gz /Gv /Gr; do
  clang --driver-mode=cl --target=i686-pc-windows-msvc "$convention" /W4 /WX -Xclang -ffreestanding \
    /c /Iinclude "/Fo$work/use.obj" -- "$work/use.c"
  [[ $(i686-w64-mingw32-nm --undefined-only "$work/use.obj") == *' U _dungeon_version' ]]
done

# The manual's command for MSVC, whose default mode has no _Generic.
echo '#include "dungeon.h"
int solve(int cells[][3], int64_t *health) { return dungeon_min_health_ex(DUNGEON_GRID(cells, 3, 3), NULL, health); }' >"$work/grid.c"
clang --driver-mode=cl --target=x86_64-pc-windows-msvc /std:c11 /W4 /WX -Xclang -ffreestanding /Zs /Iinclude -- "$work/grid.c"

# A checkout as Windows makes it must have the same bytes.
git clone --quiet --config core.autocrlf=true . "$work/crlf"
git -C "$work/crlf" ls-files --eol >"$work/endings"
if grep w/crlf "$work/endings"; then exit 1; fi
