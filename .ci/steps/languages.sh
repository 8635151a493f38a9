#!/usr/bin/env bash
# The examples in Node, Java and C#.
# shellcheck source=.ci/common.sh
source .ci/common.sh

cargo build --locked --release
node examples/node/solve.js | diff -u tests/ffi_examples.txt -
node --test tests/node/solve.test.mjs
java -cp /usr/share/java/jna.jar -Djna.library.path=target/release examples/java/Solve.java |
  diff -u tests/ffi_examples.txt -
# The C# example's cells are 16 bits, too few for the deep grid.
mcs -warn:4 -warnaserror examples/csharp/Solve.cs -out:"$work/Solve.exe"
LD_LIBRARY_PATH=target/release mono "$work/Solve.exe" | diff -u <(grep -v ^deep tests/ffi_examples.txt) -
