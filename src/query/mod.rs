//! One question each, on checked arguments.

pub(crate) mod answer;
pub(crate) mod batch;
pub(crate) mod forward;
pub(crate) mod route;
pub(crate) mod table;
pub(crate) mod tile;
