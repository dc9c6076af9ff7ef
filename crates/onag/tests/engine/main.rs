//! The engine's tests, through its public interface. They are one binary so as to link once.

mod games;
mod naive;
mod support;

mod large_numbers;
mod laws;
mod reference;
mod text;
