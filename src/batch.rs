//! The answers of many grids of one shape.

use crate::answer::first_need;
use crate::engine::Engine;
use crate::error::Result;
use crate::grid::Stack;
use crate::kernel::{self, UNSOLVED};
use crate::rules::{LAST_NEED, Rules, to_output};
use crate::threads::{self, lock};
use std::sync::Mutex;

/// Writes one answer for each grid of `stack`.
pub(crate) fn solve(
    stack: &Stack,
    rules: &Rules,
    engine: &Engine,
    healths: &mut [i64],
) -> Result<()> {
    let area = stack.grid(0).area();
    let workers = engine.workers(area * stack.count());
    if workers == 1 || stack.count() < workers {
        // With too few grids to go round, the threads share each grid instead.
        return solve_share(stack, rules, engine, healths);
    }

    let engine = Engine { threads: 1, ..*engine };
    let mut share = (engine.cells_per_worker / 4).div_ceil(area);
    if share > 1 {
        share = share.next_multiple_of(kernel::LANES);
    }
    let share = share.max(1);
    let queue = Mutex::new(Some(healths.chunks_mut(share).enumerate()));
    let take = || lock(&queue).as_mut()?.next();
    let work = || {
        while let Some((index, healths)) = take() {
            let grids = stack.part(index * share..index * share + healths.len());
            solve_share(&grids, rules, &engine, healths)?;
        }
        Ok(())
    };
    threads::run(workers, &work, &|| *lock(&queue) = None)
}

fn solve_share(stack: &Stack, rules: &Rules, engine: &Engine, healths: &mut [i64]) -> Result<()> {
    kernel::solve_abreast(engine.isa, stack, rules, healths)?;
    for (index, health) in healths.iter_mut().enumerate() {
        if *health == UNSOLVED {
            *health = to_output(first_need(&stack.grid(index), rules, LAST_NEED, engine)?)?;
        }
    }
    Ok(())
}
