#!/usr/bin/env bash
# The tests on emulated processors. The archives step runs the harness for aarch64.
# shellcheck source=.ci/common.sh
source .ci/common.sh

arm=aarch64-unknown-linux-gnu emulate_arm=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=${emulate_arm[*]}
oldest_cargo test --locked --release --no-default-features --lib --target "$arm"

# This processor has no AVX2, and dies on any such instruction.
emulate_old=(qemu-x86_64 -cpu qemu64)
CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUNNER=${emulate_old[*]} cargo test --locked --workspace --lib
cargo build --locked --release
build_harness cc target/release
"${emulate_old[@]}" "$work/harness" portable

# 32-bit and big-endian.
powerpc="powerpc-unknown-linux-gnu"
CARGO_TARGET_POWERPC_UNKNOWN_LINUX_GNU_LINKER=powerpc-linux-gnu-gcc cross_build "$powerpc"
build_harness powerpc-linux-gnu-gcc "target/cross/$powerpc/release"
qemu-ppc -L /usr/powerpc-linux-gnu "$work/harness" portable
