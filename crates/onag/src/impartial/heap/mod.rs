//! Games played with heaps of counters, and their nim sequences.

mod cache;
mod checkpoint;
mod code;
mod options;
mod period;
mod position;
mod rules;
mod saltus;
mod sequence;
mod solve;
mod space;
mod values;

pub use period::Period;
pub use position::Heaps;
pub use rules::HeapRules;
pub use sequence::NimSequence;
pub use space::SparseSpace;
