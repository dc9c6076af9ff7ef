//! Running programs.

mod arithmetic;
mod caller;
mod compare;
mod globals;
mod literal;
mod loopy;
mod machine;
mod misere;
mod needs;
mod reading;
mod transfinite;

pub(crate) use arithmetic::{add, check_bits, divide, nimber, too_many_bits, unary};
pub(crate) use caller::Caller;
pub(crate) use compare::order;
pub(crate) use globals::{Globals, builtin_names, nearest};
pub(crate) use literal::{combine as combine_forms, to_forms};
pub(crate) use loopy::of_options as of_loopy_options;
pub(crate) use machine::{evaluate, resume};
pub(crate) use reading::Reading;
pub(crate) use transfinite::only_arithmetic;
