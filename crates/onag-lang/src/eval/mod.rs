//! Running programs.

mod arithmetic;
mod caller;
mod compare;
mod globals;
mod items;
mod literal;
mod machine;
mod needs;
mod reading;

pub(crate) use arithmetic::{
    add, both, braces, check_bits, divide, no_product, options, too_many_bits, unary,
};
pub(crate) use caller::Caller;
pub(crate) use compare::{extreme_place, incomparable, order, sorted_places};
pub(crate) use globals::{Globals, builtin_names, nearest};
pub(crate) use literal::{combine as combine_forms, to_forms};
pub(crate) use machine::{evaluate, evaluate_inside, resume};
pub(crate) use reading::Reading;
