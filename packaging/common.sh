# shellcheck shell=bash disable=SC2034 # The scripts use these variables.
# What the scripts in this folder share. It also runs in macOS's bash 3, and in Git Bash.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
dist=$root/dist
version=$(sed -n 's/^version = "\(.*\)"/\1/p' "$root/Cargo.toml")

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
  echo "$(basename "$0"): $1" >&2
  exit 1
}

# Takes Rust off the path, so that nothing can pass by building from source.
hide_rust() {
  local folder folders kept=
  IFS=: read -ra folders <<<"$PATH"
  for folder in "${folders[@]}"; do
    [[ -x $folder/cargo || -x $folder/rustc ]] || kept=${kept:+$kept:}$folder
  done
  export PATH=$kept CARGO_HOME=$scratch/no-cargo
}
