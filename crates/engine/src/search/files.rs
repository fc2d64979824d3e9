//! The data files that jobs use. They are fetched when a job first asks for them.

use std::{
    any::Any,
    cell::{Cell, RefCell},
    rc::Rc,
};

use super::slices::pause;

/// A file of `crates/engine/data`, and how to read it.
pub struct DataFile<T> {
    pub name: &'static str,
    /// `None` for anything but the file, such as a captive portal's page.
    pub read: fn(&[u8]) -> Option<T>,
}

/// Gives the files that need no fetching, by name.
pub type Shelf = fn(&str) -> Option<&'static [u8]>;

type Reader = Box<dyn Fn(&[u8]) -> Option<Rc<dyn Any>>>;

pub struct Files {
    shelf: Shelf,
    held: RefCell<Vec<(&'static str, Rc<dyn Any>)>>,
    /// Those that have been asked for, and have not come yet.
    asked: RefCell<Vec<(&'static str, Reader)>>,
    /// Those of them that nobody is fetching yet.
    wanted: RefCell<Vec<&'static str>>,
    /// The one that the running job cannot go on without.
    pub(crate) awaited: Cell<Option<&'static str>>,
}

impl Files {
    pub fn new(shelf: Shelf) -> Files {
        Files {
            shelf,
            held: RefCell::default(),
            asked: RefCell::default(),
            wanted: RefCell::default(),
            awaited: Cell::default(),
        }
    }

    /// The file, if it is here.
    pub fn get<T: Any>(&self, file: &DataFile<T>) -> Option<Rc<T>> {
        let held = self.held.borrow();
        let (_, content) = held.iter().find(|(name, _)| *name == file.name)?;
        Rc::clone(content).downcast().ok()
    }

    /// The file, if it is here or needs no fetching.
    pub fn at_hand<T: Any>(&self, file: &DataFile<T>) -> Option<Rc<T>> {
        if (self.shelf)(file.name).is_some() {
            self.ask(file);
        }
        self.get(file)
    }

    /// Sends for the file, unless it is here or on its way.
    pub fn ask<T: Any>(&self, file: &DataFile<T>) {
        let &DataFile { name, read } = file;
        if self.get(file).is_some() || self.asked.borrow().iter().any(|(own, _)| *own == name) {
            return;
        }
        let reader: Reader = Box::new(move |bytes| Some(Rc::new(read(bytes)?)));
        self.asked.borrow_mut().push((name, reader));
        match (self.shelf)(name) {
            Some(bytes) => _ = self.supply(name, bytes),
            None => self.wanted.borrow_mut().push(name),
        }
    }

    /// The file, however long it takes to come.
    pub async fn wait<T: Any>(&self, file: &DataFile<T>) -> Rc<T> {
        loop {
            self.ask(file);
            if let Some(content) = self.get(file) {
                return content;
            }
            self.awaited.set(Some(file.name));
            pause().await;
        }
    }

    pub(crate) fn take_wanted(&self) -> Option<&'static str> {
        self.wanted.borrow_mut().pop()
    }

    /// Takes in a file that was asked for, and tells whether it could be read. If not, the next job
    /// that could use it asks again.
    pub(crate) fn supply(&self, name: &str, bytes: &[u8]) -> bool {
        let asked = self
            .asked
            .borrow_mut()
            .extract_if(.., |(own, _)| *own == name)
            .next();
        let Some(file) = asked
            .and_then(|(name, read)| Some((name, read(bytes)?)))
            .filter(|_| !bytes.is_empty())
        else {
            return false;
        };
        self.held.borrow_mut().push(file);
        self.awaited
            .update(|awaited| awaited.filter(|&own| own != name));
        true
    }
}
