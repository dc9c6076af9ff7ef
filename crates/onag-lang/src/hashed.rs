//! Hashes that are worked out once.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

/// Something large with its hash, which every call of a user's function that is given it asks for.
#[derive(Debug)]
pub(crate) struct Hashed<T: ?Sized> {
    hash: OnceLock<u64>,
    inner: T,
}

impl<T> Hashed<T> {
    pub(crate) fn new(inner: T) -> Arc<Hashed<T>> {
        Arc::new(Hashed { hash: OnceLock::new(), inner })
    }
}

impl<T: ?Sized> Hashed<T> {
    pub(crate) fn hash_by(&self, hash: impl FnOnce(&T) -> u64) -> u64 {
        *self.hash.get_or_init(|| hash(&self.inner))
    }
}

impl<T: ?Sized> Deref for Hashed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.inner
    }
}
