//! A browser's localStorage, which its tabs share and which can fill up.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use app::save::{Saves, Store};

#[derive(Clone, Default)]
pub struct Storage {
    values: Rc<RefCell<BTreeMap<String, String>>>,
    /// While it is, no value can grow.
    pub is_full: Rc<Cell<bool>>,
}

impl Storage {
    /// What a page that starts now has of it.
    pub fn open(&self) -> Saves {
        Saves::new(Some(Box::new(self.clone())))
    }

    pub fn holds(&self, text: &str) -> bool {
        (self.values.borrow().iter()).any(|(key, value)| key.contains(text) || value.contains(text))
    }
}

impl Store for Storage {
    fn get(&self, key: &str) -> Option<String> {
        self.values.borrow().get(key).cloned()
    }

    fn set(&mut self, key: &str, text: &str) -> bool {
        let fits = !self.is_full.get() || self.get(key).is_some_and(|old| text.len() <= old.len());
        if fits {
            self.values.borrow_mut().insert(key.into(), text.into());
        }
        fits
    }

    fn remove(&mut self, key: &str) {
        self.values.borrow_mut().remove(key);
    }

    fn keys(&self) -> Vec<String> {
        self.values.borrow().keys().cloned().collect()
    }
}
