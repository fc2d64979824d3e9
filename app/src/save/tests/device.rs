use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use super::samples::STORAGE_V1;
use crate::save::{Saves, Store};

/// Storage of a limited size, which several tabs can share.
#[derive(Clone, Default)]
pub struct Device {
    items: Rc<RefCell<BTreeMap<String, String>>>,
    quota: Option<usize>,
    /// Decides whether a write fails, whatever its size.
    pub fails: Option<Rc<dyn Fn() -> bool>>,
}

impl Store for Device {
    fn get(&self, key: &str) -> Option<String> {
        self.items.borrow().get(key).cloned()
    }

    fn set(&mut self, key: &str, text: &str) -> bool {
        let mut items = self.items.borrow_mut();
        let size = || {
            let others = items.iter().filter(|(other, _)| *other != key);
            let held: usize = others.map(|(key, text)| key.len() + text.len()).sum();
            held + key.len() + text.len()
        };
        let fits = self.quota.is_none_or(|quota| size() <= quota)
            && !self.fails.as_ref().is_some_and(|fails| fails());
        if fits {
            items.insert(key.into(), text.into());
        }
        fits
    }

    fn remove(&mut self, key: &str) {
        self.items.borrow_mut().remove(key);
    }

    fn keys(&self) -> Vec<String> {
        self.items.borrow().keys().cloned().collect()
    }
}

impl Device {
    pub fn with_quota(bytes: usize) -> Device {
        Device {
            quota: Some(bytes),
            ..Device::default()
        }
    }

    /// The same storage, with room for only so many more bytes.
    pub fn with_room(&self, bytes: usize) -> Device {
        let items = self.contents();
        let held: usize = items.iter().map(|(key, text)| key.len() + text.len()).sum();
        Device {
            quota: Some(held + bytes),
            ..self.clone()
        }
    }

    pub fn released() -> Device {
        Device::holding(STORAGE_V1)
    }

    pub fn holding(sample: &str) -> Device {
        let values: BTreeMap<String, serde_json::Value> = serde_json::from_str(sample).unwrap();
        let items = values
            .into_iter()
            .map(|(key, value)| (key, value.to_string()))
            .collect();
        Device {
            items: Rc::new(RefCell::new(items)),
            ..Device::default()
        }
    }

    pub fn tab(&self) -> Saves {
        Saves::new(Some(Box::new(self.clone())))
    }

    pub fn contents(&self) -> BTreeMap<String, String> {
        self.items.borrow().clone()
    }
}
