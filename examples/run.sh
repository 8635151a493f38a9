#!/usr/bin/env bash
# Usage: run.sh [FILE|-] [--wall N] [--max-health N] [--costs] [--help]
# Builds the library and c/solve.c, and solves a grid. Exits 3 where the build fails.
here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
program=$(bash "$here/build.sh" solve </dev/null) || exit 3
exec "$program" "$@"
