//! An operator-precedence parser. What is still open waits on a stack of its own, so nesting
//! costs no call stack.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::header::Header;
use super::operator::{Level, OPERATORS};
use super::scanner::{MINUS, Scanner};
use super::tree::Node;
use super::{Binary, Id, Kind, Name, Pattern, Program, Source, Unary, cgscript};
use crate::{Error, ErrorKind, Result};

/// The most brackets and operators that may be open at once.
const MAX_OPEN: usize = 1_000_000;

const STEPS_PER_POLL: u64 = 4096;

const BARS: [char; 3] = ['|', '‖', '∥'];

/// Something that has begun, and waits for its last expression.
enum Open {
    /// An operator, which ends at any that binds less tightly.
    Operator(Kind, Level),
    /// A list of expressions between commas, up to this closing bracket.
    Commas(Kind, &'static str),
    Parenthesis,
    /// The `for` and `if` clauses of a comprehension. Each has one child, after the item. Among
    /// options, it needs no brackets of its own.
    Clauses {
        clauses: Vec<Kind>,
        bare: bool,
    },
    /// Left options that wait for their Right ones, each with its count of bars, falling.
    Braces(Vec<(Vec<Id>, usize)>),
    /// The head of a branch or a loop, up to `then` or `do`.
    Head(Kind),
    /// A loop's statements, after its head.
    Body(Kind),
    Program,
}

struct OpenConstruct {
    open: Open,
    start: usize,
    children: Vec<Id>,
    /// Whether a line break is only white space here.
    bracketed: bool,
    in_braces: bool,
    /// Whether the nearest bracket is a brace, so that a bar ends an option.
    in_options: bool,
}

/// What the parser does next.
enum Next {
    Operand,
    After(Id),
    Done,
}

struct Parser<'s> {
    scanner: Scanner<'s>,
    nodes: Vec<Node>,
    frames: Vec<OpenConstruct>,
    /// The names that the text has bound so far.
    bound: FxHashSet<Name>,
    is_known: &'s dyn Fn(&str) -> bool,
    /// The parameters and loop variables that are lists of names, each with where it ends.
    patterns: FxHashMap<Name, (Pattern, usize)>,
}

pub(crate) fn parse(file: Option<&str>, text: &str) -> Result<Arc<Program>> {
    parse_knowing(file, text, &|_| false)
}

/// Parses a text before which some names are known, so that a comment can be told from them.
pub(crate) fn parse_knowing(
    file: Option<&str>,
    text: &str,
    is_known: &dyn Fn(&str) -> bool,
) -> Result<Arc<Program>> {
    read(file, text, false, is_known)
}

/// Parses one value, or a list of them, as CGSuite prints it.
pub(crate) fn parse_cgsuite(text: &str) -> Result<Arc<Program>> {
    let program = read(None, text, true, &|_| false)?;
    super::cgsuite::check(&program).map(|()| program)
}

fn read(
    file: Option<&str>,
    text: &str,
    is_cgsuite: bool,
    is_known: &dyn Fn(&str) -> bool,
) -> Result<Arc<Program>> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let source = Arc::new(Source { file: file.map(String::from), text });
    let program = OpenConstruct {
        open: Open::Program,
        start: 0,
        children: vec![],
        bracketed: false,
        in_braces: false,
        in_options: false,
    };
    let (scanner, bound) = (Scanner::new(&source, is_cgsuite), FxHashSet::default());
    let (frames, patterns) = (vec![program], FxHashMap::default());
    let mut parser = Parser { scanner, nodes: vec![], frames, bound, is_known, patterns };
    let mut next = parser.next_statement();
    for step in 1u64.. {
        if step.is_multiple_of(STEPS_PER_POLL) {
            // Both lists double when they are full.
            onag::memory::afford(size_of_val(&parser.nodes[..]) + size_of_val(&parser.frames[..]))?;
        }
        next = match next {
            Next::Operand => parser.operand()?,
            Next::After(operand) => parser.after(operand)?,
            Next::Done => break,
        };
    }
    let (statements, mut nodes) = (parser.pop().children, parser.nodes);
    super::loops::tie(&source, &mut nodes, &statements)?;
    Ok(Arc::new(Program { source, nodes, statements }))
}

/// Returns whether the next operand is an exponent, perhaps after its sign.
fn in_exponent(frames: &[OpenConstruct]) -> bool {
    let mut open = frames.iter().rev().take(2).map(|frame| &frame.open);
    let operator = open.find(|open| !matches!(open, Open::Operator(Kind::Unary(Unary::Negate), _)));
    matches!(operator, Some(Open::Operator(_, Level::Power)))
}

/// Returns the call of a function that has a sign of its own, which no definition can shadow.
fn spelt_as(function: &str, sign: &str) -> Kind {
    Kind::Method(crate::functions::named(function).expect("it is in the table"), sign.into())
}

impl Parser<'_> {
    fn top(&mut self) -> &mut OpenConstruct {
        self.frames.last_mut().expect("the program's own frame stays to the end")
    }

    fn pop(&mut self) -> OpenConstruct {
        self.frames.pop().expect("the program's own frame stays to the end")
    }

    fn open(&mut self, open: Open, start: usize, children: Vec<Id>) -> Result<Next> {
        if self.frames.len() > MAX_OPEN {
            let error = Error::size(format!("an expression may nest at most {MAX_OPEN} deep"));
            return Err(self.scanner.fault(error, self.scanner.place..self.scanner.place));
        }
        let &mut OpenConstruct { bracketed, in_braces, in_options, .. } = self.top();
        let (bracketed, in_options) = match open {
            Open::Operator(..) => (bracketed, in_options),
            Open::Body(_) => (false, false),
            _ => (true, matches!(open, Open::Braces(_) | Open::Clauses { bare: true, .. })),
        };
        self.frames.push(OpenConstruct {
            open,
            start,
            children,
            bracketed,
            in_braces: in_braces || in_options,
            in_options,
        });
        Ok(Next::Operand)
    }

    fn node(&mut self, kind: Kind, mut children: Vec<Id>, start: usize) -> Id {
        let (variables, scoped) = match &kind {
            Kind::Lambda(_, parameters) => (&parameters[..], true),
            Kind::For { name, scoped } => (std::slice::from_ref(name), *scoped),
            _ => (&[][..], true),
        };
        if let Some(body) = children.last_mut() {
            variables.iter().rev().for_each(|name| *body = self.unpacking(name, *body, scoped));
        }
        let is_arithmetic = matches!(
            kind,
            Kind::Number(_)
                | Kind::Block
                | Kind::Unary(Unary::Negate)
                | Kind::Binary(Binary::Add | Binary::Subtract | Binary::Multiply)
        );
        let is_constant = is_arithmetic && children.iter().all(|&id| self.nodes[id].is_constant);
        let node = Node::new(kind, children, start..self.scanner.place);
        self.bound.extend(node.assigned().iter().cloned());
        self.nodes.push(Node { is_constant, ..node });
        self.nodes.len() - 1
    }

    /// Returns the name of a parameter or a loop variable that has just been read.
    fn variable(&mut self, pattern: Pattern) -> Name {
        let name = pattern.text.clone();
        self.bound.extend(pattern.names.iter().cloned());
        if !pattern.is_name() {
            self.patterns.insert(name.clone(), (pattern, self.scanner.place));
        }
        name
    }

    /// Returns a body that first unpacks a variable, if that is a list of names.
    fn unpacking(&mut self, variable: &Name, body: Id, scoped: bool) -> Id {
        let Some((pattern, end)) = self.patterns.get(variable) else { return body };
        let start = self.scanner.since(0)[..*end].rfind(&**variable).unwrap_or_default();
        let (unpack, nodes) = (Kind::Unpack(Box::new(pattern.clone())), &mut self.nodes);
        let mut add = |kind, children: &[Id]| {
            nodes.push(Node::new(kind, children, start..start + variable.len()));
            nodes.len() - 1
        };
        let whole = add(Kind::Name(variable.clone()), &[]);
        if scoped {
            return add(unpack, &[whole, body]);
        }
        let definition = add(unpack, &[whole]);
        add(Kind::Block, &[definition, body])
    }

    /// Returns whether the next operand stands where CGSuite prints a game.
    fn expects_game(&self) -> bool {
        let is_sign = |frame: &&OpenConstruct| {
            matches!(frame.open, Open::Parenthesis | Open::Operator(Kind::Unary(Unary::Negate), _))
        };
        // CGSuite writes no more before a number than the `(-` of `+-(-1*2)`.
        let around = self.frames.iter().rev().take(3).find(|frame| !is_sign(frame));
        around.is_some_and(|frame| match frame.open {
            Open::Operator(Kind::Binary(Binary::AddSwitch | Binary::Sides), _) => true,
            Open::Operator(Kind::Unary(Unary::Switch), _) => true,
            Open::Commas(Kind::Call, _) => matches!(&self.nodes[frame.children[0]].kind,
                Kind::Name(name) if crate::functions::is_notation(name)),
            _ => false,
        })
    }

    /// Returns whether the two sides of a `+` are the number and the rest of a value as it is
    /// printed: `2+*3`, or `-1+^3*`.
    fn are_one_value(&self, [number, rest]: [Id; 2]) -> bool {
        let [number, rest] = [&self.nodes[number], &self.nodes[rest]];
        let is_number = match number.kind {
            Kind::Unary(Unary::Negate) => &self.nodes[number.children[0]],
            _ => number,
        };
        matches!(is_number.kind, Kind::Number(_))
            && number.span.end + 1 == rest.span.start
            && matches!(&rest.kind, Kind::Literal(text)
                if matches!(text.as_bytes(), [b'*' | b'^', b'0'..=b'9', ..]))
    }

    fn check_comment(&self, start: usize) -> Result<()> {
        // A statement's own definition is its outermost frame.
        let defined = self.frames.get(1).and_then(|frame| match &frame.open {
            Open::Operator(Kind::Assign(name), _) => Some(&**name),
            _ => None,
        });
        let is_defined = |name: &str| {
            defined != Some(name) && (self.bound.contains(name) || (self.is_known)(name))
        };
        self.scanner.check_comment(start, defined.is_some(), is_defined)
    }

    fn start_of(&self, node: Id) -> usize {
        self.nodes[node].span.start
    }

    /// Opens the product of a number, or of its root, with the factor that follows, as in `2ω` and `√2ω`.
    fn coefficient(&mut self, number: Kind, mut start: usize) -> Result<Next> {
        let mut number = self.node(number, vec![], start);
        if let Open::Operator(Kind::Method(..), Level::Sign) = self.top().open {
            start = self.frames.pop().expect("it was just read").start;
            number = self.node(spelt_as("sqrt", "√"), vec![number], start);
        }
        let is_divisor = matches!(self.top().open, Open::Operator(Kind::Binary(Binary::Divide), _));
        self.scanner.check_coefficient(start, is_divisor)?;
        self.open(Open::Operator(Kind::Binary(Binary::Multiply), Level::Sign), start, vec![number])
    }

    /// Reads a prefix, an opening bracket or a whole atom.
    fn operand(&mut self) -> Result<Next> {
        let start = self.scanner.skip(true).place;
        if matches!(self.top().open, Open::Braces(_)) && self.scanner.dots() {
            let dots = self.node(Kind::Dots { has_next: false }, vec![], start);
            self.scanner.skip(true);
            return self.close(dots);
        }
        let in_index = matches!(self.top().open, Open::Commas(Kind::Index, _));
        let (games, scanner) = (self.top().in_braces || self.expects_game(), &mut self.scanner);
        let prefix = |unary, level| Open::Operator(Kind::Unary(unary), level);
        let open = if let Some(header) = scanner.header()? {
            return self.open_definition(header, start);
        } else if in_index && scanner.rest().starts_with("..") {
            return Ok(Next::After(self.node(Kind::Number(0.into()), vec![], start)));
        } else if scanner.eat("*[") || scanner.eat("∗[") {
            if scanner.is_cgsuite {
                return scanner.cgsuite_misere(start, &mut self.nodes).map(Next::After);
            }
            return self.open_commas(Kind::Misere { outer: true }, "]", start, vec![]);
        } else if scanner.nimber_prefix() {
            prefix(Unary::Nimber, Level::Literal)
        } else if let Some(literal) = scanner.literal(games, in_exponent(&self.frames))? {
            let joined = match scanner.ahead().word() {
                "omega" | "ω" if scanner.is_cgsuite => Some((Binary::Multiply, Level::Product)),
                _ if matches!(literal, Kind::Number(_)) && scanner.at_factor() => {
                    return self.coefficient(literal, start);
                }
                _ => scanner.at_addend().then_some((Binary::Attach, Level::Literal)),
            };
            let literal = self.node(literal, vec![], start);
            let Some((operator, level)) = joined else { return Ok(Next::After(literal)) };
            return self.open(Open::Operator(Kind::Binary(operator), level), start, vec![literal]);
        } else if ["+-", "+−", "+–", "±"].into_iter().any(|sign| scanner.eat(sign)) {
            prefix(Unary::Switch, Level::Sign)
        } else if scanner.eat_any(&MINUS).is_some() {
            prefix(Unary::Negate, Level::Sign)
        } else if scanner.keyword("not") {
            prefix(Unary::Not, Level::Not)
        } else if scanner.eat("√") {
            Open::Operator(spelt_as("sqrt", "√"), Level::Sign)
        } else if scanner.eat("(") {
            Open::Parenthesis
        } else if scanner.eat("[") {
            // Lists nest to a small limit, and a printed value must read back at any depth.
            let kind = match self.top().open {
                Open::Commas(Kind::Misere { .. }, _) => Kind::Misere { outer: false },
                _ => Kind::List,
            };
            return self.open_commas(kind, "]", start, vec![]);
        } else if scanner.open_brace() {
            self.open(Open::Braces(vec![]), start, vec![])?;
            return if self.at_end_of_side() { self.next_side() } else { Ok(Next::Operand) };
        } else if scanner.keyword("if") {
            Open::Head(Kind::If)
        } else if scanner.keyword("while") {
            Open::Head(Kind::While)
        } else if scanner.keyword("for") {
            Open::Head(self.loop_variable(false)?)
        } else if let Some(ruleset) = scanner.qualified_ruleset()? {
            return match scanner.ahead().skip(false).eat("(") && scanner.skip(false).eat("(") {
                true => self.open_commas(ruleset, ")", start, vec![]),
                false => Ok(Next::After(self.node(ruleset, vec![], start))),
            };
        } else {
            let atom = self.atom()?;
            return Ok(Next::After(self.node(atom, vec![], start)));
        };
        self.open(open, start, vec![])
    }

    fn atom(&mut self) -> Result<Kind> {
        if let Some(text) = self.scanner.text()? {
            Ok(Kind::Text(text.into()))
        } else if self.scanner.at_name() {
            Ok(Kind::Name(self.scanner.word().into()))
        } else if self.scanner.eat("⊛") {
            Ok(Kind::Name("⊛".into()))
        } else if self.scanner.eat("∅") {
            Ok(Kind::Set)
        } else if self.frames.len() == 1 && self.scanner.keyword("import") {
            let file = self.scanner.skip(false).text()?;
            Ok(Kind::Import(
                file.ok_or_else(|| self.scanner.expected("a file name in double quotes"))?.into(),
            ))
        } else {
            Err(self.unexpected("a value"))
        }
    }

    fn open_definition(&mut self, header: Header, start: usize) -> Result<Next> {
        // Taken as a definition, it would pass its value in whatever place it stands.
        if let (Header::Definition(_), Open::Commas(Kind::Call | Kind::Method(..), _)) =
            (&header, &self.top().open)
        {
            let error = Error::new("arguments have no names").advise("give them in their order");
            return Err(self.scanner.fault(error, start..self.scanner.place));
        }
        let kinds = match header {
            Header::Definition(name) if name.is_name() => [Some(Kind::Assign(name.text)), None],
            Header::Definition(pattern) => [Some(Kind::Unpack(Box::new(pattern))), None],
            Header::Function(name, parameters) => {
                let parameters = parameters.into_iter().map(|each| self.variable(each)).collect();
                [name.clone().map(Kind::Assign), Some(Kind::Lambda(name, parameters))]
            }
        };
        for kind in kinds.into_iter().flatten() {
            self.open(Open::Operator(kind, Level::Body), start, vec![])?;
        }
        Ok(Next::Operand)
    }

    fn loop_variable(&mut self, scoped: bool) -> Result<Kind> {
        let mut ahead = self.scanner.skip(true).ahead();
        let pattern = ahead.pattern().ok_or_else(|| self.scanner.expected("a name"))?;
        self.scanner = ahead;
        let name = self.variable(ahead.checked(vec![pattern], "items")?.remove(0));
        if self.scanner.skip(true).keyword("in") {
            return Ok(Kind::For { name, scoped });
        }
        Err(match self.scanner.expected("`in`") {
            error if self.scanner.eat(",") => error.advise("write `for (a, b) in pairs`"),
            error if let Some(advice) = cgscript::spelling(self.scanner.word()) => {
                error.advise(advice)
            }
            error => error,
        })
    }

    fn open_commas(
        &mut self,
        kind: Kind,
        close: &'static str,
        start: usize,
        children: Vec<Id>,
    ) -> Result<Next> {
        if self.scanner.skip(true).eat(close) {
            return Ok(Next::After(self.node(kind, children, start)));
        }
        self.open(Open::Commas(kind, close), start, children)
    }

    /// Reads what follows an operand: a suffix, an operator, or the end of something open.
    fn after(&mut self, operand: Id) -> Result<Next> {
        let start = self.start_of(operand);
        let &mut OpenConstruct { bracketed, in_braces, in_options, .. } = self.top();
        let kind = &self.nodes[operand].kind;
        if !self.scanner.is_cgsuite {
            self.check_comment(start)?;
            let is_option =
                in_braces && matches!(kind, Kind::Number(_)) && !in_exponent(&self.frames);
            if matches!(kind, Kind::Literal(_)) || is_option {
                self.scanner.check_game_end(start)?;
            }
        }
        // On ups, a raised number is not a power.
        if let end = self.scanner.place
            && !matches!(kind, Kind::Literal(_))
            && let Some(exponent) = self.scanner.raised()
        {
            let exponent = self.node(exponent, vec![], end);
            return Ok(Next::After(self.node(
                Kind::Binary(Binary::Power),
                vec![operand, exponent],
                start,
            )));
        }
        let scanner = self.scanner.skip(bracketed);
        let callable =
            !matches!(kind, Kind::Number(_) | Kind::Literal(_) | Kind::Braces(_) | Kind::Import(_));
        if in_options && scanner.at_dots() {
            return self.close(operand);
        } else if callable && scanner.eat("(") {
            return self.open_commas(Kind::Call, ")", start, vec![operand]);
        } else if callable && scanner.eat("[") {
            return self.open(Open::Commas(Kind::Index, "]"), start, vec![operand]);
        }
        if let Some(method) = scanner.method() {
            if scanner.eat("(") {
                return self.open_commas(method, ")", start, vec![operand]);
            }
            return Ok(Next::After(self.node(method, vec![operand], start)));
        }

        let place = scanner.place;
        let usable = |symbol: &str| {
            !(in_options && symbol.contains(BARS) || scanner.rest().starts_with(":="))
        };
        let found = OPERATORS
            .iter()
            .find(|(symbol, ..)| scanner.rest().starts_with(symbol) && usable(symbol));
        let (kind, level) = match found {
            Some(&(symbol, operator, level)) if scanner.eat(symbol) => {
                if operator == Binary::AddSwitch && symbol != "±" {
                    scanner.check_switch(start)?;
                }
                (Kind::Binary(operator), level)
            }
            _ if scanner.eat_any(&['≡', '≅']).is_some() => {
                (spelt_as("identical", "≡"), Level::Comparison)
            }
            _ if scanner.keyword("and") => (Kind::Until(false), Level::And),
            _ if scanner.keyword("or") => (Kind::Until(true), Level::Or),
            _ if scanner.keyword("in") => (Kind::Binary(Binary::In(true)), Level::Comparison),
            _ if scanner.keywords("not", "in") => {
                (Kind::Binary(Binary::In(false)), Level::Comparison)
            }
            _ => return self.close(operand),
        };
        let left = self.reduce(operand, |_, open| open > level);
        if matches!(kind, Kind::Binary(Binary::Range)) && self.range_is_open(in_options) {
            let endless = self.node(Kind::Endless, vec![left], self.start_of(left));
            return self.close(endless);
        } else if level == Level::Comparison
            && matches!(self.top().open, Open::Operator(_, Level::Comparison))
        {
            let error =
                Error::new("comparisons can't be chained").advise("write `a < b and b < c`");
            return Err(self.scanner.fault(error, place..self.scanner.place));
        }
        // `a^b^c` and `G:H:K` group to the right.
        let left = self.reduce(left, |_, open| {
            open == level && level != Level::Power && level != Level::Ordinal
        });
        self.open(Open::Operator(kind, level), self.start_of(left), vec![left])
    }

    /// Returns whether nothing follows the `..` of a sequence of options, or of a slice.
    fn range_is_open(&mut self, in_options: bool) -> bool {
        if matches!(self.top().open, Open::Commas(Kind::Index, _)) {
            return self.scanner.skip(true).rest().starts_with(']');
        }
        in_options
            && (self.at_end_of_side()
                || self.scanner.rest().starts_with(',')
                || ["if", "for"].contains(&self.scanner.ahead().word()))
    }

    /// Gives open operators their last operand, for as long as `ends` says that they end here.
    fn reduce(&mut self, mut operand: Id, ends: impl Fn(&OpenConstruct, Level) -> bool) -> Id {
        while let Some(OpenConstruct {
            open: Open::Operator(kind, _), start, mut children, ..
        }) = self
            .frames
            .pop_if(|frame| matches!(frame.open, Open::Operator(_, level) if ends(frame, level)))
        {
            children.push(operand);
            let kind = match kind {
                Kind::Binary(Binary::Add) if self.are_one_value([children[0], operand]) => {
                    Kind::Binary(Binary::Attach)
                }
                _ => kind,
            };
            let end = self.nodes[operand].span.end;
            operand = self.node(kind, children, start);
            self.nodes[operand].span.end = end;
        }
        operand
    }

    /// Ends an expression, and reads what the construct around it has next.
    fn close(&mut self, mut operand: Id) -> Result<Next> {
        let mut ahead = self.scanner.ahead();
        if ahead.skip(true).keyword("else") {
            let lacks_else = |frame: &OpenConstruct| {
                matches!(frame.open, Open::Operator(Kind::If, _)) && frame.children.len() == 1
            };
            operand = self.reduce(operand, |frame, _| !lacks_else(frame));
            if lacks_else(self.top()) {
                self.scanner = ahead;
                self.top().children.push(operand);
                return Ok(Next::Operand);
            }
        }
        let operand = self.reduce(operand, |_, _| true);
        self.top().children.push(operand);

        let (frame, scanner) =
            (self.frames.last().expect("the program is open"), &mut self.scanner);
        let single = frame.children.len() == 1;
        match &frame.open {
            Open::Commas(Kind::List | Kind::Misere { outer: false }, "]")
                if single && scanner.ahead().keyword("for") =>
            {
                self.top().open = Open::Clauses { clauses: vec![], bare: false };
                self.next_clause()
            }
            Open::Braces(_) if scanner.ahead().keyword("for") => {
                self.top().children.pop();
                let clauses = Open::Clauses { clauses: vec![], bare: true };
                self.open(clauses, self.start_of(operand), vec![operand])?;
                self.next_clause()
            }
            Open::Clauses { .. } => self.next_clause(),
            Open::Commas(kind, close) => {
                let more = !matches!(kind, Kind::Index) && scanner.eat(",");
                let expected = format!("`,` or `{close}`");
                match scanner.skip(true).eat(close) {
                    true => Ok(self.finish()),
                    false if more => Ok(Next::Operand),
                    false => Err(self.unexpected(&expected)),
                }
            }
            Open::Parenthesis if scanner.eat(";") => Ok(Next::Operand),
            Open::Parenthesis if single && !scanner.is_cgsuite && scanner.eat(",") => {
                let OpenConstruct { start, children, .. } = self.pop();
                self.open_commas(Kind::List, ")", start, children)
            }
            Open::Parenthesis if scanner.eat(")") => Ok(self.finish()),
            Open::Parenthesis => Err(self.unexpected("`)`")),
            Open::Braces(_) if scanner.eat(",") || scanner.at_dots() => Ok(Next::Operand),
            Open::Braces(_) => self.next_side(),
            Open::Head(kind) => {
                let branch = matches!(kind, Kind::If);
                if !scanner.keyword(if branch { "then" } else { "do" }) {
                    return Err(self.unexpected(if branch { "`then`" } else { "`do`" }));
                }
                let OpenConstruct { open: Open::Head(kind), start, children, .. } = self.pop()
                else {
                    unreachable!("matched above")
                };
                self.open(
                    if branch { Open::Operator(kind, Level::Body) } else { Open::Body(kind) },
                    start,
                    children,
                )?;
                Ok(if branch { Next::Operand } else { self.next_statement() })
            }
            Open::Body(_) if scanner.ahead().keyword("end") => Ok(self.next_statement()),
            _ if scanner.rest().is_empty() || scanner.rest().starts_with([';', '\n']) => {
                Ok(self.next_statement())
            }
            _ => Err(self.unexpected("an operator, or the end of the statement")),
        }
    }

    /// Makes the node of a construct whose end has been read.
    fn finish(&mut self) -> Next {
        let OpenConstruct { open, start, mut children, .. } = self.pop();
        let kind = match open {
            Open::Commas(Kind::Index, _)
                if let places @ Node {
                    kind: Kind::Binary(Binary::Range) | Kind::Endless, ..
                } = &self.nodes[children[1]] =>
            {
                children.splice(1.., places.children.iter().copied());
                Kind::Slice
            }
            Open::Commas(kind, _) => kind,
            Open::Body(kind) => {
                let body = self.node(Kind::Block, children.split_off(1), start);
                children.push(body);
                kind
            }
            Open::Clauses { ref clauses, .. }
                if let ([Kind::For { name, .. }], &[term, head]) =
                    (&clauses[..], &children[..])
                    && let Kind::Endless = self.nodes[head].kind =>
            {
                children = vec![self.nodes[head].children[0], term];
                Kind::Sequence(name.clone())
            }
            Open::Clauses { clauses, .. } => {
                let mut body = self.node(Kind::Collect, vec![children[0]], start);
                for (clause, &head) in clauses.into_iter().zip(&children[1..]).rev() {
                    body = self.node(clause, vec![head, body], start);
                }
                children = vec![body];
                Kind::Comprehension
            }
            _ => Kind::Block,
        };
        Next::After(self.node(kind, children, start))
    }

    fn next_statement(&mut self) -> Next {
        while self.scanner.skip(true).eat(";") {}
        match self.frames[self.frames.len() - 1].open {
            Open::Program if self.scanner.rest().is_empty() => Next::Done,
            Open::Body(_) if self.scanner.keyword("end") => self.finish(),
            _ => Next::Operand,
        }
    }

    fn next_clause(&mut self) -> Result<Next> {
        let clause = if self.scanner.keyword("for") {
            self.loop_variable(true)?
        } else if self.scanner.keyword("if") {
            Kind::If
        } else if matches!(self.top().open, Open::Clauses { bare: true, .. })
            || self.scanner.eat("]")
        {
            return Ok(self.finish());
        } else {
            return Err(self.unexpected("`for`, `if` or `]`"));
        };
        if let Open::Clauses { clauses, .. } = &mut self.top().open {
            clauses.push(clause);
        }
        Ok(Next::Operand)
    }

    fn at_end_of_side(&mut self) -> bool {
        self.scanner.skip(true).rest().starts_with(|c| c == '}' || BARS.contains(&c))
    }

    /// Reads the bars or the brace that end a list of options. More bars bind looser.
    fn next_side(&mut self) -> Result<Next> {
        let OpenConstruct { open: Open::Braces(mut waiting), start, mut children, .. } = self.pop()
        else {
            unreachable!("braces are open")
        };
        loop {
            let place = self.scanner.place;
            let closes = self.scanner.eat("}");
            let run = self.scanner.eat_while(|c| !closes && BARS.contains(&c));
            let bars = if closes {
                usize::MAX
            } else {
                run.chars().map(|bar| if bar == '|' { 1 } else { 2 }).sum()
            };
            if bars == 0 {
                self.open(Open::Braces(waiting), start, children)?;
                return Err(self.unexpected("`,`, `|` or `}`"));
            }
            let barless = waiting.is_empty();
            children = self.scanner.gather_dots(&mut self.nodes, children)?;
            if !(barless && closes) {
                self.scanner.check_side(&self.nodes, &mut children)?;
            }
            while let Some((mut options, before)) = waiting.pop_if(|(_, before)| *before <= bars) {
                if before == bars {
                    let error = Error::new(
                        "these bars tie with earlier ones, so it is not clear which divide the game",
                    );
                    return Err(self.scanner.fault(
                        error.advise("write `{1||2|3}` or `{1|2||3}`"),
                        place..self.scanner.place,
                    ));
                }
                let left = options.len();
                options.append(&mut children);
                children.push(self.node(Kind::Braces(left), options, start));
            }
            if closes {
                return Ok(if barless {
                    self.switch_of(children, start)
                } else {
                    Next::After(children[0])
                });
            }
            waiting.push((std::mem::take(&mut children), bars));
            if !self.at_end_of_side() {
                return self.open(Open::Braces(waiting), start, children);
            }
        }
    }

    /// Braces with no bar are a switch after `+-`, and else an impartial game.
    fn switch_of(&mut self, options: Vec<Id>, start: usize) -> Next {
        match self
            .frames
            .pop_if(|frame| matches!(frame.open, Open::Operator(Kind::Unary(Unary::Switch), _)))
        {
            Some(sign) => Next::After(self.node(Kind::Switch, options, sign.start)),
            None => Next::After(self.node(Kind::Set, options, start)),
        }
    }

    /// Returns the error for what comes next, with advice on the common slips.
    fn unexpected(&self, expected: &str) -> Error {
        let (error, rest) = (self.scanner.expected(expected), self.scanner.rest());
        let unclosed = self.frames.iter().rev().find_map(|frame| match frame.open {
            Open::Commas(_, close) => Some((close, frame.start)),
            Open::Parenthesis => Some((")", frame.start)),
            Open::Clauses { bare: false, .. } => Some(("]", frame.start)),
            Open::Braces(_) => Some(("}", frame.start)),
            Open::Body(_) => Some(("end", frame.start)),
            _ => None,
        });
        let before = self.scanner.since(0).trim_end();
        if let Some((close, start)) = unclosed.filter(|_| rest.is_empty()) {
            let error = Error::of(ErrorKind::Unfinished, "this is never closed")
                .advise(format!("add `{close}`"));
            self.scanner.fault(error, start..before.len().max(start))
        } else if let Some(advice) = cgscript::advice(before, rest) {
            error.advise(advice)
        } else if rest.starts_with(":=") {
            error.advise("only a name, or a name with parameters, can be defined")
        } else if rest.starts_with('=') {
            error.advise("write `:=` to define a name, or `==` to compare")
        } else if self.scanner.ahead().keyword("end") {
            error.advise("only `for` and `while` take an `end`; `if` has none")
        } else if rest.starts_with('\'') {
            error.advise("text goes in double quotes")
        } else if rest.starts_with([')', ']', '}']) && unclosed.is_none() {
            error.advise("there is no open bracket for it to close")
        } else if rest.starts_with('|') && !self.frames[self.frames.len() - 1].in_braces {
            error.advise("options go in braces, as in `{1|0}`")
        } else if before.ends_with(['*', '^']) && expected != "a value" {
            error.advise("`2*` and `2^` are games; for arithmetic, put a space on both sides of the sign or on neither")
        } else {
            error
        }
    }
}
