//! Ordinals.

use onag::transfinite::Ordinal;

use super::{Call, Function, Gives};
use crate::Result;
use crate::item::Item;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "is_ordinal",
        parameters: &["G"],
        gives: Gives::Truth,
        help: "Whether the value is an ordinal. On ordinals, `+` and `*` are the natural sum and \
               product, which commute.",
        example: ("[is_ordinal(omega^2 + 1), is_ordinal(omega - 1)]", "[true, false]"),
        body: |call| Ok(call.as_surreal(0)?.and_then(|x| x.to_ordinal()).is_some().into()),
        ..Function::PLAIN
    },
    Function {
        name: "ordinal_add",
        parameters: &["a", "b"],
        gives: Gives::Number,
        help: "Cantor's sum: `a`, and then `b`.",
        example: ("[ordinal_add(1, omega), ordinal_add(omega, 1)]", "[omega, omega+1]"),
        body: |call| cantor(call, Ordinal::add),
        ..Function::PLAIN
    },
    Function {
        name: "ordinal_mul",
        parameters: &["a", "b"],
        gives: Gives::Number,
        help: "Cantor's product: `b` copies of `a` in a row.",
        example: ("[ordinal_mul(2, omega), ordinal_mul(omega + 1, 2)]", "[omega, omega*2+1]"),
        body: |call| cantor(call, Ordinal::mul),
        ..Function::PLAIN
    },
    Function {
        name: "ordinal_pow",
        parameters: &["a", "b"],
        gives: Gives::Number,
        help: "Cantor's power.",
        example: (
            "[ordinal_pow(2, omega + 3), ordinal_pow(omega + 1, 2)]",
            "[omega*8, omega^2+omega+1]",
        ),
        body: |call| cantor(call, Ordinal::pow),
        ..Function::PLAIN
    },
    Function {
        name: "finite_part",
        parameters: &["a"],
        gives: Gives::Integer,
        help: "The finite `k` for which an ordinal is a limit, or 0, plus `k`. In forcing games \
               it is called the ordinal's degree.",
        example: ("finite_part(omega*2 + 5)", "5"),
        body: |call| Ok(call.ordinal(0)?.degree().into()),
        ..Function::PLAIN
    },
];

fn cantor(
    call: &Call<'_>,
    operation: fn(&Ordinal, &Ordinal) -> onag::Result<Ordinal>,
) -> Result<Item> {
    Ok(operation(&call.ordinal(0)?, &call.ordinal(1)?)?.into())
}
