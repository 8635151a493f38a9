//! Turns the caller's pointers and numbers into checked values.
//!
//! Each unsafe function here has the same contract: a pointer that passes the checks points at
//! what the header says it does for `'a`, and no output overlaps another argument.

use super::types::*;
use crate::cell::CellType;
use crate::error::{Error, Result, require};
use crate::grid::{Grid, Stack};
use crate::memory::{Int64, Output};
use crate::query::tile::Sides;
use crate::rules::Rules;
use crate::schedule::Engine;
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::slice;

const MAX_OPTIONS_BYTES: usize = 4096;

/// The six arguments with which most functions begin.
pub(super) struct GridArguments {
    pub(super) cells: *const c_void,
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) cell_type: u32,
    pub(super) strides: *const isize,
    pub(super) options: *const dungeon_options,
}

impl GridArguments {
    #[inline(always)]
    pub(super) unsafe fn grid<'a>(self) -> Result<(Grid<'a>, Rules, Engine)> {
        // SAFETY: the module's contract, passed on.
        unsafe {
            let (cell_type, rules, engine) = self.settings()?;
            let strides =
                optional(self.strides.cast::<[isize; 2]>())?.map(|&[row, col]| [0, row, col]);
            let stack =
                Stack::new(self.cells.cast(), cell_type, [1, self.rows, self.cols], strides)?;
            Ok((stack.grid(0), rules, engine))
        }
    }

    /// The stack is `None` for a batch of no grids.
    #[inline(always)]
    pub(super) unsafe fn stack<'a>(
        self,
        count: usize,
    ) -> Result<(Option<Stack<'a>>, Rules, Engine)> {
        require(self.rows > 0 && self.cols > 0, Error::EmptyGrid)?;
        // SAFETY: the module's contract, passed on.
        unsafe {
            let (cell_type, rules, engine) = self.settings()?;
            let strides = optional(self.strides.cast::<[isize; 3]>())?.copied();
            let shape = [count, self.rows, self.cols];
            let stack =
                (count > 0).then(|| Stack::new(self.cells.cast(), cell_type, shape, strides));
            Ok((stack.transpose()?, rules, engine))
        }
    }

    #[inline(always)]
    unsafe fn settings(&self) -> Result<(CellType, Rules, Engine)> {
        let cell_type = match self.cell_type {
            DUNGEON_TYPE_I8 => CellType::I8,
            DUNGEON_TYPE_I16 => CellType::I16,
            DUNGEON_TYPE_I32 => CellType::I32,
            DUNGEON_TYPE_I64 => CellType::I64,
            DUNGEON_TYPE_U8 => CellType::U8,
            DUNGEON_TYPE_U16 => CellType::U16,
            _ => return Err(Error::CellType),
        };
        require(cell_type.is_compiled(), Error::CellType)?;
        if self.options.is_null() {
            return Ok((cell_type, Rules::new(None, None, false), Engine::new(1)));
        }
        // SAFETY: the module's contract, passed on.
        let options = unsafe { read_options(self.options) }?;
        let wall = (options.flags & DUNGEON_FLAG_WALLS != 0).then_some(options.wall_value);
        let is_valid = options.flags & !(DUNGEON_FLAG_WALLS | DUNGEON_FLAG_COSTS) == 0
            && options.reserved == 0
            && options.max_health >= 0
            && wall.map_or(options.wall_value == 0, |wall| cell_type.holds(wall));
        require(is_valid, Error::Options)?;
        let cap = (options.max_health != 0).then_some(options.max_health);
        let rules = Rules::new(wall, cap, options.flags & DUNGEON_FLAG_COSTS != 0);
        Ok((cell_type, rules, Engine::new(options.threads as usize)))
    }
}

/// Accepts the longer struct of a later header, as long as it asks for nothing new.
#[inline(always)]
unsafe fn read_options(options: *const dungeon_options) -> Result<dungeon_options> {
    const KNOWN_BYTES: usize = size_of::<dungeon_options>();
    check(options, 1)?;
    // SAFETY: every version of the struct begins with its size. Nothing else is read before it.
    let size = unsafe { options.cast::<u32>().read() } as usize;
    require((KNOWN_BYTES..=MAX_OPTIONS_BYTES).contains(&size), Error::Options)?;
    // SAFETY: the caller's struct has `size` bytes, which cover the known fields.
    let (known, bytes) =
        unsafe { (options.read_unaligned(), slice::from_raw_parts(options.cast::<u8>(), size)) };
    require(bytes[KNOWN_BYTES..].iter().all(|&byte| byte == 0), Error::Options)?;
    Ok(known)
}

#[inline(always)]
fn check<T>(pointer: *const T, len: usize) -> Result<()> {
    require(len == 0 || !pointer.is_null(), Error::NullPointer)?;
    // 32-bit MSVC keeps the stack aligned to 4 bytes, whatever lies on it.
    let is_32_bit_windows = cfg!(all(windows, target_pointer_width = "32"));
    let alignment = if is_32_bit_windows { align_of::<T>().min(4) } else { align_of::<T>() };
    require(pointer.addr().is_multiple_of(alignment), Error::Misaligned)?;
    require(len <= isize::MAX as usize / size_of::<T>(), Error::TooLarge)
}

#[inline(always)]
unsafe fn optional<'a, T>(pointer: *const T) -> Result<Option<&'a T>> {
    check(pointer, 0)?;
    // SAFETY: it is aligned, and the module's contract covers the rest.
    Ok(unsafe { pointer.as_ref() })
}

/// An element type of the header's arrays. The library reads and writes it as `View`, which has the
/// same size but may need less alignment.
///
/// # Safety
/// Every pointer to `Self` that [`check`] passes must be aligned for `View`.
pub(super) unsafe trait Element {
    type View;
}

// SAFETY: `check` asks for 4 bytes at least.
unsafe impl Element for i64 {
    type View = Int64;
}

// SAFETY: a byte needs no alignment.
unsafe impl Element for u8 {
    type View = u8;
}

// SAFETY: `check` relaxes only alignments above that of a pointer.
unsafe impl Element for usize {
    type View = usize;
}

unsafe fn input_array<'a, T: Element>(pointer: *const T, len: usize) -> Result<&'a [T::View]> {
    check(pointer, len)?;
    // SAFETY: it is not NULL, aligned and not too long, and the module's contract covers the rest.
    Ok(if len == 0 { &[] } else { unsafe { slice::from_raw_parts(pointer.cast(), len) } })
}

/// The moves of a route across a checked grid. A wrong count is refused before it is trusted.
pub(super) unsafe fn route_moves<'a>(
    moves: *const u8,
    count: usize,
    rows: usize,
    cols: usize,
) -> Result<&'a [u8]> {
    require(count == rows + cols - 2, Error::Moves)?;
    // SAFETY: the module's contract, passed on.
    unsafe { input_array(moves, count) }
}

/// The first `len` elements of an array of `capacity`.
#[inline(always)]
pub(super) unsafe fn output_array<'a, T: Element>(
    pointer: *mut T,
    capacity: usize,
    len: usize,
) -> Result<&'a mut Output<T::View>> {
    check(pointer, len)?;
    require(len <= capacity, Error::BufferTooSmall)?;
    // SAFETY: it is not NULL, aligned and long enough, and the module's contract covers the rest.
    Ok(if len == 0 { &mut [] } else { unsafe { slice::from_raw_parts_mut(pointer.cast(), len) } })
}

#[inline(always)]
pub(super) unsafe fn output<'a, T: Element>(
    pointer: *mut T,
) -> Result<&'a mut MaybeUninit<T::View>> {
    // SAFETY: the module's contract, passed on.
    Ok(&mut unsafe { output_array(pointer, 1, 1) }?[0])
}

/// A tile's input and output for two opposite sides. Either may be NULL, and they may be one array.
pub(super) unsafe fn sides<'a>(
    input: *const i64,
    output: *mut i64,
    len: usize,
) -> Result<Sides<'a>> {
    if !input.is_null() && input == output {
        check(output, len)?;
        // SAFETY: it has passed the checks, is borrowed only once, and as an input is initialised.
        return Ok(Sides::InPlace(unsafe { slice::from_raw_parts_mut(output.cast(), len) }));
    }
    // SAFETY: the module's contract, passed on.
    unsafe {
        let input = (!input.is_null()).then(|| input_array(input, len)).transpose()?;
        let output = (!output.is_null()).then(|| output_array(output, len, len)).transpose()?;
        Ok(Sides::Apart { input, output })
    }
}
