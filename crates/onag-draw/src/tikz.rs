//! A scene as TikZ that fits a page, and needs no colour to be read.

use std::fmt::Write;

use onag_formats::tex;

use crate::label;
use crate::scene::{Ink, Kind, LINE, PAGE, Point, Scene, Shape, rounded, text_width};

/// A pixel in TeX's points.
const PIXEL: f64 = 0.75;
/// The size of labels in points.
pub(crate) const FONT: f64 = 9.0;
/// From this thickness on, a line is a piece of a position.
const PIECE: f64 = 3.0;

/// Returns the corners of a box that holds the shapes, with labels as wide as TeX sets them.
fn bounds(scene: &Scene) -> [Point; 2] {
    let mut corners = None;
    for Shape { kind, points, anchor, .. } in &scene.shapes {
        let mut shift = 0.0;
        let (dx, dy) = match *kind {
            Kind::Label(ref text) => {
                // The font of 9 points is 93% as wide as that of 10.
                let half = 0.93 * tex::width(&label::typeset(text)) / PIXEL / 2.0;
                shift = f64::from(*anchor) * (text_width(text) / 2.0 - half);
                (half, LINE / 2.0)
            }
            Kind::Dot(reach) | Kind::Line(reach) => (reach, reach),
            _ => (0.0, 0.0),
        };
        for (x, y) in points.iter().map(|&(x, y)| (x + shift, y)) {
            let [min, max] = corners.get_or_insert([(x, y); 2]);
            *min = (min.0.min(x - dx), min.1.min(y - dy));
            *max = (max.0.max(x + dx), max.1.max(y + dy));
        }
    }
    corners.unwrap_or_default()
}

/// Returns the factor, at most 1, by which a scene fits a page.
pub(crate) fn scale(scene: &Scene) -> f64 {
    let [min, max] = bounds(scene);
    (PAGE.0 / (max.0 - min.0)).min(PAGE.1 / (max.1 - min.1)).min(1.0)
}

pub(crate) fn write(scene: &Scene) -> String {
    // TikZ reads a coordinate as a length before it scales it, so its own `scale` is no help.
    let ([min, max], scale) = (bounds(scene), scale(scene));
    let length = |pixels: f64| rounded(pixels * PIXEL * scale);
    let place = |&(x, y): &_| format!("({},{})", length(x - min.0), length(max.1 - y));
    let mut tikz = format!(
        "\\begin{{tikzpicture}}[x=1pt, y=1pt, line cap=round, line join=round, inner sep=0pt,\n  \
         font=\\fontsize{{{FONT}}}{{11}}\\normalfont\\frenchspacing, text height=7pt, text depth=2pt"
    );
    if scale < 1.0 {
        // TikZ inverts a node's scale, which overflows if that is tiny.
        let _ = write!(tikz, ", nodes={{scale={:.3}}}", scale.max(0.002));
    }
    tikz += "]\n";
    let mut is_on_pale = false;
    for Shape { kind, ink, points, anchor } in &scene.shapes {
        let (pen, path) = (colour(*ink), points.iter().map(place).collect::<Vec<_>>().join(" -- "));
        let mut fill = || {
            is_on_pale = matches!(ink, Ink::Red | Ink::Green);
            match ink {
                Ink::Red => format!(r"\filldraw[{pen}, fill=red!6, line width={}pt]", length(1.0)),
                Ink::Green => format!(r"\filldraw[{pen}, fill=green!55!black!45]"),
                _ => format!(r"\fill[{pen}]"),
            }
        };
        let _ = match *kind {
            Kind::Line(thickness) => {
                let (width, dash) = (length(thickness), length(3.0 + thickness).max(0.5));
                let stroke = match ink {
                    Ink::Red => format!(
                        "line width={width}pt, line cap=butt, dash pattern=on {dash}pt off {}pt",
                        rounded(dash / 2.0)
                    ),
                    Ink::Green if thickness >= PIECE => {
                        let gap = length(thickness / 2.0);
                        format!("line width={}pt, double distance={gap}pt", length(thickness / 3.0))
                    }
                    _ => format!("line width={width}pt"),
                };
                writeln!(tikz, r"\draw[{pen}, {stroke}] {path};")
            }
            Kind::Guide => writeln!(tikz, r"\draw[{pen}, dotted] {path};"),
            Kind::Polygon => writeln!(tikz, "{} {path} -- cycle;", fill()),
            Kind::Dot(radius) => {
                writeln!(tikz, "{} {path} circle[radius={}pt];", fill(), length(radius))
            }
            Kind::Label(ref text) => {
                // A white label stands on the shape that was filled last.
                let pen = if matches!(ink, Ink::White) && is_on_pale { "black" } else { pen };
                let ((x, y), side) = (points[0], [", right", "", ", left"][(anchor + 1) as usize]);
                let at = place(&(x + f64::from(*anchor) * text_width(text) / 2.0, y));
                writeln!(tikz, r"\node[{pen}{side}] at {at} {{{}}};", label::typeset(text))
            }
        };
    }
    tikz + "\\end{tikzpicture}\n"
}

fn colour(ink: Ink) -> &'static str {
    match ink {
        Ink::Black => "black",
        Ink::Grey => "black!40",
        Ink::White => "white",
        Ink::Blue => "blue!80!black",
        Ink::Red => "red!80!black",
        Ink::Green => "green!55!black",
    }
}
