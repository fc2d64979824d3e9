use protocol::{
    Token,
    handover::{MOST_PARTS, PART_BYTES},
};

use super::{
    device::Device,
    samples::{STORAGE_V3, distinct, seat, won},
};
use crate::{moving::parcel, save::*};

fn receive(device: &Device, parcel: &str) -> Result<Imported, ImportError> {
    (device.tab()).receive(parcel.as_bytes(), Share::All, || Token::new([255; 16]))
}

#[test]
fn fault_49_everything_arrives_once_beside_what_was_here() {
    let (mut old, new) = (Device::holding(STORAGE_V3).tab(), Device::default());
    (0..200).for_each(|number| old.save_seat(&seat(number)));
    new.tab().save_finished(&won("here", 1));
    let came = receive(&new, &old.pack()).unwrap();
    let tables = old.movable_seats().len();
    assert!(tables > 150);
    assert_eq!(
        (came.tables, came.games, came.reviews, came.mistakes),
        (tables, 3, 1, 1)
    );
    assert_eq!(
        (new.tab().history().len(), new.tab().movable_seats().len()),
        (4, tables)
    );

    old.save_finished(&won("since", 2));
    let since = Imported {
        games: 1,
        ..Imported::default()
    };
    assert_eq!(receive(&new, &old.pack()), Ok(since));
}

#[test]
fn a_parcel_whose_seats_do_not_fit_changes_nothing() {
    let mut old = Device::holding(STORAGE_V3).tab();
    (0..50).for_each(|number| old.save_seat(&seat(number)));
    let new = Device::with_quota(4_000);
    assert_eq!(receive(&new, &old.pack()), Err(ImportError::NoRoom));
    assert!(new.contents().is_empty());
    assert!(new.tab().import(old.export().as_bytes()).is_ok());
}

/// Compression looks only a hundred games back, so the size grows in step with their number.
#[test]
fn a_parcel_has_room_for_a_hundred_thousand_games_with_their_moves() {
    let mut old = Device::default();
    for game in (0..2_000).map(distinct) {
        old.set(&keys::finished_key(&game.id), &encode(&game));
    }
    let bytes = parcel::to_text(&parcel::compress(&old.tab().pack())).len();
    println!("{} bytes a game", bytes / 2_000);
    assert!(bytes * 50 < MOST_PARTS * PART_BYTES, "{bytes}");
}
