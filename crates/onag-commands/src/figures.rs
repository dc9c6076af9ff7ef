//! The files that a command's pictures go to.

use std::fmt::Display;
use std::path::PathBuf;

use onag_draw::Drawing;

use crate::files::Content;
use crate::{Output, Result};

/// Labels of fewer points are too small to read in print.
const LEAST_FONT: f64 = 4.5;

#[derive(Clone, Copy)]
pub(crate) struct Figures<'f> {
    pub(crate) svg: &'f Option<PathBuf>,
    pub(crate) tikz: &'f Option<PathBuf>,
    pub(crate) dot: &'f Option<PathBuf>,
}

impl Figures<'_> {
    pub(crate) fn wants_drawing(self) -> bool {
        self.svg.is_some() || self.tikz.is_some()
    }

    pub(crate) fn write_dot(self, dot: &dyn Display, out: &mut Output<'_>) -> Result<()> {
        self.dot.iter().try_for_each(|path| out.write(path, Content::Figure, dot))
    }

    pub(crate) fn write(self, drawing: &Drawing, out: &mut Output<'_>) -> Result<()> {
        self.svg.iter().try_for_each(|path| out.write(path, Content::Figure, &drawing.to_svg()))?;
        let Some(path) = self.tikz else { return Ok(()) };
        out.write(path, Content::Figure, &drawing.to_tikz())?;
        let size = drawing.tikz_font_size();
        if size < LEAST_FONT {
            out.front.remark(&format!("To fit a page, the labels are only {size:.1} points high."));
        }
        Ok(())
    }
}
