//! The shape of the code: no circle of imports, and each library in the one folder that may know it.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// A module or an item, from its crate's root.
type Name = Vec<String>;

#[derive(Default)]
struct Crate {
    files: BTreeSet<Name>,
    /// Each path that a module mentions, as it is written.
    mentions: Vec<(Name, Name)>,
    /// What each `pub use` stands for. It passes a name on, and so is no dependency.
    reexports: BTreeMap<Name, (Name, Name)>,
}

impl Crate {
    fn read(folder: &Path) -> Crate {
        let mut read = Crate::default();
        read.add_folder(folder, &[]);
        read
    }

    fn add_folder(&mut self, folder: &Path, parent: &[String]) {
        for path in fs::read_dir(folder).unwrap().map(|f| f.unwrap().path()) {
            let stem = path.file_stem().unwrap().to_str().unwrap();
            let module = match stem {
                "tests" | "bin" => continue,
                "mod" | "lib" | "main" => parent.to_vec(),
                _ => [parent, &[stem.into()]].concat(),
            };
            match path.is_dir() {
                true => self.add_folder(&path, &module),
                false => self.add_file(&module, &fs::read_to_string(&path).unwrap()),
            }
        }
    }

    fn add_file(&mut self, module: &[String], source: &str) {
        self.files.insert(module.to_vec());
        self.scan(module, source.parse().unwrap());
    }

    fn scan(&mut self, module: &[String], tokens: TokenStream) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let (mut rest, mut is_public) = (&tokens[..], false);
        while let [token, after @ ..] = rest {
            rest = match (token, after) {
                (TokenTree::Ident(word), [name, TokenTree::Group(body), after @ ..])
                    if word == "mod" =>
                {
                    if name.to_string() != "tests" {
                        self.scan(&[module, &[name.to_string()]].concat(), body.stream());
                    }
                    after
                }
                (TokenTree::Ident(word), [TokenTree::Ident(next), ..])
                    if word == "pub" && next == "use" =>
                {
                    is_public = true;
                    &after[1..]
                }
                (TokenTree::Ident(_), _) => {
                    let (paths, after) = paths(rest);
                    for path in paths.into_iter().filter(|path| path.len() > 1) {
                        if is_public {
                            let alias = [module, &path[path.len() - 1..]].concat();
                            self.reexports.insert(alias, (module.to_vec(), path));
                        } else {
                            self.mentions.push((module.to_vec(), path));
                        }
                    }
                    is_public = false;
                    after
                }
                (TokenTree::Group(group), _) => {
                    self.scan(module, group.stream());
                    after
                }
                _ => after,
            };
        }
    }

    /// The file that defines what `path` means in `module`, unless another crate does.
    fn file_of(&self, module: &[String], path: &[String]) -> Option<Name> {
        let mut name = module.to_vec();
        for (place, part) in path.iter().enumerate() {
            match part.as_str() {
                "crate" => name.clear(),
                "super" => drop(name.pop()),
                "self" => {}
                _ => name.push(part.clone()),
            }
            let is_relative = ["crate", "super", "self"].contains(&part.as_str());
            if place == 0 && !is_relative && !self.files.contains(&name) {
                return None;
            }
        }
        let file = self.enclosing_file(&name);
        match name.get(..=file.len()).and_then(|n| self.reexports.get(n)) {
            Some((module, path)) => self.file_of(module, path),
            None => Some(file),
        }
    }

    fn enclosing_file(&self, name: &[String]) -> Name {
        let mut prefixes = (0..=name.len()).rev().map(|length| name[..length].to_vec());
        prefixes.find(|prefix| self.files.contains(prefix)).unwrap()
    }

    /// The imports that lie on a circle among the children of a folder, its own file included.
    fn circles(&self) -> Vec<String> {
        let mut edges = BTreeSet::new();
        for (module, path) in &self.mentions {
            let from = self.enclosing_file(module);
            if let Some(to) = self.file_of(module, path).filter(|to| *to != from) {
                let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
                let child = |name: &Name| name[..name.len().min(shared + 1)].join("/");
                edges.insert((shared, child(&from), child(&to)));
            }
        }
        loop {
            let before = edges.clone();
            edges.retain(|(depth, from, to)| {
                before.iter().any(|next| (next.0, &next.1) == (*depth, to))
                    && (before.iter()).any(|last| (last.0, &last.2) == (*depth, from))
            });
            if edges == before {
                let describe = |(_, from, to)| format!("/{from} -> /{to}");
                return edges.into_iter().map(describe).collect();
            }
        }
    }
}

/// The paths of `a::b::{c, d::e}`, and the tokens after them.
fn paths(tokens: &[TokenTree]) -> (Vec<Name>, &[TokenTree]) {
    let is = |token: &TokenTree, mark| matches!(token, TokenTree::Punct(p) if p.as_char() == mark);
    match tokens {
        [TokenTree::Ident(first), one, two, rest @ ..] if is(one, ':') && is(two, ':') => {
            let (tails, after) = paths(rest);
            let join = |tail| [vec![first.to_string()], tail].concat();
            (tails.into_iter().map(join).collect(), after)
        }
        [TokenTree::Ident(last), rest @ ..] => (vec![vec![last.to_string()]], rest),
        [TokenTree::Group(group), rest @ ..] if group.delimiter() == Delimiter::Brace => {
            let inner: Vec<TokenTree> = group.stream().into_iter().collect();
            let items = inner.split(|token| is(token, ','));
            let items = items.filter(|item| !item.is_empty());
            (items.flat_map(|item| paths(item).0).collect(), rest)
        }
        _ => (vec![Vec::new()], tokens),
    }
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

#[test]
fn no_folder_has_a_circle_of_imports() {
    let libraries = fs::read_dir(root().join("crates")).unwrap();
    let others = ["app", "fuzz", "worker", "xtask"].map(|name| root().join(name));
    let mut found = Vec::new();
    for folder in libraries.map(|entry| entry.unwrap().path()).chain(others) {
        let name = folder.file_name().unwrap().display();
        let circles = Crate::read(&folder.join("src")).circles();
        found.extend(circles.iter().map(|edge| format!("{name}: {edge}")));
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn only_ui_knows_dioxus_and_only_browser_knows_the_dom() {
    let app = Crate::read(&root().join("app/src"));
    let mut found = BTreeSet::new();
    for (module, path) in app.mentions.iter().filter(|(module, _)| !module.is_empty()) {
        let folder = app
            .file_of(module, path)
            .and_then(|file| file.first().cloned());
        let used = folder.as_ref().unwrap_or(&path[0]);
        let starts = |names: &[&str]| names.iter().any(|name| used.starts_with(name));
        let allowed = match module[0].as_str() {
            "ui" => !starts(&["gloo", "js_sys", "wasm_bindgen", "web_sys"]),
            "browser" => !starts(&["dioxus"]),
            _ => !starts(&["browser", "dioxus", "gloo", "js_sys", "wasm_", "web_sys"]),
        };
        if !allowed {
            found.insert(format!("{} uses {used}", module.join("/")));
        }
    }
    assert_eq!(found, BTreeSet::new());
}

#[test]
fn a_circle_is_found_through_a_reexport_and_a_macro() {
    let mut sample = Crate::default();
    let name = |path: &str| -> Name { path.split_terminator('/').map(Into::into).collect() };
    for (module, source) in [
        ("", "mod a; mod b; mod c; pub use b::Two;"),
        ("a", "use crate::{Two, c::Three};"),
        ("b", "fn two() { rsx! { {super::a::one()} } }"),
        ("c", "mod tests { use crate::a::one; }"),
    ] {
        sample.add_file(&name(module), source);
    }
    assert_eq!(sample.circles(), ["/a -> /b", "/b -> /a"]);
}
