#!/usr/bin/env bash
# Usage: run.sh [FILE|-] [OPTION...]; --help lists the options.
# Builds the library and the program in solve/, and solves a grid. Exits 3 where the build fails.
here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
program=$(bash "$here/build.sh" solve </dev/null) || exit 3
exec "$program" "$@"
