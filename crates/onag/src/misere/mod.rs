//! Misère play, in which the player who can't move wins.
//!
//! [`Engine::misere_outcome`](crate::Engine::misere_outcome) searches any position. An impartial
//! one also has a [`MisereValue`] and a [`Genus`], and a heap game may have a finite
//! [`MisereQuotient`].

mod canonical;
mod census;
mod genus;
mod heaps;
mod links;
mod parts;
mod quotient;
mod tameness;
mod text;
mod value;

pub use genus::Genus;
pub use quotient::MisereQuotient;
pub use tameness::Tameness;
pub use value::MisereValue;
pub(crate) use value::nim_heap;
