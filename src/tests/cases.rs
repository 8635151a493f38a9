//! Seeded dungeons of every type, layout and rule, and engines to solve them on.

use super::oracle::Dungeon;
use crate::cell::CellType;
use crate::error::Result;
use crate::grid::{Grid, Stack};
use crate::memory::{Int64, Output};
use crate::query::tile::{self, Sides};
use crate::rules::Rules;
use crate::schedule::{Engine, Limits};
use crate::simd::Isa;
use fastrand::Rng;
use std::mem::MaybeUninit;
use std::sync::Mutex;

const TYPES: [(CellType, i64, i64); 8] = [
    (CellType::I8, i8::MIN as i64, i8::MAX as i64),
    (CellType::I16, i16::MIN as i64, i16::MAX as i64),
    (CellType::I32, i32::MIN as i64, i32::MAX as i64),
    (CellType::I32, i32::MIN as i64, i32::MAX as i64),
    (CellType::I32, i32::MIN as i64, i32::MAX as i64),
    (CellType::I64, i64::MIN, i64::MAX),
    (CellType::U8, 0, u8::MAX as i64),
    (CellType::U16, 0, u16::MAX as i64),
];

pub(super) fn pick<T: Copy>(rng: &mut Rng, options: &[T]) -> T {
    options[rng.usize(..options.len())]
}

impl From<i64> for Int64 {
    fn from(value: i64) -> Self {
        Self(value)
    }
}

impl From<Int64> for i64 {
    fn from(value: Int64) -> Self {
        value.0
    }
}

/// Hands `write` an output of `len` elements, and returns them, with `unwritten` for the rest.
pub(super) fn written<T, View: Copy + From<T> + Into<T>, R>(
    len: usize,
    unwritten: T,
    write: impl FnOnce(&mut Output<View>) -> Result<R>,
) -> Result<(R, Vec<T>)> {
    let mut output = vec![MaybeUninit::new(unwritten.into()); len];
    let result = write(&mut output)?;
    // SAFETY: every element was initialised, and the library writes only initialised values.
    Ok((result, output.iter().map(|element| unsafe { element.assume_init() }.into()).collect()))
}

/// The top edge of `case`, solved as one tile with no right edge.
pub(super) fn top_edge(case: &Case, engine: &Engine, below: Option<&[Int64]>) -> Vec<i64> {
    let solve = |top: &mut _| {
        let row = Sides::Apart { input: below, output: Some(top) };
        let column = Sides::Apart { input: None, output: None };
        tile::solve(&case.grid(), &case.rules(), engine, row, column)
    };
    written(case.grid().cols(), -7i64, solve).unwrap().1
}

/// Dungeons of one shape and one set of rules, laid out in memory.
pub(super) struct Case {
    pub dungeons: Vec<Dungeon>,
    pub cell_type: CellType,
    strides: [isize; 3],
    origin: usize,
    bytes: Vec<u8>,
}

impl Case {
    pub fn random(rng: &mut Rng, count: usize, (rows, cols): (usize, usize)) -> Self {
        let (cell_type, least, most) = pick(rng, &TYPES);
        // From ties everywhere, through sums that outgrow each word midway, to the type's limits.
        let scale: i64 =
            pick(rng, &[1, 3, 100, 30_000, 1 << 23, 1 << 26, 1 << 31, 1 << 57, i64::MAX]);
        let (low, high) =
            pick(rng, &[(-scale, scale), (-scale, scale / 4), (-scale / 4, scale), (-scale, 0)]);
        let rare = [
            least,
            least + 1,
            most,
            most - 1,
            0,
            1 << 30,
            -(1 << 30),
            1 << 31,
            -(1 << 31),
            1 - (1 << 31),
        ];
        let rare = rare.map(|value| value.clamp(least, most));
        let wall = (rng.u8(..3) == 0).then(|| pick(rng, &rare));
        let typical_need = scale.min(most).saturating_mul(rng.i64(1..=(rows + cols) as i64));
        let cap =
            (rng.u8(..3) == 0).then(|| pick(rng, &[typical_need, typical_need, scale, i64::MAX]));
        let costs = rng.u8(..3) == 0;
        let rare_odds = pick(rng, &[u64::MAX, u64::MAX, (rows * cols) as u64, 9]);
        let wall_odds = pick(rng, &[4, 12, 100]);

        let mut cell = || match wall {
            Some(wall) if rng.u8(..wall_odds) == 0 => wall,
            _ if rng.u64(..rare_odds) == 0 => pick(rng, &rare),
            _ => rng.i64(low.max(least)..=high.min(most)),
        };
        let mut cells = || (0..rows).map(|_| (0..cols).map(|_| cell()).collect()).collect();
        let dungeons = (0..count).map(|_| Dungeon { cells: cells(), wall, cap, costs }).collect();
        Self::scattered(rng, dungeons, cell_type)
    }

    /// Half are packed. The rest have their axes in any order, flipped, padded or broadcast.
    pub fn scattered(rng: &mut Rng, mut dungeons: Vec<Dungeon>, cell_type: CellType) -> Self {
        let (rows, cols) = dungeons[0].shape();
        let shape = [dungeons.len(), rows, cols];
        let is_packed = rng.bool();
        let mut axes = [2, 1, 0];
        if !is_packed {
            rng.shuffle(&mut axes);
        }
        let (mut strides, mut origin, mut span) = ([0; 3], rng.usize(..8), cell_type.size());
        for axis in axes {
            let padding = if is_packed { 0 } else { pick(rng, &[0, 0, 1, 12]) };
            let sign = if is_packed { 1 } else { pick(rng, &[1, 1, 1, 1, -1, -1, -1, 0]) };
            strides[axis] = sign * (span + padding) as isize;
            let reach = strides[axis].unsigned_abs() * (shape[axis] - 1);
            origin += if sign < 0 { reach } else { 0 };
            span += reach;
        }
        for g in 0..shape[0] {
            for r in 0..rows {
                for c in 0..cols {
                    let [from_g, from_r, from_c] =
                        [0, 1, 2].map(|i| if strides[i] == 0 { 0 } else { [g, r, c][i] });
                    dungeons[g].cells[r][c] = dungeons[from_g].cells[from_r][from_c];
                }
            }
        }
        Self::laid_out(dungeons, cell_type, strides, origin)
    }

    pub fn packed(dungeons: Vec<Dungeon>, cell_type: CellType) -> Self {
        let (rows, cols) = dungeons[0].shape();
        let strides = [rows * cols, cols, 1].map(|cells| (cells * cell_type.size()) as isize);
        Self::laid_out(dungeons, cell_type, strides, 0)
    }

    /// The buffer ends with the last cell's last byte, so that a sanitizer sees any read past it.
    fn laid_out(
        dungeons: Vec<Dungeon>,
        cell_type: CellType,
        strides: [isize; 3],
        origin: usize,
    ) -> Self {
        let (rows, cols) = dungeons[0].shape();
        let size = cell_type.size();
        let place = |at: [usize; 3]| {
            (0..3).fold(origin, |sum, i| sum.wrapping_add_signed(strides[i] * at[i] as isize))
        };
        let last =
            [0, 1, 2].map(|i| if strides[i] > 0 { [dungeons.len(), rows, cols][i] - 1 } else { 0 });
        let mut bytes = vec![0x80; place(last) + size];
        for (g, dungeon) in dungeons.iter().enumerate() {
            for (r, row) in dungeon.cells.iter().enumerate() {
                for (c, cell) in row.iter().enumerate() {
                    let low_bytes =
                        if cfg!(target_endian = "little") { 0..size } else { 8 - size..8 };
                    bytes[place([g, r, c])..][..size]
                        .copy_from_slice(&cell.to_ne_bytes()[low_bytes]);
                }
            }
        }
        Self { dungeons, cell_type, strides, origin, bytes }
    }

    pub fn dungeon(&self) -> &Dungeon {
        &self.dungeons[0]
    }

    pub fn rules(&self) -> Rules {
        Rules::new(self.dungeon().wall, self.dungeon().cap, self.dungeon().costs)
    }

    pub fn stack(&self) -> Stack<'_> {
        let (rows, cols) = self.dungeon().shape();
        let origin = self.bytes.as_ptr().wrapping_add(self.origin);
        // SAFETY: `laid_out` wrote every cell into `bytes`, which the stack borrows.
        unsafe {
            Stack::new(
                origin,
                self.cell_type,
                [self.dungeons.len(), rows, cols],
                Some(self.strides),
            )
        }
        .unwrap()
    }

    pub fn grid(&self) -> Grid<'_> {
        self.stack().grid(0)
    }
}

/// Sides on both sides of every boundary of lanes, blocks, idle passes and room on the stack.
pub(super) fn random_shape(rng: &mut Rng) -> (usize, usize) {
    let (short, long) = match rng.u8(..10) {
        0..2 => (rng.usize(1..=24), rng.usize(1..=24)),
        2..8 => (rng.usize(1..=72), rng.usize(20..=100)),
        _ => (
            pick(rng, &[1, 2, 3, 4, 5, 7, 8, 9, 11, 17, 41]),
            pick(rng, &[250, 505, 535, 1045]) + rng.usize(..14),
        ),
    };
    if rng.bool() { (short, long) } else { (long, short) }
}

const NOT_BY_DIAGONALS: Limits = Limits { diagonals_area: 0, ..Limits::DEFAULT };

/// An engine that skips the kernel by diagonals, so that grids of a modest size reach the others.
pub(super) fn engine(isa: Isa) -> Engine {
    Engine { isa, limits: &NOT_BY_DIAGONALS, ..Engine::new(1) }
}

/// An engine holds its limits by reference, to be quick to copy. The list keeps the leak checker
/// quiet.
pub(super) fn for_ever(limits: Limits) -> &'static Limits {
    static ALL: Mutex<Vec<&Limits>> = Mutex::new(Vec::new());
    let limits = &*Box::leak(Box::new(limits));
    ALL.lock().unwrap().push(limits);
    limits
}

/// An engine that starts `workers` threads for any job, however few cores there are.
pub(super) fn crowded_engine(isa: Isa, workers: usize, tile: (usize, usize)) -> Engine {
    let limits = for_ever(Limits { cells_per_worker: 1, tile, ..NOT_BY_DIAGONALS });
    Engine { isa, threads: workers, cores: || usize::MAX, limits }
}

/// The engine as shipped, and each instruction set with whole tiles and with small ones on several
/// threads.
pub(super) fn engines(rng: &mut Rng) -> Vec<Engine> {
    let mut crowded = |isa| {
        let tile =
            (pick(rng, &[3, 8, 13, 16, 24, 33]), pick(rng, &[5, 11, 12, 31, 32, 40, 57, 64]));
        let engine = crowded_engine(isa, pick(rng, &[1, 1, 2, 3, 9]), tile);
        // With a small budget, routes are found from saved edges.
        let route_bytes = pick(rng, &[300, Limits::DEFAULT.route_bytes]);
        let proof_area = pick(rng, &[0, usize::MAX]);
        let limits = Limits { route_bytes, proof_area, proof_side: 0, ..*engine.limits };
        Engine { limits: for_ever(limits), ..engine }
    };
    let isas = [Isa::PORTABLE, Isa::detect()].into_iter();
    isas.flat_map(|isa| [engine(isa), crowded(isa)]).chain([Engine::new(1)]).collect()
}
