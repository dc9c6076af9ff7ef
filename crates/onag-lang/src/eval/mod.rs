//! Running programs.

mod arithmetic;
mod compare;
mod globals;
mod machine;

pub(crate) use arithmetic::{add, check_bits, nimber};
pub(crate) use compare::order;
pub(crate) use globals::{Globals, builtin_names, nearest};
pub(crate) use machine::evaluate;
