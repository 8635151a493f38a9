//! From cells of any type and stride to vectors.

use crate::cell::{Cell, CellType};
use crate::simd::hints::untracked_offset;
use crate::simd::{Addresses, BLOCK, LANES, Vector};
use std::marker::PhantomData;

/// One cell in each lane.
#[derive(Clone, Copy)]
pub(super) struct Cells<V> {
    /// The cell's value, if 32 bits hold it.
    pub(super) low: V,
    /// The upper half of a 64-bit cell.
    pub(super) high: Option<V>,
}

pub(super) type Block<V> = [Cells<V>; BLOCK];

impl<V> Cells<V> {
    fn narrow(low: V) -> Self {
        Self { low, high: None }
    }

    fn wide(low: V, high: V) -> Self {
        Self { low, high: Some(high) }
    }
}

#[inline(always)]
pub(super) fn moved(mut addresses: Addresses, bytes: isize) -> Addresses {
    for address in &mut addresses {
        *address = address.wrapping_offset(bytes);
    }
    addresses
}

/// The cell at each address, each read by its own load.
///
/// # Safety
/// A `C` must be readable at each address.
#[inline(always)]
pub(super) unsafe fn gather<V: Vector, C: Cell>(addresses: Addresses) -> Cells<V> {
    if C::TYPE == CellType::I64 {
        // SAFETY: the cell is two words.
        let [low, high] = unsafe { V::load_two(addresses) };
        return Cells::wide(low, high);
    }
    let mut words = [0; LANES];
    for lane in 0..LANES {
        // SAFETY: the caller's promise.
        words[lane] = unsafe { C::read(addresses[lane]) } as u32;
    }
    Cells::narrow(V::from_array(words))
}

pub(super) trait Reader {
    type Cell: Cell;
    /// The step in bytes to the next column, if this reader is for only one.
    const STRIDE: Option<isize>;

    /// In each lane, the cell `offset` bytes from its address, and the three after it.
    ///
    /// # Safety
    /// Those cells must be readable, and `stride` bytes apart.
    unsafe fn block<V: Vector>(addresses: Addresses, offset: isize, stride: isize) -> Block<V>;
}

/// Cells any distance apart.
pub(super) struct Strided<C>(PhantomData<C>);

impl<C: Cell> Reader for Strided<C> {
    type Cell = C;
    const STRIDE: Option<isize> = None;

    #[inline(always)]
    unsafe fn block<V: Vector>(addresses: Addresses, offset: isize, stride: isize) -> Block<V> {
        let mut block = [Cells::narrow(V::splat(0)); BLOCK];
        for (col, cells) in block.iter_mut().enumerate().rev() {
            let offset = untracked_offset(offset + col as isize * stride);
            // SAFETY: the caller's promise.
            *cells = unsafe { gather::<V, C>(moved(addresses, offset)) };
        }
        block
    }
}

/// Cells with no gap between them, so that a lane's block is one run of bytes.
pub(super) struct Adjacent<C, const BACKWARDS: bool>(PhantomData<C>);

impl<C: Cell, const BACKWARDS: bool> Reader for Adjacent<C, BACKWARDS> {
    type Cell = C;
    const STRIDE: Option<isize> = Some(size_of::<C>() as isize * if BACKWARDS { -1 } else { 1 });

    #[inline(always)]
    unsafe fn block<V: Vector>(addresses: Addresses, offset: isize, stride: isize) -> Block<V> {
        let lowest = moved(addresses, if BACKWARDS { offset + 3 * stride } else { offset });
        // SAFETY: each arm reads the four cells at `lowest`, and no more.
        let [a, b, c, d] = unsafe {
            match C::TYPE {
                CellType::I8 | CellType::U8 => {
                    let word = gather::<V, i32>(lowest).low;
                    let part = part::<V, C>;
                    [part(word, 0), part(word, 1), part(word, 2), part(word, 3)]
                }
                CellType::I16 | CellType::U16 => {
                    let ([first, last], part) = (V::load_two(lowest), part::<V, C>);
                    [part(first, 0), part(first, 1), part(last, 0), part(last, 1)]
                }
                CellType::I32 => {
                    let [a, b, c, d] = V::load_four(lowest);
                    [Cells::narrow(a), Cells::narrow(b), Cells::narrow(c), Cells::narrow(d)]
                }
                CellType::I64 => {
                    let [a, b, c, d] = V::load_four(lowest);
                    let [e, f, g, h] = V::load_four(moved(lowest, 16));
                    [Cells::wide(a, b), Cells::wide(c, d), Cells::wide(e, f), Cells::wide(g, h)]
                }
            }
        };
        if BACKWARDS { [d, c, b, a] } else { [a, b, c, d] }
    }
}

/// One of the two or four small cells that are packed in each lane of `word`, from its low end.
#[inline(always)]
fn part<V: Vector, C: Cell>(word: V, index: u32) -> Cells<V> {
    let bits = 8 * size_of::<C>() as u32;
    let (before, spare) = (bits * index, 32 - bits);
    Cells::narrow(match C::TYPE {
        CellType::U8 | CellType::U16 => word.shift_right(before).and(V::splat(u32::MAX >> spare)),
        _ => word.shift_left(spare - before).shift_right(spare),
    })
}
