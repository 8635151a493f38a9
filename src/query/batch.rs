//! The answers of many grids of one shape.

use super::answer::first_need;
use super::proof;
use crate::error::Result;
use crate::grid::Stack;
use crate::kernel::{self, Batch};
use crate::memory::{Int64, Output};
use crate::rules::{LAST_NEED, Rules, to_output};
use crate::schedule::sync::Lock;
use crate::schedule::{Engine, threads};
use crate::simd::LANES;

/// Writes one answer for each grid of `stack`.
#[inline(always)]
pub(crate) fn solve(
    stack: &Stack,
    rules: &Rules,
    engine: &Engine,
    healths: &mut Output<Int64>,
) -> Result<()> {
    let area = stack.grid(0).area();
    let workers = engine.workers(area * stack.count());
    if workers == 1 || stack.count() < workers {
        // With too few grids to go round, the threads share each grid instead.
        return solve_share(stack, rules, engine, healths);
    }

    let engine = Engine { threads: 1, ..*engine };
    // Workers take the grids a share at a time, in whole groups of lanes.
    let share = match (engine.limits.cells_per_worker / 4).div_ceil(area) {
        0 | 1 => 1,
        grids => grids.next_multiple_of(LANES),
    };
    let queue = Lock::new(Some(healths.chunks_mut(share).enumerate()));
    let work = || {
        while let Some((index, healths)) = queue.with(|queue| queue.as_mut()?.next()) {
            let grids = stack.part(index * share..index * share + healths.len());
            solve_share(&grids, rules, &engine, healths)?;
        }
        Ok(())
    };
    threads::run(workers, &work, &|| queue.with(|queue| *queue = None))
}

fn solve_share(
    stack: &Stack,
    rules: &Rules,
    engine: &Engine,
    healths: &mut Output<Int64>,
) -> Result<()> {
    let solve_alone = |index| to_output(first_need(&stack.grid(index), rules, LAST_NEED, engine)?);
    // If the first grid's answer can be proved, the others' probably can, which beats any kernel.
    let is_provable = || {
        let first = stack.grid(0);
        proof::is_worth_trying(&first, engine)
            && matches!(proof::least_health(&first, rules), Ok(Some(_)))
    };
    if let Some(stack) = kernel::as_batch(stack, engine.isa).filter(|_| !is_provable()) {
        let (isa, solve_alone) = (engine.isa, &solve_alone);
        return kernel::solve_batch(Batch { stack, rules, isa, healths, solve_alone });
    }
    for (index, health) in healths.iter_mut().enumerate() {
        health.write(Int64(solve_alone(index)?));
    }
    Ok(())
}
