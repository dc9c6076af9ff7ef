//! A scene as TikZ.

use std::fmt::Write;

use crate::scene::{Ink, Kind, Scene, Shape, rounded};

/// A pixel in TeX's points.
const PIXEL: f64 = 0.75;
/// The longest side, in points. TeX's greatest length is 16,383, and a page needs margins.
const MAX_SIDE: f64 = 8000.0;

pub(crate) fn write(scene: &Scene) -> String {
    let (width, height) = scene.size();
    // TikZ reads a coordinate as a length before it scales it, so its own `scale` is no help.
    let shrink = (MAX_SIDE / (PIXEL * width.max(height))).min(1.0);
    let length = |pixels: f64| rounded(pixels * PIXEL * shrink);
    let place = |&(x, y): &_| format!("({},{})", length(x - scene.min.0), length(scene.max.1 - y));
    let mut tikz = String::from(concat!(
        "\\begin{tikzpicture}[x=1pt, y=1pt, line cap=round, line join=round, inner sep=0pt,\n",
        "  font=\\fontsize{10}{12}\\normalfont\\ttfamily\\frenchspacing,\n",
        "  text height=7pt, text depth=2pt",
    ));
    if shrink < 1.0 {
        // TikZ inverts a node's scale, which overflows if that is tiny.
        let _ = write!(tikz, ", nodes={{scale={:.3}}}", shrink.max(0.02));
    }
    tikz += "]\n";
    for Shape { kind, ink, points } in &scene.shapes {
        let (ink, path) = (colour(*ink), points.iter().map(place).collect::<Vec<_>>().join(" -- "));
        let _ = match kind {
            Kind::Line(thickness) => {
                writeln!(tikz, r"\draw[{ink}, line width={}pt] {path};", length(*thickness))
            }
            Kind::Guide => writeln!(tikz, r"\draw[{ink}, dashed] {path};"),
            Kind::Polygon => writeln!(tikz, r"\fill[{ink}] {path} -- cycle;"),
            Kind::Dot(radius) => {
                writeln!(tikz, r"\fill[{ink}] {path} circle[radius={}pt];", length(*radius))
            }
            Kind::Label(text) => writeln!(tikz, r"\node[{ink}] at {path} {{{}}};", escape(text)),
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

fn escape(text: &str) -> String {
    let mut tex = String::new();
    for c in text.chars() {
        match c {
            // A typewriter font has all of ASCII in place, in both the OT1 and T1 encodings.
            '\\' | '{' | '}' | '$' | '&' | '#' | '^' | '_' | '%' | '~' | '|' | '<' | '>' | '"'
            | '`' => tex += &format!(r"\symbol{{{}}}", c as u32),
            // These pairs are ligatures.
            '-' | ',' | '\'' if tex.ends_with(c) => tex.extend(['{', '}', c]),
            '…' => tex += r".\kern-.25em.\kern-.25em.",
            '×' => tex += r"$\times$",
            '±' => tex += r"$\pm$",
            '↑' => tex += r"$\uparrow$",
            '↓' => tex += r"$\downarrow$",
            '→' => tex += r"$\rightarrow$",
            '−' | '–' | '—' => tex += "{-}",
            _ => tex.push(c),
        }
    }
    tex
}
