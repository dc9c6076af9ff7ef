//! Calling a function from outside any program.

use std::ops::Range;
use std::sync::Arc;

use super::{Globals, Reading, resume};
use crate::family::listed;
use crate::item::Item;
use crate::render::Renderer;
use crate::syntax::{Kind, Node, Program, Source};
use crate::{Error, Result};

/// What functions remember is dropped at this many results, since few serve a later call.
const MAX_REMEMBERED: usize = 1 << 18;

/// A function, and a call of it that waits for its arguments.
#[derive(Debug)]
pub(crate) struct Caller {
    pub(crate) function: Item,
    /// Its first node stands for each operand, and its second is the call.
    program: Arc<Program>,
}

impl Caller {
    /// Returns a call with `arity` arguments, whose own faults lie at `span` in `source`.
    pub(crate) fn new(
        function: Item,
        arity: usize,
        source: &Arc<Source>,
        span: Range<usize>,
    ) -> Caller {
        let node = |kind, count| Node::new(kind, vec![0; count], span.clone());
        let nodes = vec![node(Kind::Block, 0), node(Kind::Call, 1 + arity)];
        let program = Program { source: Arc::clone(source), nodes, statements: vec![] };
        Caller { function, program: Arc::new(program) }
    }

    /// Returns the function's result. Inside it, `print` writes nothing and no file is touched.
    pub(crate) fn call(
        &self,
        renderer: Renderer<'_>,
        globals: &mut Globals,
        arguments: impl IntoIterator<Item = Item>,
    ) -> Result<Item> {
        self.call_with(renderer, globals, &mut (), arguments)
    }

    pub(crate) fn call_with(
        &self,
        renderer: Renderer<'_>,
        globals: &mut Globals,
        host: &mut dyn crate::Host,
        arguments: impl IntoIterator<Item = Item>,
    ) -> Result<Item> {
        let result = self.call_lazily(renderer, globals, host, arguments)?;
        listed(renderer.engine, result).map_err(|error| self.blame(error))
    }

    /// Returns the function's result, in which a family stays one.
    pub(crate) fn call_lazily(
        &self,
        renderer: Renderer<'_>,
        globals: &mut Globals,
        host: &mut dyn crate::Host,
        arguments: impl IntoIterator<Item = Item>,
    ) -> Result<Item> {
        globals.forget_beyond(MAX_REMEMBERED);
        let mut operands = Vec::with_capacity(16);
        operands.push(self.function.clone());
        operands.extend(arguments);
        resume(renderer, globals, host, &self.program, 1, Reading::Value, operands)
    }

    /// Places an error at the function, unless it has a place.
    pub(crate) fn blame(&self, error: Error) -> Error {
        error.at(&self.program.source, self.program.nodes[1].span.clone())
    }
}
