//! Pictures of positions.

mod grid;
mod pieces;

use onag::Picture;

use crate::Drawing;

pub(crate) fn draw(picture: &Picture) -> Drawing {
    match picture {
        Picture::Grid(rows) => grid::draw(rows),
        Picture::Stalk(edges) => pieces::cropped(edges, "edges", pieces::stalk),
        Picture::Dominoes(row) => pieces::cropped(row, "dominoes", pieces::dominoes),
        _ => placeholder("(no picture)"),
    }
}

fn placeholder(text: &str) -> Drawing {
    Drawing::row([]).caption(text)
}
