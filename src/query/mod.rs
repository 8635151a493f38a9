//! The questions that the library answers, on arguments that have been checked.

pub(crate) mod answer;
pub(crate) mod batch;
mod crossing;
pub(crate) mod explain;
pub(crate) mod forward;
pub(crate) mod given_route;
pub(crate) mod least_cap;
pub(crate) mod margin;
pub(crate) mod mend;
pub(crate) mod proof;
pub(crate) mod route;
mod saved_edges;
pub(crate) mod table;
pub(crate) mod tile;
pub(crate) mod via;
