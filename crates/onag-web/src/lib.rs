//! The explorer's engine: JSON requests in, and a stream of JSON events out.

// On other targets there is no page to link with, and only the page's types are made.
#![cfg(any(target_arch = "wasm32", clippy, test))]
#![cfg_attr(test, allow(dead_code))]

#[cfg(not(test))]
mod board;
#[cfg(not(test))]
mod cells;
#[cfg(not(test))]
mod exports;
#[cfg(not(test))]
mod moves;
#[cfg(not(test))]
mod page;
mod protocol;
#[cfg(not(test))]
mod request;
#[cfg(test)]
mod typescript;
