//! The integer types that a grid may hold.

/// It is as large as a pointer so that `Grid` has no padding bytes, which would slow its copies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(usize)]
pub(crate) enum CellType {
    I8,
    I16,
    I32,
    I64,
    U8,
    U16,
}

/// The Rust side of a [`CellType`].
///
/// # Safety
/// The type must be the integer that `TYPE` names.
pub(crate) unsafe trait Cell: Copy + Into<i64> {
    const TYPE: CellType;

    /// # Safety
    /// A cell of this type must be readable at `address`, which needs no alignment.
    #[inline(always)]
    unsafe fn read(address: *const u8) -> i64 {
        // SAFETY: the caller's promise.
        unsafe { address.cast::<Self>().read_unaligned() }.into()
    }
}

macro_rules! cells {
    ($($integer:ty => $name:ident),*) => {
        $(
        // SAFETY: the list below pairs each integer with its own name.
        unsafe impl Cell for $integer {
            const TYPE: CellType = CellType::$name;
        })*
    };
}
cells!(i8 => I8, i16 => I16, i32 => I32, i64 => I64, u8 => U8, u16 => U16);

/// Evaluates `$body` with `$C` naming the Rust type of `$cell_type`, which must be one that
/// [is compiled](CellType::is_compiled).
#[rustfmt::skip]
macro_rules! with_cell {
    ($cell_type:expr, $C:ident => $body:expr) => {{
        use $crate::cell::CellType::{I8, I16, I32, I64, U8, U16};
        match $cell_type {
            I8 if const { I8.is_compiled() } => { type $C = i8; $body }
            I16 if const { I16.is_compiled() } => { type $C = i16; $body }
            I32 => { type $C = i32; $body }
            I64 => { type $C = i64; $body }
            U8 if const { U8.is_compiled() } => { type $C = u8; $body }
            U16 if const { U16.is_compiled() } => { type $C = u16; $body }
            _ => unreachable!("this cell type is not compiled"),
        }
    }};
}
pub(crate) use with_cell;

impl CellType {
    /// The npm package copies every grid into 32-bit cells, or rarely 64-bit ones. Its build has no
    /// loops for the other types, which more than halves its size.
    #[inline(always)]
    pub(crate) const fn is_compiled(self) -> bool {
        !cfg!(npm_package) || matches!(self, Self::I32 | Self::I64)
    }

    /// Whether it has vector loops, and a scalar loop for each form of the step.
    #[inline(always)]
    pub(crate) const fn is_tuned(self) -> bool {
        !cfg!(npm_package) || matches!(self, Self::I32)
    }

    #[inline(always)]
    pub(crate) const fn is_signed(self) -> bool {
        !matches!(self, Self::U8 | Self::U16)
    }

    /// For 8 and 16 bits, a size that no cell exceeds.
    #[inline]
    pub(crate) fn largest_if_narrow(self) -> Option<u32> {
        (self.size() <= 2).then(|| 1 << (8 * self.size() - usize::from(self.is_signed())))
    }

    #[inline]
    pub(crate) fn size(self) -> usize {
        with_cell!(self, C => size_of::<C>())
    }

    #[inline]
    pub(crate) fn holds(self, value: i64) -> bool {
        let range = with_cell!(self, C => C::MIN as i128..=C::MAX as i128);
        range.contains(&value.into())
    }
}
