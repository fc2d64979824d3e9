//! Lays the compiled parts out as the site in `dist/`.

use anyhow::{Context, Result, ensure};
use data_encoding::BASE64;
use sha2::{Digest, Sha256};

use crate::{
    files::{self, Tree},
    origin::Origin,
    parts::{CLUB, PARTS, of as part_of, wasm_files},
};

/// Files of `public/` that ship with their placeholders filled, and are not precached.
const TEMPLATES: [&str; 4] = ["_headers", "_redirects", "robots.txt", SERVICE_WORKER];
const SERVICE_WORKER: &str = "sw.js";
/// Whoever hosts may edit it in `dist/`, so no device keeps a copy.
const CONTACT: &str = "contact.txt";
/// Only chat apps fetch it, so players need not.
const PREVIEW: &str = "icons/preview.png";
/// Only a browser's offer to install shows these.
const SCREENSHOTS: &str = "screenshots/";
/// Pages show no other icon. A browser fetches one for the launcher or a notification when it needs it.
const FAVICON: &str = "icons/favicon.png";
pub const FRONT: &str = "index.html";
/// The page of an invite. Each game but the default one has its own, in a folder of its name.
pub const INVITE: &str = "join.html";
pub const STYLE: &str = "style.css";
/// For the screens after Play.
pub const LATER_STYLE: &str = "later.css";
/// What a table needs of that.
pub const INVITE_STYLE: &str = "invite.css";
pub const BOOT: &str = "boot.js";

pub struct Options {
    pub origin: Origin,
    /// Whether the service worker tries the server before its cache, so that a reload shows an edit.
    pub network_first: bool,
}

pub struct Parts {
    /// What goes in the hashed folder.
    pub assets: Tree,
    /// Prerendered HTML, with placeholders.
    pub pages: Tree,
    /// All of `public/`, sources included.
    pub public: Tree,
    /// The codes of the languages that only their readers download.
    pub extra_languages: Vec<String>,
    /// The names of the files in `data/` that only the players of their game download.
    pub extra_data: Vec<String>,
}

pub struct Site {
    pub files: Tree,
    /// The hashed folder's URL, such as `/assets/1a2b3c4d`.
    pub assets: String,
    /// The files that a visitor's browser stores: the service worker and all that it precaches.
    pub installed: Vec<String>,
}

impl Site {
    /// One hash covers every part, so it names the whole build as well as the assets' folder.
    pub fn assemble(mut parts: Parts, options: &Options) -> Result<Self> {
        ensure!(
            parts.pages.contains_key(FRONT),
            "the prerender wrote no index.html"
        );
        parts
            .public
            .retain(|name, _| TEMPLATES.contains(&name.as_str()) || ships_as_it_is(name));
        // Pages that come from the server may be renewed under an open tab, which keeps its assets.
        let pages = (!options.network_first).then_some(&parts.pages);
        let lists = (&parts.extra_languages, &parts.extra_data);
        let hash = files::digest(&(
            &parts.assets,
            &parts.public,
            pages,
            lists,
            options.origin.as_str(),
        )) >> 32;
        let folder = format!("assets/{hash:08x}");
        let assets = format!("/{folder}");

        let mut links = String::new();
        let preloads = PARTS.map(|part| {
            for file in wasm_files(part) {
                if parts.assets.contains_key(&file) {
                    links += &format!(
                        r#"<link rel="preload" href="{assets}/{file}" as="fetch" crossorigin fetchpriority="low">"#
                    );
                }
            }
            (format!("preload-{part}"), links.clone())
        });

        let (style, boot) = (
            text_of(&parts.assets, STYLE)?,
            text_of(&parts.assets, BOOT)?,
        );
        let invite_style = format!("{style}{}", text_of(&parts.assets, INVITE_STYLE)?);
        let style_hash = format!("{} {}", policy_hash(style), policy_hash(&invite_style));
        let boot_hash = policy_hash(boot);
        // Newcomers arrive at these two, so they hold the files that a paint would wait a round trip
        // for. The other pages link to them, so that they are fetched once.
        let inlined = |style: &str| {
            format!(
                r#"<style>{style}</style><link rel="stylesheet" data-later="{assets}/{LATER_STYLE}"><script>{boot}</script>"#
            )
        };
        let (front, invite) = (inlined(style), inlined(&invite_style));
        let linked = format!(
            r#"<link rel="stylesheet" href="{assets}/{STYLE}"><link rel="stylesheet" href="{assets}/{LATER_STYLE}"><script src="{assets}/{BOOT}"></script>"#
        );

        let mut files: Tree = parts
            .assets
            .into_iter()
            .map(|(name, content)| (format!("{folder}/{name}"), content))
            .collect();
        files.extend(parts.public.extract_if(.., |name, _| ships_as_it_is(name)));
        let is_extra = |name: &str| {
            let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
            let is_in = |code| stem.ends_with(&format!("-{code}"));
            let is_data = |file| name.ends_with(&format!("/data/{file}"));
            parts.extra_languages.iter().any(is_in)
                || parts.extra_data.iter().any(is_data)
                || part_of(name) == Some(CLUB)
                || (name.starts_with("icons/") && name != FAVICON)
        };
        let is_inlined = |name: &str| {
            matches!(
                name.rsplit_once('/'),
                Some((_, STYLE | INVITE_STYLE | BOOT))
            )
        };
        let (on_demand, mut installed): (Vec<_>, Vec<_>) = (files
            .keys()
            .filter(|name| is_ever_stored(name) && !is_inlined(name))
            .cloned())
        .partition(|name| is_extra(name));
        let on_demand: Vec<_> = on_demand.iter().map(|name| format!("/{name}")).collect();
        let paths = installed.iter().map(String::as_str).chain([""]);
        let precached: Vec<_> = paths.map(|path| format!("/{path}")).collect();
        // A stored app starts too quickly to need a first paint, so the front page serves for every route.
        installed.push(FRONT.into());
        installed.push(SERVICE_WORKER.into());

        let values = [
            ("assets", assets.as_str()),
            ("origin", options.origin.as_str()),
            ("socket-origin", &options.origin.for_sockets()),
            ("style-hash", &style_hash),
            ("boot-hash", &boot_hash),
            ("invites", &invite_rewrites(&parts.pages)),
            ("precached", &precached.join(" ")),
            ("on-demand", &on_demand.join(" ")),
            ("network-first", &options.network_first.to_string()),
        ];
        for name in TEMPLATES {
            files.insert(name.into(), fill(&parts.public, name, &values)?);
        }
        for name in parts.pages.keys() {
            let head = match name.as_str() {
                FRONT => &front,
                _ if name.ends_with(INVITE) => &invite,
                _ => &linked,
            };
            let mut values = [values.as_slice(), &[("style-and-boot", head)]].concat();
            values.extend(preloads.iter().map(|(key, links)| (&**key, &**links)));
            let mut page = fill(&parts.pages, name, &values)?;
            if options.origin.as_str().is_empty() {
                page = without_alternates(&page)?;
            }
            // For `/learn`, Cloudflare serves `learn.html`, and a plain server `learn/index.html`.
            let route = route(name);
            if !route.is_empty() {
                files.insert(format!("{route}.html"), page.clone());
                files.insert(format!("{route}/index.html"), page.clone());
            }
            files.insert(name.clone(), page);
        }
        Ok(Self {
            files,
            assets,
            installed,
        })
    }
}

/// Search engines take a link to a translation only as a full address.
fn without_alternates(page: &[u8]) -> Result<Vec<u8>> {
    let lines = str::from_utf8(page)?.split_inclusive('\n');
    let kept = lines.filter(|line| !line.trim_start().starts_with(r#"<link rel="alternate""#));
    Ok(kept.collect::<String>().into_bytes())
}

/// What lets this very text be inlined under a Content-Security-Policy.
fn policy_hash(text: &str) -> String {
    format!("'sha256-{}'", BASE64.encode(&Sha256::digest(text)))
}

fn ships_as_it_is(name: &str) -> bool {
    name.starts_with("icons/") || name.ends_with(".webmanifest") || !is_ever_stored(name)
}

fn is_ever_stored(name: &str) -> bool {
    ![CONTACT, PREVIEW].contains(&name) && !name.starts_with(SCREENSHOTS)
}

/// The lines of `_redirects` that answer every invite with its game's page.
fn invite_rewrites(pages: &Tree) -> String {
    let folders = pages.keys().filter_map(|page| page.strip_suffix(INVITE));
    let lines: Vec<_> = folders
        .map(|folder| format!("/{folder}join/* /{folder}join 200"))
        .collect();
    lines.join("\n")
}

/// A page's path with no slash at either end: `hi/learn` for `hi/learn.html`, `hi` for `hi/index.html`.
fn route(page: &str) -> &str {
    let path = page.trim_end_matches(".html");
    if path == "index" {
        ""
    } else {
        path.trim_end_matches("/index")
    }
}

fn text_of<'a>(tree: &'a Tree, name: &str) -> Result<&'a str> {
    let content = tree
        .get(name)
        .with_context(|| format!("{name} is missing"))?;
    str::from_utf8(content).with_context(|| format!("{name} is not UTF-8"))
}

/// Values are not searched for placeholders, as code may hold double braces.
fn fill(templates: &Tree, name: &str, values: &[(&str, &str)]) -> Result<Vec<u8>> {
    let mut rest = text_of(templates, name)?;
    let mut text = String::new();
    while let Some((before, opened)) = rest.split_once("{{")
        && let Some((key, after)) = opened.split_once("}}")
    {
        let (_, value) = values
            .iter()
            .find(|(known, _)| *known == key)
            .with_context(|| format!("{name} has the unknown placeholder `{key}`"))?;
        text.extend([before, value]);
        rest = after;
    }
    Ok((text + rest).into_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tree(files: &[(&str, &str)]) -> Tree {
        files
            .iter()
            .map(|&(name, text)| (name.into(), text.into()))
            .collect()
    }

    fn parts() -> Parts {
        Parts {
            assets: tree(&[
                ("app.js", "app"),
                (STYLE, "p{}"),
                (LATER_STYLE, "a{}b{}"),
                (INVITE_STYLE, "a{}"),
                (BOOT, "{{let a}}"),
            ]),
            pages: tree(&[
                ("index.html", "{{origin}}{{assets}}"),
                ("hi/index.html", "खेलें"),
                ("hi/learn.html", "सीखें"),
            ]),
            public: tree(&[
                ("_headers", "{{socket-origin}}"),
                ("_redirects", ""),
                ("robots.txt", ""),
                ("sw.js", "{{precached}}"),
                ("start.js", "source"),
                (FAVICON, "icon"),
                ("screenshots/wide.png", "picture"),
                (PREVIEW, "picture"),
            ]),
            extra_languages: Vec::new(),
            extra_data: Vec::new(),
        }
    }

    fn assemble(parts: Parts) -> Result<Site> {
        let origin = "https://mancala.example".parse()?;
        Site::assemble(
            parts,
            &Options {
                origin,
                network_first: false,
            },
        )
    }

    #[test]
    fn lays_out_pages_for_any_host_and_precaches_the_front_one() {
        let Site { files, assets, .. } = assemble(parts()).unwrap();
        let text = |name: &str| str::from_utf8(&files[name]).unwrap();
        assert_eq!(
            text("index.html"),
            format!("https://mancala.example{assets}")
        );
        assert_eq!(
            [text("hi/learn.html"), text("hi/learn/index.html")],
            ["सीखें"; 2]
        );
        assert_eq!([text("hi.html"), text("hi/index.html")], ["खेलें"; 2]);
        assert_eq!(text("_headers"), "wss://mancala.example");
        assert_eq!(
            text("sw.js"),
            format!("{assets}/app.js {assets}/later.css /icons/favicon.png /")
        );
        assert!(files.contains_key(PREVIEW) && !files.contains_key("start.js"));
    }

    #[test]
    fn an_extra_language_or_game_is_shipped_and_adds_nothing_to_the_install() {
        let mut more = parts();
        more.extra_languages.push("ta".into());
        more.extra_data.push("oware.bin".into());
        more.assets.extend(tree(&[("data/oware.bin", "")]));
        more.assets.extend(tree(&[("strings-ta.json", "[]")]));
        more.pages.extend(tree(&[("ta/learn.html", "கற்க")]));
        more.public.extend(tree(&[
            ("manifest-ta.webmanifest", "{}"),
            ("sw.js", "{{on-demand}}"),
        ]));
        let Site {
            files,
            assets,
            installed,
            ..
        } = assemble(more).unwrap();
        assert_eq!(installed.len(), assemble(parts()).unwrap().installed.len());
        assert!(files.contains_key("ta/learn.html"));
        assert_eq!(
            str::from_utf8(&files["sw.js"]).unwrap(),
            format!("{assets}/data/oware.bin {assets}/strings-ta.json /manifest-ta.webmanifest")
        );
    }

    #[test]
    fn a_page_preloads_the_parts_up_to_its_own_and_the_club_is_not_installed() {
        let mut parts = parts();
        let wasm = PARTS.into_iter().flat_map(wasm_files);
        parts.assets.extend(wasm.map(|name| (name, Vec::new())));
        parts.assets.extend(tree(&[("club-strings-en.json", "[]")]));
        parts.pages.extend(tree(&[
            ("join.html", "{{preload-table}}"),
            ("club.html", "{{preload-club}}"),
        ]));
        let Site {
            files, installed, ..
        } = assemble(parts).unwrap();
        let preloads = |page: &str| {
            str::from_utf8(&files[page])
                .unwrap()
                .matches(".wasm")
                .count()
        };
        assert_eq!([preloads("join.html"), preloads("club.html")], [2, 5]);
        let stored: Vec<_> = installed.iter().filter_map(|file| part_of(file)).collect();
        assert_eq!(stored, ["later", "later", "table", "table"]);
    }

    #[test]
    fn the_hash_follows_every_shipped_file_and_no_other() {
        let first = assemble(parts()).unwrap().assets;
        let changes_hash = |edit: fn(&mut Parts) -> Option<&mut Vec<u8>>| {
            let mut parts = parts();
            edit(&mut parts).unwrap().push(b' ');
            assemble(parts).unwrap().assets != first
        };
        assert!(changes_hash(|parts| parts.assets.get_mut("app.js")));
        assert!(changes_hash(|parts| parts.pages.get_mut("hi/learn.html")));
        assert!(changes_hash(|parts| parts.public.get_mut("_headers")));
        assert!(!changes_hash(|parts| parts.public.get_mut("start.js")));
    }

    #[test]
    fn translations_are_linked_only_by_their_full_address() {
        let with_link = || {
            let page = "<head>\n  <link rel=\"alternate\" href=\"{{origin}}/hi\">\n</head>";
            let mut parts = parts();
            parts.pages.insert("learn.html".into(), page.into());
            parts
        };
        let learn = |site: Site| String::from_utf8(site.files["learn.html"].clone()).unwrap();
        assert!(learn(assemble(with_link()).unwrap()).contains("https://mancala.example/hi"));
        let nowhere = Options {
            origin: Origin::default(),
            network_first: false,
        };
        assert_eq!(
            learn(Site::assemble(with_link(), &nowhere).unwrap()),
            "<head>\n</head>"
        );
    }

    #[test]
    fn an_invite_holds_the_style_and_boot_script_that_other_pages_link_to() {
        let mut parts = parts();
        parts
            .public
            .insert("_redirects".into(), "{{invites}}".into());
        for page in ["join.html", "oware/join.html", "games.html"] {
            parts.pages.insert(page.into(), "{{style-and-boot}}".into());
        }
        let Site { files, assets, .. } = assemble(parts).unwrap();
        let text = |name: &str| str::from_utf8(&files[name]).unwrap();
        assert_eq!(
            text("join.html"),
            format!(
                r#"<style>p{{}}a{{}}</style><link rel="stylesheet" data-later="{assets}/later.css"><script>{{{{let a}}}}</script>"#
            )
        );
        assert_eq!(
            text("_redirects"),
            "/join/* /join 200\n/oware/join/* /oware/join 200"
        );
        for file in [STYLE, LATER_STYLE, BOOT] {
            assert!(text("games.html").contains(&format!("\"{assets}/{file}\"")));
        }
    }

    #[test]
    fn refuses_a_misspelt_placeholder() {
        let mut parts = parts();
        parts.pages.insert("games.html".into(), "{{asets}}".into());
        let error = assemble(parts).err().unwrap().to_string();
        assert_eq!(error, "games.html has the unknown placeholder `asets`");
    }
}
