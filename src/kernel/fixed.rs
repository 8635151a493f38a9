//! Lets a loop be compiled for one value of an enum. Rust does not allow an enum as a const generic
//! parameter, so each value gets a type that stands for it.

use crate::direction::Direction;

pub(crate) trait Fixed<T> {
    const VALUE: T;
}

/// Defines a type with the name of each listed value.
macro_rules! fixed {
    ($enumeration:ident: $($name:ident),*) => {$(
        pub(super) struct $name;
        impl $crate::kernel::fixed::Fixed<$enumeration> for $name {
            const VALUE: $enumeration = $enumeration::$name;
        }
    )*};
}
pub(super) use fixed;

fixed!(Direction: Backward, Forward);
