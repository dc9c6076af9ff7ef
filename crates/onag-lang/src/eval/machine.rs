//! The evaluator. Its stacks are on the heap, so deep recursion and nesting cost no call stack.

use std::sync::Arc;

use onag::transfinite::Sequence;
use onag::{Engine, Rational};

use super::globals::{Application, FileUses};
use super::{Globals, Reading, arithmetic, items, nearest, reading};
use crate::error::quoted;
use crate::family::{Family, listed};
use crate::functions::{Call, Function};
use crate::item::{Closure, Definition, Item, List, push};
use crate::origin::Origin;
use crate::render::Renderer;
use crate::syntax::{Binary, Id, Kind, Name, Node, Program};
use crate::theory::transfinite::Term;
use crate::theory::{loopy, misere, transfinite};
use crate::{Error, Host, Result};

/// The most calls that may be under way at once.
const MAX_CALLS: usize = 500_000;
const CALLS_PER_POLL: usize = 1024;
const STEPS_PER_POLL: u32 = 64;

/// Work that is waiting.
enum Task {
    /// Goes on with a node, of which `step` stages are done.
    Node { node: Id, step: usize, reading: Reading },
    /// Ends the current call, with its result on top of the items.
    Return,
    /// Applies a user's function to the next item of a list, for a function that takes keys.
    Keys(Box<Keys>),
}

impl Task {
    fn start(node: Id, reading: Reading) -> Task {
        Task::Node { node, step: 0, reading }
    }
}

struct Keys {
    node: Id,
    function: &'static Function,
    list: List,
    key: Item,
    done: usize,
}

/// A call under way, or the statement itself.
struct Activation {
    program: Arc<Program>,
    /// Where its names start among the locals.
    locals: usize,
    /// What to remember its result under, and the uses of files before it.
    call: Option<(Application, FileUses)>,
}

/// What a `for` has yet to go through. A range or a family is never made into a list.
enum Loop {
    Family(Family, u64),
    Range(Rational, Rational),
}

impl Loop {
    fn next(&mut self, engine: &Engine) -> Result<Option<Item>> {
        match self {
            Loop::Family(all, next) => all.members.get(engine, std::mem::replace(next, *next + 1)),
            Loop::Range(next, last) => {
                Ok((next <= last)
                    .then(|| std::mem::replace(next, &*next + Rational::from(1)).into()))
            }
        }
    }
}

struct Machine<'m> {
    engine: &'m Engine,
    renderer: Renderer<'m>,
    globals: &'m mut Globals,
    host: &'m mut dyn Host,
    tasks: Vec<Task>,
    items: Vec<Item>,
    frames: Vec<Activation>,
    locals: Vec<(Name, Item)>,
    loops: Vec<Loop>,
    collected: Vec<Vec<Item>>,
    /// How the node in hand is read.
    reading: Reading,
}

/// Returns the result of one statement.
pub(crate) fn evaluate(
    renderer: Renderer<'_>,
    globals: &mut Globals,
    host: &mut dyn Host,
    program: &Arc<Program>,
    node: Id,
    reading: Reading,
) -> Result<Item> {
    let result = resume(renderer, globals, host, program, node, reading, vec![])?;
    let is_shown = !program.nodes[node].is_definition();
    let result = if is_shown { result.built(renderer.engine) } else { Ok(result) };
    result
        .and_then(|result| listed(renderer.engine, result))
        .map_err(|error| locate(error, program, node))
}

/// Returns the result of a node, given those of its first children. A family stays one.
pub(crate) fn resume(
    renderer: Renderer<'_>,
    globals: &mut Globals,
    host: &mut dyn Host,
    program: &Arc<Program>,
    node: Id,
    reading: Reading,
    items: Vec<Item>,
) -> Result<Item> {
    let mut machine = Machine::new(renderer, globals, host, program);
    machine.tasks.push(Task::Node { node, step: items.len(), reading });
    machine.items = items;
    run(machine, program)
}

/// Returns the result of a node in the body of a function, where these names are local.
pub(crate) fn evaluate_inside(
    renderer: Renderer<'_>,
    globals: &mut Globals,
    program: &Arc<Program>,
    node: Id,
    locals: Vec<(Name, Item)>,
) -> Result<Item> {
    let host = &mut ();
    let mut machine = Machine::new(renderer, globals, host, program);
    machine.frames.push(Activation { program: Arc::clone(program), locals: 0, call: None });
    machine.tasks.push(Task::start(node, Reading::Value));
    machine.locals = locals;
    listed(renderer.engine, run(machine, program)?).map_err(|error| locate(error, program, node))
}

fn run(mut machine: Machine<'_>, program: &Arc<Program>) -> Result<Item> {
    let (mut program, mut steps, _watch) = (Arc::clone(program), 0u32, machine.engine.watch());
    while let Some(task) = machine.tasks.pop() {
        if !Arc::ptr_eq(&program, &machine.frame().program) {
            program = Arc::clone(&machine.frame().program);
        }
        let (node, mut result) = match task {
            Task::Node { node, step, reading } => {
                machine.reading = reading;
                (node, machine.step(&program, node, step))
            }
            Task::Keys(keys) => {
                machine.reading = Reading::Value;
                (keys.node, machine.next_key(keys))
            }
            Task::Return => {
                machine.finish_call();
                continue;
            }
        };
        steps = steps.wrapping_add(1);
        let large = machine.items.last().is_some_and(Item::is_large);
        if result.is_ok() && (large || steps.is_multiple_of(STEPS_PER_POLL)) {
            result = machine.engine.check_limits().map_err(Error::from);
        }
        result.map_err(|error| locate(error, &program, node))?;
    }
    Ok(machine.pop())
}

/// Places an error at its node, at the operand that it blames, or at a character of a text.
fn locate(error: Error, program: &Program, node: Id) -> Error {
    let mut node = &program.nodes[node];
    let skipped = usize::from(matches!(node.kind, Kind::Call));
    if let Some(&operand) = error.operand().and_then(|index| node.children.get(index + skipped)) {
        node = &program.nodes[operand];
    }
    let mut span = node.span.clone();
    if let (Kind::Text(text), Some(offset)) = (&node.kind, error.offset())
        // With escapes, the text is not laid out as its source is.
        && program.source.text[span.clone()].strip_prefix('"').is_some_and(|source| source.starts_with(&**text) && source.len() == text.len() + 1)
    {
        let start = span.start + 1 + offset;
        span = start..start + text[offset..].chars().next().map_or(1, char::len_utf8);
    }
    error.at(&program.source, span)
}

impl<'m> Machine<'m> {
    fn new(
        renderer: Renderer<'m>,
        globals: &'m mut Globals,
        host: &'m mut dyn Host,
        program: &Arc<Program>,
    ) -> Self {
        Machine {
            engine: renderer.engine,
            renderer,
            globals,
            host,
            tasks: Vec::with_capacity(16),
            items: vec![],
            frames: vec![Activation { program: Arc::clone(program), locals: 0, call: None }],
            locals: vec![],
            loops: vec![],
            collected: vec![],
            reading: Reading::Value,
        }
    }

    fn frame(&self) -> &Activation {
        self.frames.last().expect("the statement's own frame stays")
    }

    fn in_function(&self) -> bool {
        self.frames.len() > 1
    }

    fn pop(&mut self) -> Item {
        self.items.pop().expect("every node leaves one item")
    }

    fn pop_condition(&mut self, operand: usize) -> Result<bool> {
        self.pop().boolean().map_err(|error| error.in_operand(operand))
    }

    /// Evaluates `child`, and then takes `node` to the stage `step`.
    fn descend(&mut self, child: Id, node: Id, step: usize) {
        self.descend_as(Reading::Value, child, node, step);
    }

    fn descend_as(&mut self, reading: Reading, child: Id, node: Id, step: usize) {
        let rest = Task::Node { node, step, reading: self.reading };
        self.tasks.extend([rest, Task::start(child, reading)]);
    }

    /// Returns how to read a node's child number `step`. An index, a condition and most arguments
    /// are values, even inside `form(..)`.
    fn reading_of_child(&self, kind: &Kind, step: usize) -> Reading {
        match kind {
            Kind::Call if step > 0 => match self.items[self.items.len() - step] {
                Item::Builtin(function) => (function.reads)(self.reading, step - 1),
                _ => Reading::Value,
            },
            Kind::Method(function, _) => (function.reads)(self.reading, step),
            Kind::Binary(Binary::Ordinal) => self.reading.of_factor(),
            Kind::List | Kind::Collect => self.reading,
            _ if reading::builds_game(kind) => self.reading,
            _ => Reading::Value,
        }
    }

    /// Takes a node one stage on. The last stage leaves its result on top of the items.
    fn step(&mut self, program: &Arc<Program>, node: Id, step: usize) -> Result<()> {
        let (kind, children) = (&program.nodes[node].kind, &*program.nodes[node].children);
        match (kind, step) {
            (Kind::If | Kind::While | Kind::Until(_), 0) => self.descend(children[0], node, 1),
            (Kind::If, _) => match children.get(2 - usize::from(self.pop_condition(0)?)) {
                Some(&branch) => self.tasks.push(Task::start(branch, self.reading)),
                None => self.items.push(Item::Nothing),
            },
            (Kind::While, 1) => match self.pop_condition(0)? {
                true => self.descend(children[1], node, 2),
                false => self.items.push(Item::Nothing),
            },
            (Kind::While, _) => {
                self.pop();
                self.descend(children[0], node, 1);
            }
            (&Kind::Until(decisive), _) => match self.pop_condition(step - 1)? {
                truth if truth == decisive || step == 2 => self.items.push(truth.into()),
                _ => self.descend(children[1], node, 2),
            },
            (Kind::Block, _) if step < children.len() => {
                self.items.truncate(self.items.len() - step.min(1));
                self.descend_as(self.reading, children[step], node, step + 1);
            }
            (Kind::Block, 0) => self.items.push(Item::Nothing),
            (Kind::Block, _) => {}
            (Kind::For { name, scoped }, _) => {
                self.step_loop(program, node, step, name, *scoped)?
            }
            (Kind::Unpack(_), 0) if children.len() == 2 => self.descend(children[0], node, 1),
            (Kind::Unpack(pattern), 1) if children.len() == 2 => {
                let named = items::unpack(pattern, &self.pop())?;
                self.descend_as(self.reading, children[1], node, 2 + self.locals.len());
                self.locals.extend(pattern.names.iter().cloned().zip(named));
            }
            (Kind::Unpack(_), 2..) => self.locals.truncate(step - 2),
            (Kind::Comprehension, 0) => {
                self.collected.push(vec![]);
                self.descend_as(self.reading, children[0], node, 1);
            }
            (Kind::Sequence(_), 0) => self.descend(children[0], node, 1),
            (Kind::Sequence(name), 1) => {
                if self.locals.iter().any(|(_, item)| item.is_term()) {
                    return Err(Error::new("an endless sequence can't stand inside another"));
                }
                let first = self.pop().integer(self.engine).map_err(|error| error.in_operand(0))?;
                self.descend(children[1], node, 2 + self.locals.len());
                self.locals.push((name.clone(), Item::of_theory(Term(Sequence::counting(first)?))));
            }
            (Kind::Sequence(_), _) => {
                self.locals.truncate(step - 2);
                let term = self.pop();
                self.items.push(term.all_terms());
            }
            (Kind::Lambda(name, _), _) => {
                let (names, items) = self.locals[self.frame().locals..].iter().cloned().unzip();
                let own_name = name.clone().filter(|_| self.in_function());
                let definition = Definition {
                    program: Arc::clone(program),
                    node,
                    names,
                    captured: List::new(items)?,
                    own_name,
                };
                self.items.push(Item::Closure(Closure(Arc::new(definition))));
            }
            _ => {
                for (step, &child) in children.iter().enumerate().skip(step) {
                    if !self.take_leaf(program, child)? {
                        self.descend_as(self.reading_of_child(kind, step), child, node, step + 1);
                        return Ok(());
                    }
                }
                self.apply(&program.nodes[node], node)?;
            }
        }
        Ok(())
    }

    /// Evaluates a numeral or a name at once, with no task. Returns whether the node is one.
    fn take_leaf(&mut self, program: &Program, node: Id) -> Result<bool> {
        let item = match &program.nodes[node].kind {
            Kind::Number(number) => number.clone().into(),
            Kind::Name(name) => self.look_up(name).map_err(|error| locate(error, program, node))?,
            _ => return Ok(false),
        };
        if item.is_large() {
            self.engine.check_limits()?;
        }
        self.items.push(item);
        Ok(true)
    }

    fn step_loop(
        &mut self,
        program: &Program,
        node: Id,
        step: usize,
        name: &Name,
        scoped: bool,
    ) -> Result<()> {
        let [head, body] = [0, 1].map(|child| program.nodes[node].children[child]);
        let ends = matches!(program.nodes[head].kind, Kind::Binary(Binary::Range))
            .then(|| &program.nodes[head].children);
        match (step, ends) {
            (0, Some(ends)) => {
                self.descend(ends[1], node, 1);
                self.tasks.push(Task::start(ends[0], Reading::Value));
                return Ok(());
            }
            (0, None) => {
                self.descend(head, node, 1);
                return Ok(());
            }
            (1, Some(_)) => {
                let (last, first) = (self.pop(), self.pop());
                let (first, last) = arithmetic::range_ends(self.engine, &first, &last)
                    .map_err(|error| locate(error, program, head))?;
                self.loops.push(Loop::Range(first, last));
            }
            (1, None) => {
                let list = self.pop().spelt_out(self.engine)?;
                let family = Family::of(&list).map_err(|error| error.in_operand(0))?;
                self.loops.push(Loop::Family(family, 0));
            }
            // Later stages come after the body, and carry the count of locals before it.
            _ => {
                self.pop();
                self.locals.truncate(if scoped { step - 2 } else { usize::MAX });
            }
        }
        let rest = self.loops.last_mut().expect("the loop has started");
        let Some(item) = rest.next(self.engine).map_err(|error| error.in_operand(0))? else {
            self.loops.pop();
            self.items.push(Item::Nothing);
            return Ok(());
        };
        self.descend_as(self.reading, body, node, 2 + self.locals.len());
        if scoped {
            self.locals.push((name.clone(), item))
        } else {
            self.assign(name, item)
        }
        Ok(())
    }

    /// Finishes a node whose children have all been evaluated.
    fn apply(&mut self, whole: &Node, node: Id) -> Result<()> {
        let (engine, kind, is_constant) = (self.engine, &whole.kind, whole.is_constant);
        let first = self.items.len() - whole.children.len();
        let operands = &self.items[first..];
        let result = match kind {
            Kind::Unary(_) | Kind::Binary(_) | Kind::Braces(_) | Kind::Switch | Kind::Set => {
                self.reading.apply(engine, kind, operands, is_constant)?
            }
            &Kind::Dots { has_next } => {
                let (terms, next) = operands.split_at(operands.len() - usize::from(has_next));
                transfinite::continued(engine, terms, next.first())?
            }
            Kind::Number(number) => number.clone().into(),
            Kind::Literal(text) if text.contains("on") => loopy::literal(engine, text)?,
            Kind::Literal(text) => Item::of_value(engine, engine.parse(text)?)?,
            Kind::Text(text) => Item::Text(Arc::clone(text)),
            Kind::Name(name) => self.look_up(name)?,
            Kind::Loopy(links) => {
                loopy::nest(engine, links, operands)?.with_origin(Origin::Simplified)
            }
            Kind::List => Item::List(List::new(self.items.split_off(first))?),
            Kind::Misere { outer } => misere::brackets(engine, operands, *outer)?,
            Kind::Index => items::index(engine, &operands[0], &operands[1])?,
            Kind::Slice => items::slice(engine, operands)?,
            Kind::Unpack(pattern) => {
                let named = pattern.names.iter().zip(items::unpack(pattern, &operands[0])?);
                named.for_each(|(name, item)| self.assign(name, item));
                return Ok(());
            }
            Kind::Call => {
                let (arguments, callee) = (self.items.split_off(first + 1), self.pop());
                return self.call(callee, arguments, node);
            }
            // A ruleset that is named, and not called.
            Kind::Method(function, _) if operands.is_empty() && !function.arity().contains(&0) => {
                Item::Builtin(function)
            }
            Kind::Method(function, name) => {
                let operands = self.items.split_off(first);
                match self.unit_named(name).filter(|_| operands.len() == 1 && operands[0].is_game())
                {
                    Some(unit) => arithmetic::norton(engine, &operands[0], &unit)?,
                    None => return self.call(Item::Builtin(function), operands, node),
                }
            }
            Kind::Assign(name) => {
                self.assign(name, operands[0].clone());
                return Ok(());
            }
            Kind::Collect => {
                let item = self.pop();
                let list = self.collected.last_mut().expect("a comprehension is open");
                push(list, item)?;
                List::check_size(list.len()).map(|()| Item::Nothing)?
            }
            Kind::Comprehension => Item::List(List::new(self.collected.pop().unwrap_or_default())?),
            Kind::Endless => {
                let error = Error::new(
                    "an endless range can only be the one clause of a sequence of options",
                );
                return Err(error.advise("for example, `{0|1/2^n for n in 0..}`"));
            }
            _ => return Err(Error::new("`import` must be a statement of its own")),
        };
        self.items.truncate(first);
        self.items.push(result);
        Ok(())
    }

    fn local(&mut self, name: &Name) -> Option<&mut Item> {
        let start = self.frame().locals;
        self.locals[start..]
            .iter_mut()
            .rev()
            .find_map(|(local, item)| (local == name).then_some(item))
    }

    fn note_global(&mut self, name: &Name) {
        if self.in_function() {
            self.globals.note_read_by_function(name);
        }
    }

    fn look_up(&mut self, name: &Name) -> Result<Item> {
        if let Some(item) = self.local(name) {
            return Ok(item.clone());
        }
        self.note_global(name);
        if let Some(item) = self.globals.get(self.engine, name)? {
            return Ok(item);
        } else if &**name == "pass" {
            return Err(Error::new("`pass` can only be a whole option, as in `{0|pass}`"));
        }
        let locals = self.locals[self.frame().locals..].iter().map(|(name, _)| &**name);
        let advice = nearest(name, locals.chain(self.globals.names()));
        Err(Error::new(format!("unknown name {}", quoted(name)))
            .advise(advice.unwrap_or_else(|| "define it first, with `:=`".into())))
    }

    /// In `n.mean`, a user's game called `mean` shadows the function.
    fn unit_named(&mut self, name: &Name) -> Option<Item> {
        self.note_global(name);
        self.local(name)
            .cloned()
            .or_else(|| self.globals.user_item(name).cloned())
            .filter(Item::is_game)
    }

    /// A function's assignments are its own, which keeps its remembered results right.
    fn assign(&mut self, name: &Name, item: Item) {
        if let Some(local) = self.local(name) {
            *local = item;
        } else if self.in_function() {
            self.locals.push((name.clone(), item));
        } else {
            self.globals.set(name, item);
        }
    }

    fn call(&mut self, callee: Item, arguments: Vec<Item>, node: Id) -> Result<()> {
        match (callee, &arguments[..]) {
            (Item::Closure(closure), _) => self.enter(closure, arguments),
            (Item::Builtin(function), [list, key])
                if function.takes_keys() && key.is_function() =>
            {
                let list = list.items().map_err(|error| error.in_operand(0))?.clone();
                self.tasks.push(Task::Keys(Box::new(Keys {
                    node,
                    function,
                    list,
                    key: key.clone(),
                    done: 0,
                })));
                Ok(())
            }
            (Item::Builtin(function), _) => self.call_builtin(function, &arguments, None),
            (Item::Rules(rules), _) => {
                rules.0.call(self.engine, &arguments).map(|position| self.items.push(position))
            }
            (other, _) => Err(Error::new(format!(
                "only a function can be called, and this is {}",
                other.described()
            ))),
        }
    }

    fn call_builtin(
        &mut self,
        function: &'static Function,
        arguments: &[Item],
        keys: Option<&[Item]>,
    ) -> Result<()> {
        let source = Arc::clone(&self.frame().program.source);
        let file = source.file.as_deref();
        let counted = self.takes_length();
        let mut call = Call {
            engine: self.engine,
            renderer: self.renderer,
            globals: self.globals,
            host: self.host,
            file,
            arguments,
            keys,
            reading: self.reading,
        };
        let result =
            if counted { function.call_for_length(&mut call) } else { function.call(&mut call) }?;
        self.items.push(match counted || self.takes_family() {
            true => result,
            false => listed(self.engine, result)?,
        });
        Ok(())
    }

    /// Returns whether the next result goes straight to a function that wants only its length.
    fn takes_length(&self) -> bool {
        let Some(&Task::Node { node, step, .. }) = self.tasks.last() else { return false };
        match (&self.frame().program.nodes[node].kind, step, self.items.last()) {
            (Kind::Call, 2, Some(Item::Builtin(function))) | (Kind::Method(function, _), 1, _) => {
                function.takes_length
            }
            _ => false,
        }
    }

    /// Returns whether the next result is that of the whole statement, or the head of a `for`.
    fn takes_family(&self) -> bool {
        self.tasks.last().is_none_or(|task| {
            matches!(*task, Task::Node { node, step: 1, .. }
                if matches!(self.frame().program.nodes[node].kind, Kind::For { .. }))
        })
    }

    fn next_key(&mut self, mut keys: Box<Keys>) -> Result<()> {
        let Some(item) = keys.list.get(keys.done).cloned() else {
            let results = self.items.split_off(self.items.len() - keys.done);
            return self.call_builtin(
                keys.function,
                &[Item::List(keys.list), keys.key],
                Some(&results),
            );
        };
        keys.done += 1;
        let (key, node) = (keys.key.clone(), keys.node);
        self.tasks.push(Task::Keys(keys));
        self.call(key, vec![item], node)
    }

    /// The stacks, and the table of results, double when they are full.
    fn afford_call(&self) -> Result<()> {
        if self.frames.len().is_multiple_of(CALLS_PER_POLL) {
            let calls = size_of_val(&self.frames[..]) + size_of_val(&self.locals[..]);
            onag::memory::afford(
                calls + size_of_val(&self.tasks[..]) + size_of_val(&self.items[..]),
            )?;
        }
        self.globals.afford(self.frames.len())
    }

    fn enter(&mut self, closure: Closure, arguments: Vec<Item>) -> Result<()> {
        let definition = Arc::clone(&closure.0);
        let lambda = &definition.program.nodes[definition.node];
        let (name, parameters) = lambda.signature();
        if parameters.len() != arguments.len() {
            let signature =
                format!("{}({})", name.map_or("function", |name| name), parameters.join(", "));
            return Err(crate::functions::wrong_count(
                &signature,
                parameters.len()..=parameters.len(),
                arguments.len(),
            ));
        } else if self.frames.len() > MAX_CALLS {
            let error = Error::new(format!("this recursion is more than {MAX_CALLS} calls deep"));
            return Err(error.advise("check that every call reaches a case that does not recurse"));
        }
        self.afford_call()?;
        // Only a named function remembers its results.
        let origins = if name.is_some() { Origin::unusual(&arguments) } else { Vec::new() };
        let call = (closure, arguments, origins);
        if name.is_some()
            && let Some(result) = self.globals.recall(&call)
        {
            self.items.push(result);
            return Ok(());
        }
        let locals = self.locals.len();
        // Keeping shadowed names would make nested functions cost the square of their depth.
        let captured = definition.names.iter().cloned().zip(definition.captured.iter().cloned());
        self.locals.extend(captured.filter(|(name, _)| !parameters.contains(name)));
        self.locals
            .extend(definition.own_name.clone().map(|name| (name, Item::Closure(call.0.clone()))));
        self.locals.extend(parameters.iter().cloned().zip(call.1.iter().cloned()));
        self.frames.push(Activation {
            program: Arc::clone(&definition.program),
            locals,
            call: name.is_some().then_some((call, self.globals.file_uses)),
        });
        self.tasks.extend([Task::Return, Task::start(lambda.children[0], Reading::Value)]);
        Ok(())
    }

    fn finish_call(&mut self) {
        let frame = self.frames.pop().expect("a call is under way");
        self.locals.truncate(frame.locals);
        // A function with no result is called for what it prints, so it runs every time.
        if let Some(((call, before), result)) =
            frame.call.zip(self.items.last().filter(|result| **result != Item::Nothing))
        {
            self.globals.remember(call, result.clone(), before);
        }
    }
}
