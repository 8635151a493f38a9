# Installs the tools that the other steps use.

# The oldest Rust that the crate supports, with standard libraries for other targets.
oldest_rust=1.94.0

step_setup() {
  local package missing=()
  for package in build-essential pkg-config valgrind shellcheck qemu-user gcc-aarch64-linux-gnu \
    libc6-dev-arm64-cross default-jdk-headless libjna-java; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  if ((${#missing[@]})); then
    apt-get update -qq
    # Debian's recommendations would register qemu as the whole system's handler of foreign programs.
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
  fi

  [[ -x $tools/cargo-c/bin/cargo-cinstall ]] || micromamba create -y -q -p "$tools/cargo-c" -c conda-forge cargo-c
  [[ -x $tools/rust-$oldest_rust/bin/cargo ]] ||
    micromamba create -y -q -p "$tools/rust-$oldest_rust" -c conda-forge --no-deps "rust=$oldest_rust" \
      rust-std-{x86_64-unknown-linux-gnu,aarch64-unknown-linux-gnu,wasm32-unknown-unknown}"=$oldest_rust"
  [[ -x $tools/venv/bin/pip ]] || python3 -m venv "$tools/venv"
  "$tools/venv/bin/pip" install -q -r .ci/requirements.txt
  (cd examples/node && npm ci --silent --ignore-scripts)

  # The rest of cargo-c's environment would shadow the system's compilers.
  mkdir "$work/bin"
  ln -s "$tools"/cargo-c/bin/cargo-c* "$work/bin"
  PATH=$work/bin:$tools/venv/bin:$PATH
}

oldest_cargo() {
  PATH=$tools/rust-$oldest_rust/bin:$PATH CARGO_TARGET_DIR=target/oldest cargo "$@"
}
