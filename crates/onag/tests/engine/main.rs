//! The engine's tests, through its public interface. They are one binary so as to link once.

mod games;
mod naive;
mod support;

mod depth;
mod domineering;
mod faults;
mod large_numbers;
mod laws;
mod play;
mod reference;
mod rulesets;
mod stress;
mod text;
