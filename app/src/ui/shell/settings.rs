//! The settings dialog.

use dioxus::prelude::*;

use super::later;
use crate::{
    browser::system,
    lang::Lang,
    part::Part,
    save::{Settings, Speed},
    ui::{
        services::{
            language::lang,
            navigation,
            state::{SETTINGS, change_settings},
        },
        widgets::{
            board::speed,
            controls::{choice, switch},
        },
    },
    words,
};

const SPEEDS: [Speed; 4] = [Speed::Slow, Speed::Normal, Speed::Fast, Speed::Instant];

pub fn choose_lang(lang: Option<Lang>) {
    change_settings(|settings| settings.lang = lang);
    navigation::forget_lang();
}

pub fn settings() -> Element {
    let lang = lang();
    let languages: Vec<_> = Lang::all().map(|lang| (lang.name(), true)).collect();
    let spoken = Lang::all().position(|other| other == lang).unwrap_or(0);
    let speeds = SPEEDS.map(|speed| (words::speed(lang, speed), true));
    let choose_speed =
        |index: usize| change_settings(|settings| settings.speed = Some(SPEEDS[index]));
    let flag = |label, detail, field: fn(&mut Settings) -> &mut bool| {
        let flip = move || change_settings(|settings| *field(settings) ^= true);
        switch(label, detail, *field(&mut SETTINGS()), flip)
    };
    rsx! {
        {choice(lang.settings_language(), &languages, spoken, |index| choose_lang(Lang::all().nth(index)))}
        {choice(lang.settings_speed(), &speeds, speed() as usize, choose_speed)}
        div {
            {flag(lang.settings_sound(), "", |settings| &mut settings.sound)}
            if system::can_vibrate() {
                {flag(lang.settings_vibration(), "", |settings| &mut settings.vibration)}
            }
            {flag(lang.settings_previews(), lang.settings_previews_detail(), |settings| &mut settings.previews)}
            {flag(lang.settings_reactions(), lang.settings_reactions_detail(), |settings| &mut settings.reactions)}
        }
        p { class: "fine keyboard-only", {lang.settings_keys()} }
        if let Some(later) = later::get() {
            {(later.data_controls)()}
        } else {
            later::Awaited { part: Part::Later }
        }
    }
}
