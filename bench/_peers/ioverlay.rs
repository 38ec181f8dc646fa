//! iOverlay behind the C interface that ioverlay.hpp declares. Shapes stay in iOverlay's own form between calls, so
//! that no conversion is timed.

use i_overlay::core::{fill_rule::FillRule, overlay_rule::OverlayRule};
use i_overlay::float::{simplify::SimplifyShape, single::SingleFloatOverlay};

type Ring = Vec<[f64; 2]>;
type Polygons = Vec<Vec<Ring>>;

fn signed_area(ring: &Ring) -> f64 {
    let from_first = |point: [f64; 2]| [point[0] - ring[0][0], point[1] - ring[0][1]];
    let crosses = ring.windows(2).map(|edge| {
        let (a, b) = (from_first(edge[0]), from_first(edge[1]));
        a[0] * b[1] - a[1] * b[0]
    });
    crosses.sum::<f64>() / 2.0
}

#[no_mangle]
pub extern "C" fn ioverlay_new() -> Box<Polygons> {
    Box::default()
}

#[no_mangle]
pub extern "C" fn ioverlay_free(_shape: Box<Polygons>) {}

/// # Safety
/// `points` must lead to `count` points.
#[no_mangle]
pub unsafe extern "C" fn ioverlay_add_ring(shape: &mut Polygons, points: *const [f64; 2], count: usize, shell: bool) {
    let mut ring = std::slice::from_raw_parts(points, count).to_vec();
    if (signed_area(&ring) > 0.0) != shell {
        ring.reverse();
    }
    match shape.last_mut() {
        Some(polygon) if !shell => polygon.push(ring),
        _ => shape.push(vec![ring]),
    }
}

#[no_mangle]
pub extern "C" fn ioverlay_boolean(a: &Polygons, b: &Polygons, operation: u8) -> Box<Polygons> {
    let rules = [OverlayRule::Union, OverlayRule::Intersect, OverlayRule::Difference, OverlayRule::Xor];
    Box::new(a.overlay(b, rules[usize::from(operation)], FillRule::NonZero))
}

#[no_mangle]
pub extern "C" fn ioverlay_unite(shape: &Polygons) -> Box<Polygons> {
    Box::new(shape.simplify_shape(FillRule::NonZero))
}

#[no_mangle]
pub extern "C" fn ioverlay_area(shape: &Polygons) -> f64 {
    shape.iter().flatten().map(signed_area).sum()
}
