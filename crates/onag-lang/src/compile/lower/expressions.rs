//! Operators, lists and conditions.

use super::{Lowering, Result};
use crate::compile::code::{Place, Register};
use crate::compile::word::{self, FALSE, TRUE};
use crate::compile::{Compiled, Operation, integers, lists};
use crate::functions::Gives;
use crate::item::Item;
use crate::syntax::{Binary, Id, Kind, Program, Relation, Unary};

/// Returns whether a node surely gives a list, if it gives anything.
fn is_list(program: &Program, node: Id) -> bool {
    let mut node = &program.nodes[program.bare(node)];
    // A long sum leans to the left.
    while let Kind::Binary(Binary::Add) = node.kind {
        if matches!(program.nodes[node.children[1]].kind, Kind::List | Kind::Comprehension) {
            return true;
        }
        node = &program.nodes[node.children[0]];
    }
    matches!(node.kind, Kind::List | Kind::Comprehension)
}

impl Lowering<'_> {
    /// Lowers a node, and returns the register of its result, which is not to be changed.
    pub(super) fn value(&mut self, node: Id) -> Result<Register> {
        self.at(node, Self::expression)
    }

    pub(super) fn values(&mut self, nodes: &[Id]) -> Result<Vec<Register>> {
        nodes.iter().map(|&node| self.value(node)).collect()
    }

    fn expression(&mut self, place: &Place) -> Result<Register> {
        let (node, children) = (place.node(), &*place.node().children);
        match &node.kind {
            Kind::Number(number) => Ok(self.item(&number.clone().into())),
            Kind::Text(text) => Ok(self.item(&Item::Text(text.clone()))),
            Kind::Name(name) if let Some(binding) = self.look_up(name) => {
                let binding = self.snapshot(name, binding);
                self.register(&binding)
            }
            Kind::Name(name) if crate::eval::builtin_names().all(|known| *known != **name) => {
                Ok(self.stop())
            }
            _ if self.works_on_games(&place.0, place.1, 0) => self.escape(place),
            Kind::Unary(Unary::Negate) => {
                let (zero, operand) = (self.count(0), self.value(children[0])?);
                let number = self.known_integer(operand).and_then(|n| word::of_integer(-n));
                Ok(match number {
                    Some(number) => self.constant(number),
                    None => self.operate(Operation::Subtract, zero, operand),
                })
            }
            Kind::Unary(Unary::Not) | Kind::Until(_) | Kind::Binary(Binary::In(false)) => {
                self.declare(place);
                let [no, yes] = [FALSE, TRUE].map(|truth| self.constant(truth));
                let result = self.copy(no);
                let fails = self.branch(place.1, false)?;
                self.set(result, yes);
                self.land(fails);
                Ok(result)
            }
            Kind::Binary(Binary::Add) if is_list(&place.0, place.1) => {
                self.list(|all| all.extend(place.1))
            }
            &Kind::Binary(operator) => self.binary(place, operator),
            Kind::List => self.values(children).and_then(|items| self.list_of(&items)),
            Kind::Comprehension => self.list(|all| all.extend(place.1)),
            Kind::Index => {
                let operands = self.values(children)?;
                Ok(self.operate(Operation::Index, operands[0], operands[1]))
            }
            Kind::Slice => self.values(children).and_then(|it| self.primitive(lists::slice, &it)),
            Kind::Call | Kind::Method(..) => self.call_node(place),
            Kind::Block if children.len() == 1 => self.value(children[0]),
            Kind::Assign(name) => {
                let value = self.value(children[0])?;
                self.assign(name, value).map(|()| value)
            }
            Kind::Unpack(pattern) if children.len() == 1 => {
                let whole = self.value(children[0])?;
                let mut named = pattern.names.iter().zip(self.unpack(pattern, whole)?);
                named.try_for_each(|(name, item)| self.assign(name, item)).map(|()| whole)
            }
            Kind::If | Kind::Block | Kind::Unpack(_) | Kind::For { .. } | Kind::While => {
                let result = self.fresh();
                self.statement(place.1, Some(result), false).map(|()| result)
            }
            _ => self.escape(place),
        }
    }

    fn known_integer(&self, register: Register) -> Option<i64> {
        word::integer(self.routine.registers[usize::from(register)])
    }

    /// Returns whether an operator has an operand that is seldom an integer, such as braces, so that
    /// the evaluator had better apply it too.
    fn works_on_games(&mut self, program: &Program, node: Id, depth: usize) -> bool {
        let node = program.bare(node);
        let whole = &program.nodes[node];
        match &whole.kind {
            Kind::Binary(Binary::Norton | Binary::Ordinal | Binary::Attach) => true,
            Kind::Binary(Binary::AddSwitch | Binary::Sides) => true,
            Kind::Binary(Binary::Compare(_) | Binary::In(_)) if depth > 0 => false,
            Kind::Binary(_) | Kind::Unary(Unary::Negate) => {
                depth < 8
                    && whole.children.iter().any(|&it| self.works_on_games(program, it, depth + 1))
            }
            _ if depth == 0 => false,
            Kind::Number(number) => !number.is_integer(),
            Kind::Literal(_) | Kind::Braces(_) | Kind::Switch | Kind::Set => true,
            Kind::Unary(sign) => *sign != Unary::Not,
            _ => self.builtin(program, node).is_some_and(|function| {
                use Gives::*;
                matches!(function.compiled, Compiled::Evaluated)
                    && !matches!(function.gives, Truth | Integer | Outcome | Text | List(_) | Any)
            }),
        }
    }

    /// Adds the items of a list to the one that is being made.
    fn extend(&mut self, node: Id) -> Result<()> {
        self.at(node, |all, place| match (&place.node().kind, &*place.node().children) {
            (Kind::List, items) => {
                items.iter().try_for_each(|&it| all.value(it).map(|it| all.add(it)))
            }
            (Kind::Comprehension, &[clauses]) => all.statement(clauses, None, false),
            (Kind::Binary(Binary::Add), terms) if is_list(&place.0, node) => {
                terms.iter().try_for_each(|&term| all.extend(term))
            }
            _ => {
                let list = all.value(node)?;
                all.allocations += 1;
                all.operate(Operation::Extend, list, list);
                Ok(())
            }
        })
    }

    fn binary(&mut self, place: &Place, operator: Binary) -> Result<Register> {
        let operation = match operator {
            Binary::Compare(relation) => {
                return match self.comparison(place, relation, true)? {
                    Some(([operation, _], a, b)) => Ok(self.operate(operation, a, b)),
                    None => self.escape(place),
                };
            }
            Binary::Add => Ok(Operation::Add),
            Binary::Subtract => Ok(Operation::Subtract),
            Binary::Multiply => Ok(Operation::Multiply),
            Binary::Remainder => Ok(Operation::Remainder),
            Binary::Divide => Err(integers::divide as crate::compile::code::Primitive),
            Binary::Power => Err(integers::power as _),
            Binary::Range => Err(integers::range as _),
            Binary::In(_) => Err(lists::is_in as _),
            _ => return self.escape(place),
        };
        if place.node().is_constant && operator != Binary::Multiply {
            self.shared.lost_form.get_or_insert_with(|| place.clone());
        }
        let operands = self.values(&place.node().children)?;
        match operation {
            Ok(operation) => Ok(self.operate(operation, operands[0], operands[1])),
            Err(primitive) => self.primitive(primitive, &operands),
        }
    }

    /// Returns a node as a numerator, and the positive numeral that it is divided by, if any.
    fn fraction(&mut self, program: &Program, node: Id) -> Result<(Register, Option<Register>)> {
        let whole = &program.nodes[program.bare(node)];
        match (&whole.kind, &*whole.children) {
            (Kind::Binary(Binary::Divide), &[above, below]) if matches!(&program.nodes[below].kind, Kind::Number(n) if n.to_i64() > Some(0)) => {
                Ok((self.value(above)?, Some(self.value(below)?)))
            }
            _ => Ok((self.value(node)?, None)),
        }
    }

    /// Returns the operation and the jump that hold if a comparison has this truth, with their
    /// operands. Whatever compiled code can compare is in a total order.
    fn comparison(
        &mut self,
        place: &Place,
        relation: Relation,
        truth: bool,
    ) -> Result<Option<([Operation; 2], Register, Register)>> {
        use Operation::*;
        let (operations, is_swapped) = match (relation, truth) {
            (Relation::Equal, true) | (Relation::Unequal, false) => ([Equal, JumpEqual], false),
            (Relation::Equal | Relation::Unequal, _) => ([Unequal, JumpUnequal], false),
            (Relation::Less, true) | (Relation::AtLeast, false) => ([Less, JumpLess], false),
            (Relation::Greater, true) | (Relation::AtMost, false) => ([Less, JumpLess], true),
            (Relation::AtMost, _) | (Relation::Greater, _) => ([AtMost, JumpAtMost], false),
            (Relation::AtLeast, _) | (Relation::Less, _) => ([AtMost, JumpAtMost], true),
            _ => return Ok(None),
        };
        let [left, right] = [0, 1].map(|side| place.node().children[side]);
        let ((a, p), (b, q)) = (self.fraction(&place.0, left)?, self.fraction(&place.0, right)?);
        // `k <= n / 2` is compared with no fraction made.
        let [a, b] = [(a, q, p), (b, p, q)].map(|(value, factor, own)| {
            let factor = factor.or(own.map(|_| self.count(1)));
            factor.map_or(value, |factor| self.operate(Multiply, value, factor))
        });
        Ok(Some(if is_swapped { (operations, b, a) } else { (operations, a, b) }))
    }

    /// Lowers a condition, and returns the jumps that are taken if it has this truth.
    pub(super) fn branch(&mut self, node: Id, truth: bool) -> Result<Vec<usize>> {
        self.at(node, |all, place| {
            let (value, truth) = match (&place.node().kind, &*place.node().children) {
                (Kind::Block, &[only]) => return all.branch(only, truth),
                (Kind::Unary(Unary::Not), &[only]) => return all.branch(only, !truth),
                (&Kind::Until(decisive), &[first, second]) => {
                    all.declare(place);
                    let (mut early, mut late) =
                        (all.branch(first, decisive)?, all.branch(second, truth)?);
                    if decisive == truth {
                        late.append(&mut early)
                    } else {
                        all.land(early)
                    }
                    return Ok(late);
                }
                (&Kind::Binary(Binary::In(wanted)), _)
                    if !all.works_on_games(&place.0, node, 0) =>
                {
                    (all.binary(place, Binary::In(true))?, truth == wanted)
                }
                (&Kind::Binary(Binary::Compare(relation)), _)
                    if !all.works_on_games(&place.0, node, 0)
                        && let Some(([_, jump], a, b)) =
                            all.comparison(place, relation, truth)? =>
                {
                    return Ok(vec![all.emit(jump, 0, a, b)]);
                }
                _ => (all.value(node)?, truth),
            };
            let truth = all.constant(word::of_truth(truth));
            Ok(vec![all.emit(Operation::JumpTruth, 0, value, truth)])
        })
    }
}
