//! Parsed programs. Nodes refer to each other by index, so no depth is too great to drop.

use std::ops::Range;
use std::sync::Arc;

use onag::Rational;
pub(crate) use onag_formats::text::Source;

use super::Pattern;
use crate::functions::Function;

pub(crate) type Id = usize;
pub(crate) type Name = Arc<str>;

#[derive(Debug)]
pub(crate) struct Program {
    pub(crate) source: Arc<Source>,
    pub(crate) nodes: Vec<Node>,
    pub(crate) statements: Vec<Id>,
}

impl Program {
    /// Returns a node without the parentheses around it.
    pub(crate) fn bare(&self, mut node: Id) -> Id {
        while let (Kind::Block, &[only]) = (&self.nodes[node].kind, &*self.nodes[node].children) {
            node = only;
        }
        node
    }

    /// Adds a node whose place is the whole text.
    pub(crate) fn add(&mut self, kind: Kind, children: &[Id]) -> Id {
        self.nodes.push(Node::new(kind, children, 0..self.source.text.len()));
        self.nodes.len() - 1
    }

    /// Passes on each use of a name below `root` that is not surely local, nor among those `bound`.
    pub(crate) fn free_names(
        &self,
        root: Id,
        mut bound: Vec<Name>,
        mut each: impl FnMut(&Node, &Name),
    ) {
        enum Step<'p> {
            Visit(Id),
            Bind(&'p [Name]),
            Unbind(usize),
        }
        let mut steps = vec![Step::Visit(root)];
        while let Some(step) = steps.pop() {
            match step {
                Step::Bind(names) => bound.extend_from_slice(names),
                Step::Unbind(count) => bound.truncate(count),
                Step::Visit(node) => {
                    let node = &self.nodes[node];
                    let names = match &node.kind {
                        Kind::Lambda(_, parameters) => &parameters[..],
                        Kind::For { name, .. } | Kind::Sequence(name) => std::slice::from_ref(name),
                        Kind::Unpack(pattern) if node.children.len() == 2 => &pattern.names,
                        Kind::Name(name) | Kind::Method(_, name) if !bound.contains(name) => {
                            each(node, name);
                            &[]
                        }
                        _ => &[],
                    };
                    // A name is bound in the last child alone, which is the body.
                    if let Some((&body, others)) = node.children.split_last() {
                        steps.extend([
                            Step::Unbind(bound.len()),
                            Step::Visit(body),
                            Step::Bind(names),
                        ]);
                        steps.extend(others.iter().copied().map(Step::Visit));
                    }
                }
            }
        }
    }
}

#[derive(Debug)]
pub(crate) struct Node {
    pub(crate) kind: Kind,
    pub(crate) children: Box<[Id]>,
    pub(crate) span: Range<usize>,
    /// Whether it is made of numerals and their signs and sums, with no variable in it.
    pub(crate) is_constant: bool,
}

impl Node {
    pub(crate) fn new(kind: Kind, children: impl Into<Box<[Id]>>, span: Range<usize>) -> Node {
        Node { kind, children: children.into(), span, is_constant: false }
    }

    /// Returns the names that it gives a meaning beyond its own end.
    pub(crate) fn assigned(&self) -> &[Name] {
        match &self.kind {
            Kind::Assign(name) | Kind::For { name, scoped: false } => std::slice::from_ref(name),
            Kind::Unpack(pattern) if self.children.len() == 1 => &pattern.names,
            _ => &[],
        }
    }

    /// Returns the name and the parameters of a function's node.
    pub(crate) fn signature(&self) -> (Option<&Name>, &[Name]) {
        match &self.kind {
            Kind::Lambda(name, parameters) => (name.as_ref(), parameters),
            _ => unreachable!("functions are made from lambdas"),
        }
    }

    /// Returns whether it is a `:=`, whose result is not shown.
    pub(crate) fn is_definition(&self) -> bool {
        matches!((&self.kind, self.children.len()), (Kind::Assign(_) | Kind::Unpack(_), 1))
    }
}

/// What a node does. Its children are named where their meaning is not plain.
#[derive(Debug)]
pub(crate) enum Kind {
    Number(Rational),
    /// A game such as `1/2^*`, in the notation that the engine reads.
    Literal(String),
    Text(Arc<str>),
    Name(Name),
    Unary(Unary),
    Binary(Binary),
    /// Options, of which this many are Left's.
    Braces(usize),
    /// A nest of braces with a move back, the outermost first. Its children are the other options.
    Loopy(Vec<[Vec<super::Link>; 2]>),
    /// Left's options in `+-{..}`.
    Switch,
    /// The options of an impartial game, in braces with no bar.
    Set,
    /// The terms that dots continue among options, and then the option after them if it `has_next`.
    Dots {
        has_next: bool,
    },
    List,
    /// The items of `*[…]`, or if it is not `outer`, of brackets inside it.
    Misere {
        outer: bool,
    },
    /// A list, then an index.
    Index,
    /// A list, the first place, and the last unless that is its end.
    Slice,
    /// A function, then its arguments.
    Call,
    /// `G.Name` or `G.Name(..)`: the function's arguments, starting with `G`.
    Method(&'static Function, Name),
    /// Stops at the first child that has this truth: false for `and`, true for `or`.
    Until(bool),
    /// A condition, a branch, and perhaps another.
    If,
    /// A function of these parameters, with its name if it was defined with one.
    Lambda(Option<Name>, Vec<Name>),
    Assign(Name),
    /// A list whose items get these names: for good, or just in the body if one follows.
    Unpack(Box<Pattern>),
    Block,
    /// A list, then a body. In a comprehension the name is local to the body.
    For {
        name: Name,
        scoped: bool,
    },
    /// A condition, then a body.
    While,
    /// Loops and conditions around a [`Kind::Collect`].
    Comprehension,
    Collect,
    /// The integers from its child on, as in `0..`.
    Endless,
    /// The first integer, and then the term, of `term for name in first..` among options.
    Sequence(Name),
    Import(Arc<str>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unary {
    Negate,
    Switch,
    Nimber,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    Power,
    Multiply,
    Divide,
    Remainder,
    Norton,
    Ordinal,
    Add,
    /// The sum inside a printed value such as `2+*3` or `2Tiny(2)`, which is never literal.
    Attach,
    Subtract,
    /// `1±1`, as papers write it.
    AddSwitch,
    /// `S & T`.
    Sides,
    Range,
    Compare(Relation),
    /// `in` if it is true, and `not in` if it is false.
    In(bool),
}

/// A comparison of two games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// `==`
    Equal,
    /// `!=`
    Unequal,
    /// `<=`
    AtMost,
    /// `>=`
    AtLeast,
    /// `<`
    Less,
    /// `>`
    Greater,
    /// `<>`
    Confused,
    /// `<|`
    LessOrConfused,
    /// `|>`
    GreaterOrConfused,
}
