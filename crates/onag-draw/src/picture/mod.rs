//! Pictures of positions.

mod coins;
mod curves;
mod dots;
mod graph;
mod grid;
mod heaps;
mod pieces;
mod regions;

use onag::Picture;

use crate::Drawing;

pub(crate) fn draw(picture: &Picture) -> Drawing {
    match picture {
        Picture::Grid(rows) => grid::draw(rows),
        Picture::Dots(rows) => dots::draw(rows),
        Picture::Stalk(edges) => pieces::cropped(edges, "edges", pieces::stalk),
        Picture::Dominoes(row) => pieces::cropped(row, "dominoes", pieces::dominoes),
        Picture::Heaps(heaps) => pieces::cropped(heaps, "heaps", heaps::draw),
        Picture::CoinRow(heads) => coins::row(heads),
        Picture::CoinGrid { first, heads } => coins::grid(*first, heads),
        Picture::Regions(regions) => regions::draw(regions),
        Picture::Graph { vertices, edges, ground } => graph::draw(vertices, edges, ground, false),
        Picture::Digraph { vertices, arcs } => graph::draw(vertices, arcs, &[], true),
        _ => placeholder("(no picture)"),
    }
}

fn placeholder(text: &str) -> Drawing {
    Drawing::row([]).caption(text)
}
