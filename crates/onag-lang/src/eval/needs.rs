//! The global names on which a function's results may depend.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::Globals;
use crate::item::{Closure, Item};
use crate::syntax::Name;

impl Globals {
    /// Returns the user's names that a function may read, itself or through others, with what they
    /// hold now. They count as read.
    pub(crate) fn needed_by(&mut self, function: &Closure) -> BTreeMap<Name, Item> {
        let (mut needed, mut seen) = (BTreeMap::new(), FxHashSet::default());
        let mut waiting = vec![Item::Closure(function.clone())];
        while let Some(item) = waiting.pop() {
            if let Item::Closure(closure) = &item {
                if !seen.insert(closure.clone()) {
                    continue;
                }
                let Closure(definition) = closure;
                definition.program.free_names(
                    definition.node,
                    definition.names.clone(),
                    |_, name| {
                        self.note_read_by_function(name);
                        if let Some(item) = self.user_item(name)
                            && needed.insert(name.clone(), item.clone()).is_none()
                        {
                            waiting.push(item.clone());
                        }
                    },
                );
            }
            let inner = item.contents().into_iter().flat_map(|list| list.iter());
            waiting.extend(inner.filter(|item| item.contents().is_some()).cloned());
        }
        needed
    }
}
