//! The engine's tests, through its public interface. They are one binary so as to link once.

mod games;
mod naive;
mod support;

mod domineering;
mod large_numbers;
mod laws;
mod play;
mod reference;
mod rulesets;
mod text;
