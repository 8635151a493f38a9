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
            assert!(overlap < geometry.width && (is_recorded || overlap < BLOCK));
        }
    }
}

#[test]
fn each_lane_solves_each_row_once_and_one_pass_after_its_right_neighbour() {
    for (passes, lane) in (1..40).flat_map(|passes| (0..LANES).map(move |lane| (passes, lane))) {
        for per_pass in [1, 2] {
            let geometry = Geometry::new(passes * per_pass, 40, true).with_rows_per_pass(per_pass);
            let busy =
                (0..geometry.passes()).filter(|&pass| geometry.busy_lanes(pass) >> lane & 1 == 1);
            assert!(busy.clone().eq((LANES - 1 - lane..).take(passes)));
            let turns = busy.flat_map(|pass| pass * per_pass..(pass + 1) * per_pass);
            assert!(turns.eq((0..passes * per_pass).rev().map(|row| geometry.turn(lane, row))));
        }
    }
}
