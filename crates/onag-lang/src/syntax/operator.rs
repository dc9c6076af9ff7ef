//! The spellings of operators, and how tightly each binds.

use super::{Binary, Relation};

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    /// Definitions, lambdas and branches, which reach as far to the right as they can.
    Body,
    Or,
    And,
    Not,
    Comparison,
    Range,
    Sides,
    Sum,
    Ordinal,
    Product,
    Sign,
    Power,
    /// The star of `*n`, and the number of `2Tiny(2)`.
    Literal,
}

/// Returns the operator that is spelt `symbol`.
pub(crate) fn operator(symbol: &str) -> Option<Binary> {
    OPERATORS.iter().find_map(|&(spelling, operator, _)| (spelling == symbol).then_some(operator))
}

/// Longer spellings come before those that they start with.
pub(super) const OPERATORS: [(&str, Binary, Level); 41] = {
    use Binary::*;
    use Relation::*;
    const fn compare(symbol: &str, relation: Relation) -> (&str, Binary, Level) {
        (symbol, Compare(relation), Level::Comparison)
    }
    [
        compare("==", Equal),
        compare("!=", Unequal),
        compare("≠", Unequal),
        compare("<=", AtMost),
        compare("≤", AtMost),
        compare("⩽", AtMost),
        compare("⩾", AtLeast),
        compare(">=", AtLeast),
        compare("≥", AtLeast),
        compare("<>", Confused),
        compare("‖", Confused),
        compare("∥", Confused),
        compare("<|", LessOrConfused),
        compare("⧏", LessOrConfused),
        compare("⊲", LessOrConfused),
        compare("◁", LessOrConfused),
        compare("⊳", GreaterOrConfused),
        compare("▷", GreaterOrConfused),
        compare("|>", GreaterOrConfused),
        compare("⧐", GreaterOrConfused),
        compare("<", Less),
        compare(">", Greater),
        ("..", Range, Level::Range),
        ("&", Sides, Level::Sides),
        ("+-", AddSwitch, Level::Sum),
        ("+−", AddSwitch, Level::Sum),
        ("+–", AddSwitch, Level::Sum),
        ("+", Add, Level::Sum),
        ("-", Subtract, Level::Sum),
        ("−", Subtract, Level::Sum),
        ("–", Subtract, Level::Sum),
        ("±", AddSwitch, Level::Sum),
        (":", Ordinal, Level::Ordinal),
        ("*", Multiply, Level::Product),
        ("×", Multiply, Level::Product),
        ("·", Multiply, Level::Product),
        ("⋅", Multiply, Level::Product),
        ("/", Divide, Level::Product),
        ("%", Remainder, Level::Product),
        (".", Norton, Level::Product),
        ("^", Power, Level::Power),
    ]
};
