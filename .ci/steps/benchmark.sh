#!/usr/bin/env bash
# The benchmarks build and get right answers. No timing is judged.
# shellcheck source=.ci/common.sh
source .ci/common.sh

# Every round has the same grids, so more of them would only steady the timings.
export CC="cc -DROUNDS=2"
benches/run.sh 10x10
benches/run.sh 'walls and cap'
benches/run.sh batch
benches/run.sh 200x200
benches/run.sh 'no route'
benches/run.sh --explain
benches/run.sh --mend
PYTHONPATH=bindings/python python benches/package.py
