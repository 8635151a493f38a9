//! The bits of a cell's mark, from [`Dungeon::explain`](crate::Dungeon::explain).

/// He can be alive just after this cell.
pub const REACHED: u8 = 1;
/// Some surviving route passes through it.
pub const LIVE: u8 = 2;
/// Every surviving route passes through it, and it is neither the first cell nor the last.
pub const CHOKEPOINT: u8 = 4;
/// It is reached, and no reached cell has a larger row + column.
pub const FURTHEST: u8 = 8;
/// It is a wall.
pub const WALL: u8 = 16;
/// It is a wall that would be live if it alone were a cell of 0.
pub const DOOR: u8 = 32;
