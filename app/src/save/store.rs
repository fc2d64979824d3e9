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
pub struct MemoryStore(Vec<(String, String)>);

impl Store for MemoryStore {
    fn get(&self, key: &str) -> Option<String> {
        let entry = self.0.iter().find(|(known, _)| known == key);
        entry.map(|(_, text)| text.clone())
    }

    fn set(&mut self, key: &str, text: &str) -> bool {
        self.remove(key);
        self.0.push((key.to_owned(), text.to_owned()));
        true
    }

    fn remove(&mut self, key: &str) {
        self.0.retain(|(known, _)| known != key);
    }

    fn keys(&self) -> Vec<String> {
        self.0.iter().map(|(key, _)| key.clone()).collect()
    }
}
