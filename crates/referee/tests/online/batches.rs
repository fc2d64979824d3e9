//! A table of a game that the app is too old to know, asked about without a socket.

use protocol::{
    ErrorCode,
    sync::{Answer, Profile, SeatQuery},
};
use rules::Variant;

use crate::{bench::Bench, token};

fn query(who: u8, batch: u8) -> SeatQuery {
    SeatQuery {
        code: "BDFHJK".parse().unwrap(),
        token: token(who),
        batch,
        former: None,
        earlier: Vec::new(),
        leaves: false,
        wants_result: false,
        requests: Vec::new(),
    }
}

#[test]
fn an_app_that_does_not_know_the_game_can_give_its_seat_up_but_not_take_or_use_one() {
    let mut bench = Bench::empty();
    bench.hello(1, Some(Variant::Mangala.setup())).unwrap();
    let mut refusal = |query| match bench.room.sync(&query, &Profile::default(), 0).0 {
        Answer::Table(_) => None,
        Answer::Error(code) => Some(code),
    };
    let taking_over = SeatQuery {
        former: Some(token(1)),
        ..query(2, 0)
    };
    let leaving = SeatQuery {
        leaves: true,
        wants_result: true,
        ..query(1, 0)
    };
    assert_eq!(refusal(query(1, 0)), Some(ErrorCode::TooOld));
    assert_eq!(refusal(query(9, 0)), Some(ErrorCode::UnknownCode));
    assert_eq!(refusal(taking_over), Some(ErrorCode::TooOld));
    assert_eq!(refusal(query(1, 1)), None);
    assert!(refusal(leaving).is_some());
    assert_eq!(refusal(query(1, 1)), Some(ErrorCode::UnknownCode));
}
