//! No kind of record is left out of anything.

use std::{fs, path::Path};

use protocol::Token;

use super::{
    device::Device,
    samples::{STORAGE_V3, membership, seat},
};
use crate::save::{keys::*, *};

/// A new kind fails here until the sample has a record of it.
fn holding_every_kind() -> Device {
    let device = Device::holding(STORAGE_V3);
    device.tab().save_seat(&seat(1));
    device.tab().save_membership(&membership());
    assert_eq!(kinds_in(&device), Kind::ALL);
    device
}

fn kinds_in(device: &Device) -> Vec<Kind> {
    let keys = device.keys();
    let is_held = |&kind: &Kind| keys.iter().any(|key| Kind::of(key) == Some(kind));
    Kind::ALL.iter().copied().filter(is_held).collect()
}

#[test]
fn every_kind_goes_as_far_as_the_list_says_and_no_further() {
    let mut saves = holding_every_kind().tab();
    let (imported, moved) = (Device::default(), Device::default());
    imported.tab().import(saves.export().as_bytes()).unwrap();
    assert_eq!(
        kinds_in(&imported),
        Vec::from_iter(Kind::reaching(Reach::Export))
    );
    let fresh = || Token::new([9; 16]);
    (moved
        .tab()
        .receive(saves.pack().as_bytes(), Share::All, fresh))
    .unwrap();
    assert_eq!(
        kinds_in(&moved),
        Vec::from_iter(Kind::reaching(Reach::Move))
    );
    assert_eq!(
        [imported.tab().export(), moved.tab().export()],
        [saves.export(), saves.export()]
    );
}

#[test]
fn a_reset_removes_the_record_and_an_erasure_every_kind() {
    let device = holding_every_kind();
    device.tab().reset_history();
    let mut gone = Kind::ALL.to_vec();
    gone.retain(|kind| !kinds_in(&device).contains(kind));
    assert_eq!(
        gone,
        [Kind::Finished, Kind::Archive, Kind::Mistakes, Kind::Review]
    );

    let device = holding_every_kind();
    device.tab().erase_everything();
    assert!(device.contents().is_empty());
}

#[test]
fn every_key_in_the_source_is_of_a_listed_kind() {
    fn keys_in(folder: &Path) -> Vec<String> {
        let read = |path: &Path| match path.is_dir() {
            true if path.ends_with("tests") => Vec::new(),
            true => keys_in(path),
            false => (fs::read_to_string(path).unwrap().split('"'))
                .map(|piece| piece.replace("{PREFIX}", PREFIX))
                .filter(|piece| piece.starts_with(PREFIX) && piece != PREFIX)
                .collect(),
        };
        let entries = fs::read_dir(folder).unwrap();
        entries
            .flat_map(|entry| read(&entry.unwrap().path()))
            .collect()
    }
    let keys = keys_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    assert!(keys.len() >= Kind::ALL.len());
    for key in keys {
        let is_one_tabs = [
            CLASS_LIST_KEY,
            PUPIL_KEY,
            ENGAGEMENTS_KEY,
            ARRIVING_KEY,
            ENDED_KEY,
        ]
        .contains(&&*key);
        assert!(
            is_one_tabs || Kind::of(&key).is_some(),
            "{key} is in no kind"
        );
    }
}
