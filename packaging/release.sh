#!/usr/bin/env bash
# Usage: packaging/release.sh [TAG]. Writes the whole release to dist/, and publishes nothing.
# It expects Debian or Ubuntu on x86-64, with rustup, Python 3.11 and Node 20, or later. It installs
# the other tools. A TAG, such as v1.2.3, must agree with the version in Cargo.toml.
# shellcheck source=packaging/common.sh
source "$(dirname "$0")/common.sh"
cd "$root"
[[ ${1:-v$version} == "v$version" ]] || fail "the tag is $1, but Cargo.toml has version $version"

oldest_glibc=2.17
export MACOSX_DEPLOYMENT_TARGET=11.0 CARGO_TARGET_DIR=$root/target/dist
export SDKROOT=$CARGO_TARGET_DIR/MacOSX.sdk
SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct)}
export SOURCE_DATE_EPOCH
# The release is for every processor, whatever this shell has been set up for.
unset RUSTFLAGS CARGO_ENCODED_RUSTFLAGS CARGO_BUILD_TARGET "${!CARGO_PROFILE_@}"

# Each target, with the platform tag of its wheel.
declare -A platforms=(
  [x86_64-unknown-linux-gnu]=manylinux_${oldest_glibc/./_}_x86_64
  [aarch64-unknown-linux-gnu]=manylinux_${oldest_glibc/./_}_aarch64
  [aarch64-apple-darwin]=macosx_${MACOSX_DEPLOYMENT_TARGET/./_}_arm64
  [x86_64-apple-darwin]=macosx_${MACOSX_DEPLOYMENT_TARGET/./_}_x86_64
  [x86_64-pc-windows-gnu]=win_amd64
)

install_tools() {
  local venv=${XDG_CACHE_HOME:-$HOME/.cache}/libdungeon-release as_root=()
  if ! command -v x86_64-w64-mingw32-gcc >/dev/null || ! command -v zip >/dev/null; then
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends gcc-mingw-w64-x86-64-win32 zip
  fi
  rustup --quiet target add "${!platforms[@]}" wasm32-unknown-unknown
  [[ -x $venv/bin/pip ]] || python3 -m venv "$venv"
  "$venv/bin/pip" install --quiet --requirement packaging/requirements.txt
  PATH=$venv/bin:$PATH
}

# Zig has a list of the symbols in macOS's C library, which is all that is needed of Apple's SDK.
make_apple_sdk() {
  local zig name
  zig=$(python -c 'import ziglang; print(ziglang.__path__[0])')
  mkdir -p "$SDKROOT/usr/lib"
  for name in System c m iconv; do
    # The linker refuses a list that names this variant of arm64.
    sed 's/arm64e\.x1-/arm64-/g' "$zig/lib/libc/darwin/libSystem.tbd" >"$SDKROOT/usr/lib/lib$name.tbd"
  done
}

# Usage: build TARGET. Zig links against an old glibc. For the other systems it would export every
# symbol of the standard library, so LLVM's linker and MinGW's are used for those.
build() {
  local command=(build --target "$1")
  local flags=(-Cstrip=symbols "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo")
  case $1 in
    *-linux-*) command=(zigbuild --target "$1.$oldest_glibc") ;;
    # Changing the name after linking would break the signature.
    *-apple-*) flags+=(-Clinker=rust-lld -Clink-arg={-install_name,@rpath/libdungeon.dylib}) ;;
  esac
  CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") \
    cargo "${command[@]}" --quiet --release --locked --no-default-features -p dungeon -p dungeon-cli
}

# Usage: lay_out TARGET FOLDER
lay_out() {
  local built=$CARGO_TARGET_DIR/$1/release program=dungeon rpath=" -Wl,-rpath,\${libdir}" private=
  mkdir -p "$2"/{bin,lib/pkgconfig,lib/cmake/dungeon}
  cp -r include LICENSE "$2"
  cp "$built/libdungeon.a" "$2/lib"
  case $1 in
    *-linux-*)
      cp "$built/libdungeon.so" "$2/lib"
      private="-lpthread -ldl -lm"
      ;;
    *-apple-*) cp "$built/libdungeon.dylib" "$2/lib" ;;
    *-windows-*)
      program=dungeon.exe
      cp "$built"/{dungeon.dll,libdungeon.dll.a} "$2/lib"
      # MinGW's own import library is not in the form that Microsoft's linker expects.
      { echo EXPORTS && cat tests/exports.txt; } >"$scratch/dungeon.def"
      python -m ziglang dlltool -m i386:x86-64 -d "$scratch/dungeon.def" -D dungeon.dll -l "$2/lib/dungeon.dll.lib"
      rpath='' private="-lntdll -luserenv -lws2_32"
      ;;
  esac
  cp "$built/$program" "$2/bin"
  sed "s/@VERSION@/$version/; s/@RPATH@/$rpath/; s/@PRIVATE@/$private/" packaging/files/dungeon.pc >"$2/lib/pkgconfig/dungeon.pc"
  for file in packaging/files/*.cmake; do
    sed "s/@VERSION@/$version/" "$file" >"$2/lib/cmake/dungeon/$(basename "$file")"
  done
  python packaging/notices.py "$1" >"$2/NOTICES.txt"
  find "$2" -exec touch --date="@$SOURCE_DATE_EPOCH" {} +
}

# Usage: compress NAME, of a folder in the scratch folder.
compress() (
  cd "$scratch"
  case $1 in
    *-windows-*) zip --quiet --recurse-paths -X "$dist/$1.zip" "$1" ;;
    *) tar --sort=name --owner=0 --group=0 --numeric-owner -czf "$dist/$1.tar.gz" "$1" ;;
  esac
)

install_tools
make_apple_sdk
rm -rf "$dist"
mkdir "$dist"
for target in "${!platforms[@]}"; do
  echo "Building for $target" >&2
  name=libdungeon-$version-$target
  build "$target"
  lay_out "$target" "$scratch/$name"
  compress "$name"
  DUNGEON_UNPACKED=$scratch/$name DUNGEON_WHEEL_PLATFORM=${platforms[$target]} \
    python -m hatchling build --target wheel --directory "$dist"
done

echo "Building for JavaScript" >&2
[[ -d node_modules/esbuild ]] || npm ci --silent --ignore-scripts
npm pack --silent --pack-destination "$dist" >/dev/null
cp playground.html "$dist"
(cd "$dist" && sha256sum -- * >"$scratch/sums" && mv "$scratch/sums" SHA256SUMS)
ls -l "$dist"
