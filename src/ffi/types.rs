//! The constants and structs of the header. None may ever change.

#![allow(non_camel_case_types)]

/// The call succeeded.
pub const DUNGEON_OK: i32 = 0;
/// A valid question whose answer is that the knight cannot make it.
pub const DUNGEON_NO_ROUTE: i32 = 1;
/// A required pointer is NULL.
pub const DUNGEON_ERR_NULL_POINTER: i32 = -1;
/// `rows` or `cols` is 0.
pub const DUNGEON_ERR_EMPTY_GRID: i32 = -2;
/// The number of cells, the bytes they span, or an output's bytes exceed PTRDIFF_MAX.
pub const DUNGEON_ERR_TOO_LARGE: i32 = -3;
/// `cell_type` is none of the DUNGEON_TYPE_ constants.
pub const DUNGEON_ERR_CELL_TYPE: i32 = -4;
/// The options break a rule given with their fields.
pub const DUNGEON_ERR_OPTIONS: i32 = -5;
/// `start_health` is below 1 or above the cap, or a tile's edge holds a value below 1.
/// dungeon_least_cap refuses only a `start_health` below 0.
pub const DUNGEON_ERR_HEALTH: i32 = -6;
/// The moves are not exactly `rows - 1` of 'D' and `cols - 1` of 'R'.
pub const DUNGEON_ERR_MOVES: i32 = -7;
/// A capacity is too small.
pub const DUNGEON_ERR_BUFFER_TOO_SMALL: i32 = -8;
/// A pointer other than `cells` is not aligned for its type.
pub const DUNGEON_ERR_MISALIGNED: i32 = -9;
/// A value to be written is INT64_MAX or more, or a margin is below INT64_MIN. Values on the way
/// never overflow.
pub const DUNGEON_ERR_OVERFLOW: i32 = -10;
/// Working memory could not be had.
pub const DUNGEON_ERR_OUT_OF_MEMORY: i32 = -11;
/// A bug in the library, caught before it reached the caller.
pub const DUNGEON_ERR_INTERNAL: i32 = -12;
/// Along a dimension longer than 1, a stride is not 0 but is shorter than a cell. Strides are in
/// bytes, not cells. Since version 1.3.
pub const DUNGEON_ERR_STRIDES: i32 = -13;

/// Cells are `int8_t`. All cell types are native-endian. Their numbers are not byte widths, so
/// that passing the item size of a float array is refused.
pub const DUNGEON_TYPE_I8: u32 = 0x101;
/// Cells are `int16_t`.
pub const DUNGEON_TYPE_I16: u32 = 0x102;
/// Cells are `int32_t`.
pub const DUNGEON_TYPE_I32: u32 = 0x104;
/// Cells are `int64_t`.
pub const DUNGEON_TYPE_I64: u32 = 0x108;
/// Cells are `uint8_t`.
pub const DUNGEON_TYPE_U8: u32 = 0x201;
/// Cells are `uint16_t`.
pub const DUNGEON_TYPE_U16: u32 = 0x202;

/// A cell whose stored value equals `wall_value` cannot be entered.
pub const DUNGEON_FLAG_WALLS: u32 = 1;
/// Cells are subtracted from health instead of added.
pub const DUNGEON_FLAG_COSTS: u32 = 2;

/// The move to column + 1, whatever the strides.
pub const DUNGEON_MOVE_RIGHT: u8 = b'R';
/// The move to row + 1.
pub const DUNGEON_MOVE_DOWN: u8 = b'D';

/// The need of a wall, of a cell whose need would exceed the cap, and of a cell with no way on.
pub const DUNGEON_UNREACHABLE: i64 = i64::MAX;

/// A bit of a cell's mark, from dungeon_explain: the knight can be alive just after this cell.
pub const DUNGEON_MARK_REACHED: u8 = 1;
/// Some surviving route passes through it.
pub const DUNGEON_MARK_LIVE: u8 = 2;
/// Every surviving route passes through it, and it is neither the first cell nor the last.
pub const DUNGEON_MARK_CHOKEPOINT: u8 = 4;
/// It is reached, and no reached cell has a larger row + column.
pub const DUNGEON_MARK_FURTHEST: u8 = 8;
/// It is a wall.
pub const DUNGEON_MARK_WALL: u8 = 16;
/// It is a wall that would be live if it alone were a cell of 0.
pub const DUNGEON_MARK_DOOR: u8 = 32;

/// What a call returns. Negative values are errors, and later versions may add more.
pub type dungeon_status = i32;

/// The optional rules. A NULL pointer to them means DUNGEON_OPTIONS_INIT.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct dungeon_options {
    /// `sizeof(dungeon_options)` as the caller compiled it: 32 to 4096. Any bytes past the
    /// fields below must be 0.
    pub size: u32,
    /// DUNGEON_FLAG_ constants, ORed together.
    pub flags: u32,
    /// With DUNGEON_FLAG_WALLS, a value that the cell type can hold. Otherwise 0.
    pub wall_value: i64,
    /// The cap, or 0 for none. What a cell would add beyond it is lost, and the knight cannot
    /// start above it. Never negative.
    pub max_health: i64,
    /// The most threads to use. 0 or 1 is the calling thread alone. Small jobs use fewer, and no
    /// job uses more than the machine has.
    pub threads: u32,
    /// Must be 0.
    pub reserved: u32,
}
