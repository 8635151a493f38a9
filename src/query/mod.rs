//! The questions that the library answers, on arguments that have been checked.

pub(crate) mod answer;
pub(crate) mod batch;
pub(crate) mod forward;
pub(crate) mod proof;
pub(crate) mod route;
pub(crate) mod table;
pub(crate) mod tile;
pub(crate) mod via;
