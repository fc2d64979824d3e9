//! Who gets into a club, who learns what, and what is forgotten.

use app::online::{ClubAction, Event, MOST_CLUBS, News, Standing};
use protocol::{
    ErrorCode, Name,
    client::Connection,
    club::{Admission, Request},
    room::Pace,
};
use referee::Output;

use crate::{DAY, HOUR, SECOND, club_players::name_of, world::World};

fn knock(world: &mut World) -> u32 {
    world.go_to_club(0).knocks()[0].number
}

#[test]
fn someone_with_only_the_code_learns_the_clubs_name_and_nothing_else() {
    let (mut world, code) = World::club(3, 2, Pace::Relaxed);
    world.pass(HOUR);
    world.join(2, code, "Stranger");
    world.ask(0, Request::Offer { to: 2 });
    assert_eq!(
        (world.club_view(2).name(), world.admission(2)),
        ("Class 5B", Admission::Waiting)
    );

    let ticket = protocol::encode(&world.saves(2).memberships()[0].ticket);
    world
        .server
        .open(usize::MAX, &protocol::club::path(code.id()), world.now);
    for text in [
        format!(r#"{{"enter":{{"ticket":{ticket},"stance":{{"focus":"club"}}}}}}"#),
        r#"{"offer":{"to":1}}"#.into(),
    ] {
        world.server.receive(usize::MAX, &text, world.now);
    }
    let told: Vec<_> = world
        .server
        .outbox
        .drain(..)
        .filter(|(socket, _)| *socket == usize::MAX)
        .map(|(_, output)| output)
        .collect();
    let own = r#"{"club":{"parts":[{"own":{"club":"Class 5B","admission":"waiting"}}]}}"#;
    let answer = r#"{"club":{"parts":[],"is_answer":true}}"#;
    assert_eq!(
        told,
        [
            Output::Send(own.into()),
            Output::error(ErrorCode::NotAllowed),
            Output::Send(answer.into())
        ]
    );

    // A table's code shows its game, and no names.
    world.visit(2, &world.code(0).join_path());
    assert!(world.table(2).side.is_none() && !world.storages[2].holds("Child"));
    assert_eq!(world.table(2).facts.people[0].name, Name::default());
}

#[test]
fn after_its_first_hour_an_organiser_is_told_of_each_newcomer_and_decides() {
    let (mut world, code) = World::club(5, 2, Pace::Relaxed);
    world.introduce(0, "teacher");
    world.close(0);
    world.pass(HOUR);
    (2..5).for_each(|tab| world.join(tab, code, &name_of(tab)));
    let pushed: Vec<_> = world
        .server
        .knock_pushes
        .iter()
        .map(|push| (push.to.endpoint.as_str(), push.newcomer.as_str()))
        .collect();
    assert_eq!(
        pushed,
        [
            ("teacher", "Child 02"),
            ("teacher", "Child 03"),
            ("teacher", "Child 04")
        ]
    );
    assert!(world.seen(1).knocks().is_empty());

    world.visit(0, "/");
    assert_eq!(world.view(0).knocks(), 3);
    let first = knock(&mut world);
    world.ask(
        1,
        Request::LetIn {
            knock: first,
            place_of: None,
        },
    );
    assert_eq!(
        (world.admission(2), world.tabs[1].news.last()),
        (
            Admission::Waiting,
            Some(&News::ClubRefused(ErrorCode::NotAllowed))
        )
    );
    world.ask(
        0,
        Request::LetIn {
            knock: first,
            place_of: None,
        },
    );
    world.ask(0, Request::TurnAway { knock: first + 1 });
    world.ask(0, Request::OpenDoor { is_open: true });
    assert_eq!(
        [2, 3, 4].map(|tab| world.admission(tab)),
        [
            Admission::Member(3),
            Admission::TurnedAway,
            Admission::Member(4)
        ]
    );
}

#[test]
fn the_name_of_someone_who_is_never_let_in_is_gone_after_a_week() {
    let (mut world, code) = World::club(2, 1, Pace::Relaxed);
    world.ask(0, Request::OpenDoor { is_open: false });
    world.join(1, code, "Asha");
    (0..2).for_each(|tab| world.close(tab));
    world.pass(6 * DAY);
    assert!(world.server.holds("Asha"));
    world.pass(2 * DAY);
    assert!(!world.server.holds("Asha"));
}

#[test]
fn a_join_made_offline_arrives_once_even_after_a_reload() {
    let (mut world, code) = World::club(2, 1, Pace::Relaxed);
    world.visit(1, &code.path());
    world.set_offline(1, true);
    world.join(1, code, "Asha");
    world.join(1, code, "Asha");
    world.pass(60 * SECOND);
    world.reload(1);
    world.set_offline(1, false);
    assert_eq!(world.names(0), ["Child 00", "Asha"]);
}

#[test]
fn a_changed_link_keeps_members_and_stops_everyone_else() {
    let (mut world, old) = World::club(4, 2, Pace::Relaxed);
    world.close(1);
    world.visit(2, &old.path());
    world.ask(0, Request::ChangeLink { from: old });
    let new = world.club_view(0).code;
    world.ask(0, Request::ChangeLink { from: old });
    world.visit(3, &old.path());
    for tab in [2, 3] {
        assert_eq!(
            world.club_view(tab).connection,
            Connection::Stopped(ErrorCode::UnknownCode)
        );
    }
    world.visit(1, &old.path());
    assert_eq!(
        (world.admission(1), &world.tabs[1].address),
        (Admission::Member(2), &new.path())
    );
    world.join(3, new, "Asha");
    assert!(new != old && world.admission(3) == Admission::Waiting);
}

#[test]
fn a_removed_member_loses_the_names_and_cannot_walk_back_in() {
    let (mut world, code) = World::club(2, 2, Pace::Relaxed);
    world.ask(0, Request::Remove { member: 2 });
    assert!(world.admission(1) == Admission::Removed && !world.storages[1].holds("Child"));
    assert!(!world.server.holds("Child 01"));
    world.in_club(1, ClubAction::Leave);
    world.join(1, code, "Child 01");
    assert_eq!(world.admission(1), Admission::Waiting);
}

#[test]
fn a_new_name_reaches_the_members_tables_and_a_taken_one_is_refused() {
    let (mut world, _) = World::club(3, 3, Pace::Relaxed);
    world.ask(1, Request::Offer { to: 3 });
    world.introduce(2, "own name");
    world.ask(
        0,
        Request::Rename {
            member: 3,
            name: Name::new("Asha"),
        },
    );
    assert_eq!(world.table(1).facts.people[1].name.as_str(), "Asha");
    world.ask(
        0,
        Request::Rename {
            member: 2,
            name: Name::new("ASHA"),
        },
    );
    assert_eq!(
        world.tabs[0].news.last(),
        Some(&News::ClubRefused(ErrorCode::NameTaken))
    );
}

#[test]
fn a_second_organiser_can_organise_and_the_last_cannot_step_down() {
    let (mut world, _) = World::club(2, 2, Pace::Relaxed);
    world.ask(
        0,
        Request::Appoint {
            member: 2,
            is_organiser: true,
        },
    );
    world.ask(
        1,
        Request::Appoint {
            member: 1,
            is_organiser: false,
        },
    );
    world.ask(
        1,
        Request::Appoint {
            member: 2,
            is_organiser: false,
        },
    );
    assert_eq!(
        Vec::from_iter(
            world
                .seen(0)
                .members
                .iter()
                .map(|member| member.is_organiser)
        ),
        [false, true]
    );
}

#[test]
fn a_shared_tablet_passes_to_the_next_child_and_the_last_gets_their_place_back_elsewhere() {
    let (mut world, code) = World::club(4, 3, Pace::Relaxed);
    world.ask(2, Request::Offer { to: 2 });
    world.go_to_board(1);
    world.play([1, 2], "12");
    world.go_to_club(1);
    world.set_offline(1, true);
    world.in_club(1, ClubAction::Lend);
    assert!(world.standings(1).is_empty() && !world.storages[1].holds("Child"));
    world.set_offline(1, false);
    world.join(1, code, "Next child");
    assert_eq!(
        (world.admission(1), world.seen(1).own_tables()),
        (Admission::Member(4), &[][..])
    );

    // The club is open, but the name is a member's.
    world.join(3, code, "child 01");
    let knock = world.go_to_club(0).knocks()[0].clone();
    assert_eq!(
        (world.admission(3), knock.namesake),
        (Admission::Waiting, Some(2))
    );
    world.ask(
        0,
        Request::LetIn {
            knock: knock.number,
            place_of: Some(2),
        },
    );
    assert_eq!(world.standings(3), [Standing::YourTurn]);
    world.go_to_board(3);
    world.play([3, 2], "4");
    assert_eq!(world.table(2).game.to_string(), "124");
    assert_eq!(
        world.names(0),
        ["Child 00", "Child 01", "Child 02", "Next child"]
    );
}

#[test]
fn a_second_child_of_one_name_gets_a_number() {
    let (mut world, code) = World::club(3, 1, Pace::Relaxed);
    let long = "अनन्या".repeat(7);
    (1..3).for_each(|tab| world.join(tab, code, &long));
    let knock = knock(&mut world);
    world.ask(
        0,
        Request::LetIn {
            knock,
            place_of: None,
        },
    );
    let names = world.names(0);
    assert!(
        names[1] == Name::new(&long).as_str() && names[2].ends_with(" 2"),
        "{names:?}"
    );
}

#[test]
fn leaving_and_erasing_delete_the_name_in_the_club_and_at_its_tables() {
    let (mut world, _) = World::club(3, 3, Pace::Relaxed);
    for tab in [1, 2] {
        world.ask(tab, Request::Offer { to: 1 });
        world.go_to_board(0);
        world.beat([0, tab]);
    }
    world.go_to_club(1);
    world.in_club(1, ClubAction::Leave);
    world.set_offline(2, true);
    world.erase_everything(2);
    world.visit(2, "/");
    world.reload(2);
    assert!(
        !world.server.holds("Child 01")
            && world.server.holds("Child 02")
            && !world.storages[2].holds("Child")
    );
    world.set_offline(2, false);
    assert!(!world.server.holds("Child 02"));
    assert!((1..3).all(|tab| !world.storages[tab].holds("mancala.club")));
    assert_eq!(world.go_to_club(0).ranking()[0].1, 4);
}

#[test]
fn a_closed_club_is_deleted_with_its_names_even_if_calls_fail_for_a_while() {
    let (mut world, code) = World::club(3, 3, Pace::Relaxed);
    world.ask(1, Request::Offer { to: 3 });
    world.server.call_loss = 100;
    world.ask(0, Request::Close {});
    assert!(!world.server.stored_club(code).unwrap().contains("Child"));
    assert_eq!(world.admission(2), Admission::Closed);
    world.restart_server();
    world.pass(HOUR);
    world.server.call_loss = 0;
    world.pass(2 * HOUR);
    assert!(world.server.stored_club(code).is_none() && !world.server.holds("Child"));
}

#[test]
fn a_club_lives_for_a_year_after_its_last_game() {
    let (mut world, code) = World::club(2, 2, Pace::Relaxed);
    (0..2).for_each(|tab| world.close(tab));
    world.pass(300 * DAY);
    (0..2).for_each(|tab| world.visit(tab, &code.path()));
    world.ask(0, Request::Offer { to: 2 });
    world.go_to_board(1);
    world.beat([0, 1]);
    (0..2).for_each(|tab| world.close(tab));
    world.pass(365 * DAY);
    assert!(world.server.holds("Class 5B"));
    world.pass(3 * DAY);
    assert!(world.server.stored_club(code).is_none() && !world.server.holds("Child"));
}

#[test]
fn a_club_opens_offline_as_it_was_last_seen() {
    let (mut world, _) = World::club(3, 3, Pace::Relaxed);
    world.pass(6 * SECOND);
    world.set_offline(1, true);
    world.reload(1);
    assert_eq!(world.names(1), ["Child 00", "Child 01", "Child 02"]);
    assert!(world.seen(1).presence.here.is_empty());
}

#[test]
fn a_club_and_its_game_move_to_another_device_however_often_the_parcel_comes() {
    let (mut world, _) = World::club(3, 2, Pace::Relaxed);
    world.ask(0, Request::Offer { to: 2 });
    world.go_to_board(1);
    world.play([0, 1], "1");
    let parcel = world.saves(0).pack();
    assert!(!world.saves(0).export().contains("Child 01"));
    for _ in 0..2 {
        assert!(world.receive(2, &parcel));
    }
    assert_eq!(
        [0, 2].map(|tab| world.admission(tab)),
        [Admission::Moved, Admission::Member(1)]
    );
    world.go_to_board(2);
    world.play([1, 2], "2");
    assert_eq!(world.table(1).game.to_string(), "12");

    let back = world.saves(2).pack();
    assert!(world.receive(0, &back));
    assert_eq!(
        [0, 2].map(|tab| world.admission(tab)),
        [Admission::Member(1), Admission::Moved]
    );
    world.go_to_board(0);
    assert!(world.is_at_board(0));
}

#[test]
fn a_second_tab_is_the_same_member() {
    let (mut world, code) = World::club(2, 1, Pace::Relaxed);
    let second = world.new_tab(1);
    world.visit(second, &code.path());
    world.join(1, code, "Asha");
    assert_eq!(
        (world.admission(second), world.names(0).len()),
        (Admission::Member(2), 2)
    );
    world.report(second, Event::InClub(code.id(), ClubAction::Leave));
    assert_eq!(
        (world.admission(1), world.names(0).len()),
        (Admission::Outside, 1)
    );
}

#[test]
fn a_club_holds_64_and_a_player_is_in_20() {
    let (mut world, code) = World::club(65, 64, Pace::Relaxed);
    world.join(64, code, "One more");
    assert_eq!(
        world.tabs[64].news,
        [News::ClubRefused(ErrorCode::ClubFull)]
    );
    assert_eq!(world.names(0).len(), 64);

    let mut world = World::new(2);
    let other = world.found(1, Pace::Relaxed);
    (0..MOST_CLUBS).for_each(|_| _ = world.found(0, Pace::Relaxed));
    world.join(0, other, "Asha");
    assert_eq!(
        (world.saves(0).memberships().len(), world.names(1).len()),
        (20, 1)
    );
}

#[test]
fn a_move_to_another_members_device_leaves_both_places_as_they_are_and_says_so() {
    let (mut world, _) = World::club(3, 3, Pace::Relaxed);
    world.ask(0, Request::Offer { to: 3 });
    let parcel = world.saves(0).pack();
    let came = world
        .saves(1)
        .receive(parcel.as_bytes(), app::save::Share::All, || {
            protocol::Token::new([9; 16])
        })
        .unwrap();
    world.reload(1);
    assert_eq!((came.clubs, came.clubs_left, came.tables), (0, 1, 0));
    assert_eq!(
        [0, 1].map(|tab| world.admission(tab)),
        [Admission::Member(1), Admission::Member(2)]
    );
}

#[test]
fn those_who_waited_when_the_link_changed_can_ask_again_by_the_new_one() {
    let (mut world, old) = World::club(3, 1, Pace::Relaxed);
    world.ask(0, Request::OpenDoor { is_open: false });
    (1..3).for_each(|tab| world.join(tab, old, &name_of(tab)));
    world.close(2);
    world.ask(0, Request::ChangeLink { from: old });
    assert!(!world.storages[1].holds("mancala.club"));
    let new = world.club_view(0).code;
    (1..3).for_each(|tab| world.join(tab, new, &name_of(tab)));
    assert_eq!(world.seen(0).knocks().len(), 2);
}
