//! A room's rules and its default deadlines, to the millisecond.

use protocol::{
    Ending, ErrorCode, VERSION, decode,
    room::{Pace, Request, Role},
};
use referee::{
    Gate, Limits, Peer, RecordError,
    room::{Effect, Event, Room, RoomState},
};
use rules::{Setup, Side};

use crate::{
    DAY, SECOND,
    bench::{Bench, sit, sow},
    token,
};

const SOUTH: usize = 0;
const NORTH: usize = 1;
const RESIGN: Request = Request::Concede {
    game: 1,
    calls_off: false,
};

#[test]
fn fault_17_a_friends_days_run_only_on_their_own_turn() {
    let mut bench = Bench::invite("11");
    bench.event(Event::Closed(NORTH));
    bench.wait(5 * DAY);
    assert_eq!(
        bench.send(SOUTH, &Request::Claim { game: 1 }),
        Err(ErrorCode::TooEarly)
    );
    bench.play("6");
    assert_eq!(bench.check(SOUTH).ms_left, None);
    bench.assert_claim_opens(SOUTH, 3 * DAY);
}

#[test]
fn no_timer_runs_in_an_invite_until_both_have_moved() {
    for (moves, absent) in [("", SOUTH), ("1", NORTH)] {
        let mut bench = Bench::invite(moves);
        bench.event(Event::Closed(absent));
        bench.wait(5 * DAY);
        let state = bench.check(1 - absent);
        assert_eq!(
            (state.ms_left, state.claim_in_ms, state.ending),
            (None, None, None)
        );
    }
}

#[test]
fn forty_silent_seconds_make_a_player_gone() {
    let mut bench = Bench::invite("11");
    bench.now = 40 * SECOND - 1;
    assert_eq!(bench.check(NORTH).connected, [true, true]);
    bench.now += 1;
    assert_eq!(bench.check(NORTH).connected, [false, true]);
    assert_eq!(bench.check(SOUTH).connected, [true, true]);
}

#[test]
fn a_quick_match_allows_sixty_seconds_a_move_and_only_the_waiter_may_claim() {
    let mut bench = Bench::quick("11");
    bench.assert_claim_opens(NORTH, 60 * SECOND);
    let mut bench = Bench::quick("11");
    bench.wait(90 * SECOND);
    assert_eq!(
        bench.send(SOUTH, &Request::Claim { game: 1 }),
        Err(ErrorCode::TooEarly)
    );
    bench.play("6");
}

#[test]
fn a_quick_match_is_called_off_after_thirty_seconds_without_a_first_move() {
    for (moves, idler) in [("", Side::South), ("1", Side::North)] {
        let mut bench = Bench::quick(moves);
        bench.wait(30 * SECOND - 1);
        assert_eq!(bench.check(SOUTH).ending, None);
        bench.wait(1);
        let state = bench.check(SOUTH);
        assert_eq!(
            (state.ending, state.score.wins),
            (Some(Ending::CalledOff(idler)), [0, 0])
        );
    }
}

#[test]
fn either_stranger_may_start() {
    let roles = [0, 1].map(|random| {
        let mut bench = Bench::empty();
        bench.effects = bench
            .room
            .handle(Event::Pair([token(1), token(2)]), 0, random)
            .effects;
        bench.hello(1, None).unwrap().you
    });
    assert_eq!(roles, [Role::South, Role::North]);
}

#[test]
fn a_restart_renews_the_deadline_and_a_reload_does_not() {
    for (is_restart, left) in [(true, 60), (false, 10)] {
        let mut bench = Bench::quick("11");
        bench.event(Event::Closed(SOUTH));
        bench.wait(50 * SECOND);
        if !is_restart {
            bench.event(Event::Closed(NORTH));
        }
        bench.room.peers.clear();
        bench.hello(2, None).unwrap();
        bench.assert_claim_opens(0, left * SECOND);
    }
}

#[test]
fn a_quick_match_that_nobody_enters_lasts_a_day() {
    let mut bench = Bench::empty();
    bench.event(Event::Pair([token(1), token(2)]));
    assert!(bench.effects.contains(&Effect::SetAlarm(DAY)));
    bench.room.limits.first_move = 2 * DAY;
    assert_eq!(bench.alarm_at(DAY), [Effect::Erase]);
    assert_eq!(bench.hello(2, None), Err(ErrorCode::UnknownCode));
}

#[test]
fn an_invite_lives_for_as_long_as_its_host_is_there() {
    let mut bench = Bench::empty();
    bench.hello(1, Some(Setup::STANDARD)).unwrap();
    assert!(
        bench
            .effects
            .contains(&Effect::SetAlarm(8 * DAY + DAY / 60))
    );
    bench.wait(9 * DAY);
    assert!(
        bench
            .alarm_at(9 * DAY)
            .contains(&Effect::SetAlarm(17 * DAY + DAY / 60))
    );
    bench.event(Event::Closed(SOUTH));
    assert_eq!(bench.alarm_at(17 * DAY), [Effect::Erase]);
}

#[test]
fn a_played_quick_match_lasts_seven_days() {
    let mut bench = Bench::quick("11");
    bench.event(Event::Closed(SOUTH));
    bench.event(Event::Closed(NORTH));
    assert_eq!(bench.alarm_at(DAY), [Effect::SetAlarm(7 * DAY)]);
    assert_eq!(bench.alarm_at(7 * DAY), [Effect::Erase]);
}

#[test]
fn resigning_loses_only_after_both_have_moved() {
    for (moves, ending, wins) in [
        ("36", Ending::CalledOff(Side::South), [0, 0]),
        ("11", Ending::Resigned(Side::South), [0, 1]),
    ] {
        let state = Bench::invite(moves)
            .send(
                SOUTH,
                &Request::Concede {
                    game: 1,
                    calls_off: wins == [0, 0],
                },
            )
            .unwrap();
        assert_eq!((state.ending, state.score.wins), (Some(ending), wins));
    }
}

#[test]
fn requests_about_an_earlier_game_do_not_touch_the_rematch() {
    let mut bench = Bench::invite("11");
    assert_eq!(
        bench.send(SOUTH, &Request::Rematch { game: 1 }),
        Err(ErrorCode::Stale)
    );
    bench.send(SOUTH, &RESIGN).unwrap();
    for from in [SOUTH, SOUTH, NORTH] {
        bench.send(from, &Request::Rematch { game: 1 }).unwrap();
    }
    for request in [
        Request::Rematch { game: 1 },
        RESIGN,
        Request::Claim { game: 1 },
        Request::Concede {
            game: 1,
            calls_off: true,
        },
        sow(1, 0, 1),
    ] {
        assert_eq!(bench.send(NORTH, &request), Err(ErrorCode::Stale));
    }
    let state = bench.check(SOUTH);
    assert_eq!(
        (state.game, state.setup.0.opener, state.ending),
        (2, Side::North, None)
    );
}

#[test]
fn only_the_host_frees_a_seat_once_and_before_the_guest_moves() {
    let free = Request::FreeSeat { guest: 1 };
    assert_eq!(
        Bench::invite("11").send(SOUTH, &free),
        Err(ErrorCode::Stale)
    );
    assert_eq!(
        Bench::invite("").send(NORTH, &free),
        Err(ErrorCode::NotAllowed)
    );
    assert_eq!(
        Bench::quick("").send(SOUTH, &free),
        Err(ErrorCode::NotAllowed)
    );
    let mut bench = Bench::invite("1");
    assert_eq!(bench.send(SOUTH, &free).unwrap().guest, 0);
    assert_eq!(bench.hello(2, None).unwrap().you, Role::Watcher);
    assert_eq!(bench.hello(3, None).unwrap().you, Role::North);
    assert_eq!(bench.send(SOUTH, &free), Err(ErrorCode::Stale));
}

#[test]
fn twenty_may_watch_and_silent_ones_make_way() {
    let mut bench = Bench::invite("");
    for who in 10..30 {
        assert_eq!(bench.hello(who, None).unwrap().you, Role::Watcher);
    }
    assert_eq!(bench.hello(30, None), Err(ErrorCode::RoomFull));
    assert_eq!(bench.hello(2, None).unwrap().you, Role::North);
    bench.now += 40 * SECOND;
    assert_eq!(bench.hello(30, None).unwrap().you, Role::Watcher);
}

#[test]
fn neither_the_gate_nor_a_crowd_of_mute_sockets_keeps_a_player_out() {
    let mut bench = Bench::invite("11");
    bench.is_admitted = false;
    assert_eq!(bench.hello(3, None), Err(ErrorCode::RateLimited));
    for _ in 0..300 {
        bench.wait(1);
        bench.room.peers.push(Peer::new(bench.now));
        bench.event(Event::Opened);
    }
    assert_eq!(
        bench
            .room
            .peers
            .iter()
            .filter(|peer| peer.is_stranger())
            .count(),
        256
    );
    assert_eq!(bench.hello(1, None).unwrap().you, Role::South);
}

#[test]
fn a_socket_may_send_a_hundred_messages_in_ten_seconds() {
    let mut bench = Bench::invite("");
    for _ in 0..2 {
        bench.wait(10 * SECOND);
        (0..100).for_each(|_| drop(bench.check(SOUTH)));
    }
    assert_eq!(bench.send(SOUTH, &Request::Check {}), Err(ErrorCode::Flood));
}

#[test]
fn an_address_has_240_tries_a_minute() {
    let (mut gate, limits) = (Gate::default(), Limits::default());
    for (address, neighbour, stranger) in [
        ("192.0.2.1", "::ffff:192.0.2.1", "192.0.2.2"),
        ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"),
    ] {
        assert!((0..240).all(|_| gate.admit(address, &limits, 0)));
        assert!(!gate.admit(neighbour, &limits, 60 * SECOND - 1));
        assert!(gate.admit(stranger, &limits, 0));
    }
    assert!(gate.admit("192.0.2.1", &limits, 60 * SECOND));
}

#[test]
fn variables_change_limits_and_a_bad_one_is_named() {
    let with = |value: &str| {
        Limits::from_variables(|name| (name == "QUICK_MOVE_SECONDS").then(|| value.to_owned()))
    };
    assert_eq!(
        with("1.5"),
        Ok(Limits {
            quick_move: 1500,
            ..Limits::default()
        })
    );
    for bad in ["soon", "-1", "NaN", ""] {
        assert!(
            with(bad)
                .unwrap_err()
                .to_string()
                .contains("QUICK_MOVE_SECONDS")
        );
    }
}

#[test]
fn a_room_of_the_first_format_opens_as_a_relaxed_table_and_is_written_in_the_newest() {
    let sample = include_str!("../samples/room-1.json").trim_end();
    let mut bench = Bench::empty();
    bench.room.record = RoomState::parse(sample).ok();
    let state = bench.hello(1, None).unwrap();
    assert_eq!(
        (state.pace, &*state.moves, state.ending),
        (Pace::Relaxed, "11", Some(Ending::Resigned(Side::South)))
    );
    assert_eq!((state.rematch, state.score.wins), ([false, true], [0, 1]));
    assert_eq!(
        bench.send(0, &Request::Rematch { game: 1 }).unwrap().game,
        2
    );
    assert!(
        matches!(&bench.effects[0], Effect::Store(text) if text.starts_with(r#"{"format":2,"#))
    );
    for later in [
        &sample.replace(r#""format":1"#, r#""format":9"#),
        r#"{"format":9}"#,
    ] {
        assert!(matches!(
            RoomState::parse(later),
            Err(RecordError::Format { found: 9, .. })
        ));
    }
    let illegal = RoomState::parse(&sample.replace(r#""11""#, r#""33""#));
    assert!(matches!(illegal, Err(RecordError::Damaged(_))));
}

#[test]
fn a_socket_that_the_second_release_attached_plays_on() {
    let attached = r#"{"version":2,"place":{"role":"south","tab":1,"reacted":null,"token":"01010101010101010101010101010101","is_hidden":false,"told":[true,true]},"is_closed":false,"heard":0,"budget_since":0,"messages":1}"#;
    let mut bench = Bench::invite("11");
    bench.room.peers[SOUTH] = decode(attached).unwrap();
    assert_eq!(bench.send(SOUTH, &sow(1, 2, 6)).unwrap().moves, "116");
}

#[test]
fn a_socket_of_a_version_that_is_not_spoken_takes_no_seat() {
    let mut bench = Bench::empty();
    bench.hello(1, Some(Setup::STANDARD)).unwrap();
    let hello = sit(2, 2, None);
    for (version, refusal) in [(1, ErrorCode::TooOld), (VERSION + 1, ErrorCode::TooNew)] {
        bench.room.peers.push(Peer::speaking(version, 0));
        assert_eq!(bench.send(bench.room.peers.len() - 1, &hello), Err(refusal));
    }
    assert_eq!(bench.hello(3, None).unwrap().you, Role::North);
}

#[test]
fn an_app_that_does_not_know_the_game_is_told_to_update_and_takes_no_seat() {
    let mut bench = Bench::empty();
    bench
        .hello(1, Some(rules::Variant::Mangala.setup()))
        .unwrap();
    assert_eq!(bench.hello(2, None).err(), Some(ErrorCode::TooOld));
    let Request::Sit(mut arrival) = sit(3, 3, None) else {
        unreachable!()
    };
    arrival.hello.batch = 1;
    bench.room.peers.push(Peer::speaking(VERSION, 0));
    let seated = bench.send(bench.room.peers.len() - 1, &Request::Sit(arrival));
    assert_eq!(seated.unwrap().you, Role::North);
}

#[test]
fn a_stored_club_and_a_stored_table_of_one_open_whole() {
    let (club, table) = (
        include_str!("../samples/club-1.json"),
        include_str!("../samples/room-2-of-club.json"),
    );
    assert_eq!(
        referee::club::ClubState::parse(club).unwrap().to_text(),
        club.trim_end()
    );
    let later =
        referee::club::ClubState::parse(&club.replacen(r#""format":1"#, r#""format":2"#, 1));
    assert!(matches!(later, Err(RecordError::Format { found: 2, .. })));

    let mut room = Room {
        record: RoomState::parse(table).ok(),
        ..Room::empty(Limits::default())
    };
    let report = room
        .handle(Event::Alarm, 1_800_000_100_000, 0)
        .report
        .unwrap();
    assert_eq!(report.results[0].moves, "12");
}
