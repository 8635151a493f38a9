//! The step comes in three forms, so that a loop pays only for the rules in use.

use crate::rules::Rules;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// There is no cap, and every cell has a way on.
    Plain,
    /// A cell can be unreachable.
    Limited,
    /// There are walls too.
    Walled,
}

/// A [`Form`], and whether cells are costs, as a type that a loop can be compiled for.
pub(crate) trait Variant {
    const FORM: Form;
    const COSTS: bool;
}

macro_rules! variants {
    ($($name:ident),*) => {$(
        pub(super) struct $name<const COSTS: bool>;
        impl<const COSTS: bool> Variant for $name<COSTS> {
            const FORM: Form = Form::$name;
            const COSTS: bool = COSTS;
        }
    )*};
}
variants!(Plain, Limited, Walled);

/// Evaluates `$body` with `$F` naming the [`Variant`] for `$form` and `$costs`.
#[rustfmt::skip]
macro_rules! with_variant {
    ($form:expr, $costs:expr, $F:ident => $body:expr) => {{
        use $crate::kernel::form::{Form, Limited, Plain, Walled};
        match ($form, $costs) {
            (Form::Plain, false) => { type $F = Plain<false>; $body }
            (Form::Plain, true) => { type $F = Plain<true>; $body }
            (Form::Limited, false) => { type $F = Limited<false>; $body }
            (Form::Limited, true) => { type $F = Limited<true>; $body }
            (Form::Walled, false) => { type $F = Walled<false>; $body }
            (Form::Walled, true) => { type $F = Walled<true>; $body }
        }
    }};
}
pub(super) use with_variant;

impl Form {
    /// The shortest form for a tile. `is_open` says whether its last cell has a way on; every
    /// other cell has a neighbour within the tile.
    pub(super) fn of(rules: &Rules, is_open: bool) -> Self {
        match rules.wall {
            Some(_) => Self::Walled,
            None if rules.cap.is_some() || !is_open => Self::Limited,
            None => Self::Plain,
        }
    }
}
