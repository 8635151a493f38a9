#!/usr/bin/env bash
# Installs the tools that the other steps use.
# shellcheck source=.ci/common.sh
source .ci/common.sh

from_debian() {
  local package missing=()
  for package in build-essential pkg-config cmake ninja-build clang libclang-rt-dev valgrind shellcheck chromium fonts-dejavu-core \
    llvm unzip zip poppler-utils webkit2gtk-driver xvfb xauth \
    default-jdk-headless libjna-java musl-tools mono-mcs mono-runtime qemu-user {gcc,g++}-aarch64-linux-gnu \
    libc6-dev-arm64-cross gcc-powerpc-linux-gnu libc6-dev-powerpc-cross \
    gcc-mingw-w64-{x86-64,i686}-win32 g++-mingw-w64-x86-64-win32 wine wine64 wine32:i386; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  if ((${#missing[@]})); then
    dpkg --add-architecture i386
    apt-get update -qq
    # Debian's recommendations would register qemu and wine as the whole system's handlers of foreign
    # programs.
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
  fi
}

from_conda() {
  [[ -x $tools/cargo-c/bin/cargo-cinstall ]] || micromamba create -y -q -p "$tools/cargo-c" -c conda-forge cargo-c
  if [[ ! -d $tools/rust-$oldest_rust/lib/rustlib/aarch64-apple-darwin ]]; then
    rm -rf "$tools/rust-$oldest_rust"
    micromamba create -y -q -p "$tools/rust-$oldest_rust" -c conda-forge --no-deps {rust,rust-src}"=$oldest_rust" \
      rust-std-{{x86_64,aarch64}-unknown-linux-gnu,wasm32-unknown-unknown,x86_64-pc-windows-msvc,aarch64-apple-darwin}"=$oldest_rust"
  fi
  [[ -x $tools/actionlint/bin/actionlint ]] || micromamba create -y -q -p "$tools/actionlint" -c conda-forge actionlint
  [[ -x $tools/firefox/bin/firefox ]] || micromamba create -y -q -p "$tools/firefox" -c conda-forge firefox
  # npm 12 needs a newer Node than the oldest that the package supports.
  [[ -x $tools/node-24/bin/node ]] || micromamba create -y -q -p "$tools/node-24" -c conda-forge 'nodejs>=24.15,<25'
}

from_pypi() {
  [[ -x $tools/venv/bin/pip ]] || python3 -m venv "$tools/venv"
  "$tools/venv/bin/pip" install -q -r .ci/requirements.txt
}

from_npm() {
  for folder in . examples/node tests/js; do (cd "$folder" && npm ci --silent --ignore-scripts); done
}

# None needs another, and each spends part of its time waiting for downloads.
installers=()
for installer in from_debian from_conda from_pypi from_npm; do
  "$installer" &
  installers+=($!)
done
status=0
for process in "${installers[@]}"; do wait "$process" || status=$?; done
((status == 0)) || exit "$status"

rustup --quiet target add x86_64-unknown-linux-musl powerpc-unknown-linux-gnu i686-pc-windows-gnu
for version in 11 12; do
  [[ -x $tools/npm-$version/bin/npm ]] ||
    PATH=$tools/node-24/bin:$PATH npm install --silent --global --prefix "$tools/npm-$version" "npm@$version"
done

# The rest of cargo-c's environment would shadow the system's compilers.
mkdir -p "$tools/bin"
ln -sf "$tools"/cargo-c/bin/cargo-c* "$tools/actionlint/bin/actionlint" "$tools/bin"
