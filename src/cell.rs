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

/// Evaluates `$body` with `$C` naming the Rust type of `$cell_type`.
#[rustfmt::skip]
macro_rules! with_cell {
    ($cell_type:expr, $C:ident => $body:expr) => {{
        use $crate::cell::CellType;
        match $cell_type {
            CellType::I8 => { type $C = i8; $body }
            CellType::I16 => { type $C = i16; $body }
            CellType::I32 => { type $C = i32; $body }
            CellType::I64 => { type $C = i64; $body }
            CellType::U8 => { type $C = u8; $body }
            CellType::U16 => { type $C = u16; $body }
        }
    }};
}
pub(crate) use with_cell;

impl CellType {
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
