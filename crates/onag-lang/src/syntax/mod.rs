//! From text to a tree of expressions.

pub(crate) mod cgscript;
mod cgsuite;
mod comment;
mod dots;
mod header;
mod literal;
mod loops;
mod operator;
mod parser;
mod pattern;
mod qualified;
mod scanner;
mod tree;

pub(crate) use loops::Link;
pub(crate) use operator::operator;
pub(crate) use parser::{parse, parse_cgsuite, parse_knowing};
pub(crate) use pattern::Pattern;
pub(crate) use scanner::KEYWORDS;
pub use scanner::is_blank;
pub use tree::Relation;
pub(crate) use tree::{Binary, Id, Kind, Name, Node, Program, Source, Unary};
