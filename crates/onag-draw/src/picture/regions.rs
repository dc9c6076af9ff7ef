//! Pieces with prongs, in regions numbered from 1. In text a piece is cut open into a comb.

use onag::Colour;

use super::pieces::marks;
use crate::Drawing;
use crate::scene::Scene;

/// The most pieces that are drawn, and the most prongs of each.
const MAX_PIECES: usize = 64;
const MAX_PRONGS: usize = 32;

pub(super) fn draw(regions: &[Vec<Vec<Colour>>]) -> Drawing {
    let (mut texts, mut shown, mut drawn) = (Vec::new(), Vec::new(), 0);
    for (index, region) in regions.iter().enumerate() {
        let kept = &region[..region.len().min(MAX_PIECES - drawn)];
        if kept.is_empty() {
            continue;
        }
        drawn += kept.len();
        shown.push(Vec::from_iter(kept.iter().map(|prongs| cropped(prongs))));
        let pieces = Drawing::row(kept.iter().map(|prongs| comb(prongs)));
        texts.push(match regions.len() {
            1 => pieces,
            _ => pieces.caption(&format!("region {}", index + 1)),
        });
    }
    if shown.is_empty() {
        return super::placeholder("(no pieces)");
    }
    let mut drawing = Drawing { scene: super::curves::draw(&shown), ..Drawing::row(texts) };
    if regions.len() > 1 {
        drawing.scene.caption("region 1 is outside; the others follow anticlockwise from the top");
    }
    if let Some(most) =
        regions.iter().flatten().take(drawn).map(Vec::len).max().filter(|&most| most > MAX_PRONGS)
    {
        drawing.scene.caption(&format!("(cropped to {MAX_PRONGS} of {most} prongs)"));
    }
    match regions.iter().map(Vec::len).sum::<usize>() {
        all if all == drawn => drawing,
        all => drawing.caption(&format!("(cropped to {drawn} of {all} pieces)")),
    }
}

fn cropped(prongs: &[Colour]) -> &[Colour] {
    &prongs[..prongs.len().min(MAX_PRONGS)]
}

/// Returns a piece as text alone.
fn comb(prongs: &[Colour]) -> Drawing {
    let shown = cropped(prongs);
    let tip = |&colour| {
        if colour == Colour::Green { "╷ ".into() } else { format!("{} ", marks(colour, "L").1) }
    };
    let spine =
        shown.len().checked_sub(2).map_or("╵".into(), |n| format!("└─{}┘", "┴─".repeat(n)));
    let drawing =
        Drawing { scene: Scene::default(), lines: vec![shown.iter().map(tip).collect(), spine] };
    if shown.len() == prongs.len() {
        return drawing;
    }
    drawing.caption(&format!("(cropped to {MAX_PRONGS} of {} prongs)", prongs.len()))
}
