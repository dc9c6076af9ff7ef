//! An expression of a sweep, as a function of its variables.

use std::sync::Arc;

use crate::eval::{Caller, Globals, Reading, evaluate};
use crate::render::Renderer;
use crate::syntax::{Id, Kind, Name, Node, Program, parse, parse_knowing};
use crate::{Error, Result, functions};

/// The name of the member.
pub(super) const MEMBER: &str = "p";

/// Functions that see no more of their first argument than its value.
const OF_VALUES: [&str; 20] = [
    "value",
    "temperature",
    "mean",
    "left_stop",
    "right_stop",
    "birthday",
    "atomic_weight",
    "thermograph",
    "reduced",
    "freeze",
    "cool",
    "heat",
    "is_number",
    "is_integer",
    "is_nimber",
    "is_infinitesimal",
    "is_dicotic",
    "is_hot",
    "is_tepid",
    "is_cold",
];

/// What a text means if it is a bare name or a function.
#[derive(Clone, Copy)]
pub(super) enum Bare {
    Itself,
    /// It is applied to the first variable.
    Applied,
    /// So is any text that does not read that variable.
    AppliedUnlessRead,
    /// It is applied to the graph that the first variable spells.
    AppliedToGraph6,
}

pub(super) struct Formula {
    pub(super) caller: Caller,
    /// What a column is called.
    pub(super) name: String,
    /// The built-in function whose result it is, if it is one's.
    pub(super) function: Option<&'static str>,
    /// Whether it reads the first variable.
    pub(super) reads_first: bool,
    /// Whether all that it reads of that is the value.
    pub(super) reads_value_alone: bool,
}

impl Formula {
    pub(super) fn new(
        renderer: Renderer<'_>,
        globals: &mut Globals,
        text: &str,
        variables: &[Name],
        bare: Bare,
    ) -> Result<Formula> {
        let is_known = |name: &str| {
            variables.iter().any(|each| &**each == name) || globals.user_item(name).is_some()
        };
        let program = parse_knowing(None, text, &is_known)?;
        let mut program = Arc::into_inner(program).expect("it was just parsed");
        let mut name = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut root = match program.statements.clone()[..] {
            [] => return Err(Error::new("the expression is empty")),
            [only] => only,
            ref all => program.add(Kind::Block, all),
        };
        if let Kind::Assign(given) = &program.nodes[root].kind {
            (name, root) = (given.to_string(), program.nodes[root].children[0]);
        }
        let is_function = match &program.nodes[root].kind {
            Kind::Name(name) => !variables.contains(name),
            kind => matches!(kind, Kind::Lambda(..)),
        };
        let is_applied = match bare {
            Bare::Itself => false,
            Bare::Applied => is_function,
            Bare::AppliedUnlessRead => {
                is_function || uses(&program, globals, &variables[0])[0] == 0
            }
            Bare::AppliedToGraph6 => true,
        };
        if is_applied {
            let mut argument = program.add(Kind::Name(variables[0].clone()), &[]);
            if let Bare::AppliedToGraph6 = bare {
                let reader = program.add(Kind::Name("graph6".into()), &[]);
                argument = program.add(Kind::Call, &[reader, argument]);
            }
            root = program.add(Kind::Call, &[root, argument]);
        }
        let [reads, of_value] =
            variables.first().map_or([0, 0], |first| uses(&program, globals, first));
        let built_in = callee(&program, globals, &program.nodes[root]);
        let built_in = built_in.filter(|&name| !variables.iter().any(|each| **each == *name));
        let lambda = program.add(Kind::Lambda(None, variables.into()), &[root]);
        let source = Arc::clone(&program.source);
        let function =
            evaluate(renderer, globals, &mut (), &Arc::new(program), lambda, Reading::Value)?;
        Ok(Formula {
            caller: Caller::new(function, variables.len(), &source, 0..text.len()),
            name,
            function: built_in,
            reads_first: reads > 0,
            reads_value_alone: reads > 0 && reads == of_value,
        })
    }
}

fn name_at(program: &Program, node: Id) -> Option<&Name> {
    match &program.nodes[node].kind {
        Kind::Name(name) => Some(name),
        _ => None,
    }
}

/// Returns the built-in function that a node calls, unless its name may have another meaning.
fn callee(program: &Program, globals: &Globals, node: &Node) -> Option<&'static str> {
    let (function, written) = match (&node.kind, &*node.children) {
        (Kind::Call, &[callee, ..]) if let Some(name) = name_at(program, callee) => {
            (functions::named(name)?, name)
        }
        (Kind::Method(function, written), _) => (*function, written),
        _ => return None,
    };
    let binds = |node: &Node| match &node.kind {
        Kind::Assign(bound) | Kind::For { name: bound, .. } | Kind::Sequence(bound) => {
            bound == written
        }
        Kind::Lambda(_, parameters) => parameters.contains(written),
        _ => false,
    };
    let is_users = globals.user_item(written).is_some() || program.nodes.iter().any(binds);
    (!is_users).then_some(function.name)
}

/// Counts the uses of a variable, and those in which it goes straight to a function of values.
fn uses(program: &Program, globals: &Globals, variable: &Name) -> [usize; 2] {
    let takes_value = |node: &&Node| {
        let argument = node.children.get(usize::from(matches!(node.kind, Kind::Call)));
        argument.and_then(|&argument| name_at(program, argument)) == Some(variable)
            && callee(program, globals, node).is_some_and(|name| OF_VALUES.contains(&name))
    };
    let reads = |node: &&Node| matches!(&node.kind, Kind::Name(name) | Kind::Method(_, name) if name == variable);
    [program.nodes.iter().filter(reads).count(), program.nodes.iter().filter(takes_value).count()]
}

/// Returns a variable's name, if it is fit to be one.
pub(super) fn variable(text: &str) -> Result<Name> {
    let program = parse(None, text)?;
    let error = match &program.nodes[..] {
        [Node { kind: Kind::Name(name), .. }] if &**name != MEMBER => return Ok(name.clone()),
        [Node { kind: Kind::Name(_), .. }] => "`p` is the member, and can't be a variable",
        _ => "expected the name of a variable",
    };
    Err(Error::new(error).at(&program.source, 0..text.len()))
}
