//! Rules as things that a name can hold, such as an octal code or a game graph.

use std::any::Any;
use std::fmt::Debug;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use onag::Engine;
use rustc_hash::FxBuildHasher;

use crate::hashed::{Hashed, Identity};
use crate::item::Item;
use crate::{Error, Result};

/// What many positions share. It holds no handles, so it means the same under every engine.
pub(crate) trait Rules: Any + Debug + Send + Sync {
    /// Returns the noun for such rules, which messages put after "a".
    fn kind(&self) -> &'static str;

    /// Returns the expression that makes them.
    fn text(&self) -> String;

    /// Returns the rules, if they are told apart by their own `==` and not by their text.
    fn identity(&self) -> Option<&dyn Identity> {
        None
    }

    fn same(&self, other: &dyn Rules) -> bool {
        match self.identity() {
            Some(own) => own.is_identical(other),
            None => self.kind() == other.kind() && self.text() == other.text(),
        }
    }

    /// Returns a hash on which rules that are the [`same`](Self::same) agree.
    fn fingerprint(&self) -> u64 {
        self.identity().map_or_else(|| FxBuildHasher.hash_one(self.text()), Identity::identity_hash)
    }

    /// Returns whether they are above all a function, so that a [`call`](Self::call) is their use.
    fn is_function(&self) -> bool {
        false
    }

    fn call(&self, _: &Engine, _: &[Item]) -> Result<Item> {
        Err(Error::new(format!("only a function can be called, and this is a {}", self.kind())))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct AnyRules(pub(crate) Arc<Hashed<dyn Rules>>);

impl PartialEq for AnyRules {
    fn eq(&self, other: &AnyRules) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.same(&**other.0)
    }
}

impl Eq for AnyRules {}

impl Hash for AnyRules {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0.hash_by(Rules::fingerprint));
    }
}

impl Item {
    pub(crate) fn of_rules(rules: impl Rules) -> Item {
        Item::Rules(AnyRules(Hashed::new(rules)))
    }

    pub(crate) fn is_function(&self) -> bool {
        match self {
            Item::Rules(rules) => rules.0.is_function(),
            _ => matches!(self, Item::Closure(_) | Item::Builtin(_)),
        }
    }

    pub(crate) fn is<R: Rules>(&self) -> bool {
        self.rules::<R>().is_some()
    }

    /// Returns the rules, if the item is rules of this type.
    pub(crate) fn rules<R: Rules>(&self) -> Option<&R> {
        let Item::Rules(AnyRules(rules)) = self else { return None };
        (&***rules as &dyn Any).downcast_ref()
    }
}
