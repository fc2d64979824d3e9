use std::collections::HashMap;

/// Text by key, as localStorage holds it.
pub trait Store {
    fn get(&self, key: &str) -> Option<String>;
    /// Returns whether the text was stored. If not, the old text stays.
    fn set(&mut self, key: &str, text: &str) -> bool;
    fn remove(&mut self, key: &str);
    fn keys(&self) -> Vec<String>;
}

/// Stands in for storage that the browser blocks, until the page closes.
#[derive(Default)]
pub struct MemoryStore(HashMap<String, String>);

impl Store for MemoryStore {
    fn get(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set(&mut self, key: &str, text: &str) -> bool {
        self.0.insert(key.to_owned(), text.to_owned());
        true
    }

    fn remove(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn keys(&self) -> Vec<String> {
        self.0.keys().cloned().collect()
    }
}
