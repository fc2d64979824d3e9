//! What the app costs, what it stores and where, its licence, and whom to ask.

use dioxus::prelude::*;

use crate::{
    browser::{self, network},
    contact,
    lang::Passage,
    ui::services::language::lang,
};

const LICENCE: &str = include_str!("../../../../LICENSE");

#[component]
pub fn About() -> Element {
    let mut file = use_signal(String::new);
    use_hook(|| {
        spawn(async move {
            if browser::is_live()
                && let Ok(text) = network::request("GET", contact::PATH, None).await
            {
                file.set(text);
            }
        })
    });
    let (lang, file) = (lang(), file.read());
    let part = |Passage { title, text }| rsx! { h3 { {title} } p { {text} } };
    let stored = [
        lang.about_device(),
        Passage {
            title: lang.about_tables(),
            text: lang.table_kept(),
        },
        lang.about_clubs(),
        lang.about_moving(),
        lang.about_network(),
    ];
    let contacts = contact::lines(&file);
    let paragraphs = LICENCE.split("\n\n");
    rsx! {
        div { class: "page",
            h1 { {lang.page_about_us()} }
            p { class: "lead", {lang.about_free()} }
            h2 { {lang.about_stored()} }
            {stored.into_iter().map(part)}
            h2 { {lang.about_licence().title} }
            p { {lang.about_licence().text} }
            details { class: "house-rules",
                summary { span { {lang.about_read_licence()} } small {} }
                for paragraph in paragraphs {
                    p { class: "fine", lang: "en", {paragraph} }
                }
            }
            if !contacts.is_empty() {
                h2 { {lang.about_contact()} }
            }
            for (line, link) in contacts {
                p { class: "contact", "translate": "no",
                    if let Some(href) = link {
                        a { href, rel: "noreferrer", {line} }
                    } else {
                        {line}
                    }
                }
            }
        }
    }
}
