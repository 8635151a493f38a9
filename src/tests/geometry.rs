//! The segment kernel's geometry, exhaustively. `kernel/geometry.rs` includes this file.

use super::{BLOCK, Geometry, LANES};

#[test]
fn segments_cover_the_columns_and_each_ends_inside_the_next() {
    for (cols, is_recorded) in (Geometry::MIN_COLS..40_000).flat_map(|c| [(c, false), (c, true)]) {
        let geometry = Geometry::new(1, cols, is_recorded);
        assert!(!is_recorded || geometry.width.is_multiple_of(BLOCK));
        assert_eq!((geometry.cols(0).start, geometry.cols(LANES - 1).end), (0, cols));
        for lane in 1..LANES {
            let overlap = geometry.cols(lane - 1).end - geometry.cols(lane).start;
            let is_larger = lane <= geometry.last_of_larger_overlap;
            assert_eq!(overlap, geometry.overlap + usize::from(is_larger));
            assert!(overlap < geometry.width);
        }
    }
}

#[test]
fn each_lane_solves_each_row_once_and_one_pass_after_its_right_neighbour() {
    for (rows, lane) in (1..40).flat_map(|rows| (0..LANES).map(move |lane| (rows, lane))) {
        let geometry = Geometry::new(rows, 40, true);
        let busy =
            (0..geometry.passes()).filter(|&pass| geometry.busy_lanes(pass) >> lane & 1 == 1);
        assert!(busy.clone().eq((LANES - 1 - lane..).take(rows)));
        assert!(busy.eq((0..rows).rev().map(|row| geometry.pass(lane, row))));
    }
}
