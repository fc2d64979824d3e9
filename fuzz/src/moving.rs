//! Moving to another device.

use app::moving::{Address, Link};
use protocol::{
    Token, decode,
    handover::{MoveCode, Request, Terms},
};
use referee::handover::{Allowance, Charge, Offer};

use crate::Parser;

/// What is typed or pasted on the new device.
pub const ADDRESSES: Parser = Parser {
    name: "moving-addresses",
    check: |input| {
        if let Some(Address::Link(link)) = Address::find(&String::from_utf8_lossy(input)) {
            assert!(Address::find(&link.path()) == Some(Address::Link(link)));
        }
    },
    seeds: || {
        let link = Link {
            code: MoveCode::generate(7),
            secret: [7; 16],
        };
        vec![link.path(), "१२३४-5678".into()]
    },
};

/// Requests to one offer, a line each. One that is refused changes nothing.
pub const STEPS: Parser = Parser {
    name: "moving-steps",
    check: |input| {
        let token = Token::new([0; 16]);
        let terms = Terms {
            owner: token.clone(),
            pass: token,
            promise: String::new(),
        };
        let (mut offer, mut allowance) = (Offer::open(terms, 1).unwrap(), Allowance::default());
        for request in String::from_utf8_lossy(input).lines().filter_map(decode) {
            if let (Some(cost), _) = Charge::around(&request, MoveCode::generate(0)) {
                let _ = allowance.charge(cost, 0, 1);
            }
            let before = offer.clone();
            let outcome = match request {
                Request::Open(_) => continue,
                Request::Owner { owner, step, .. } => offer.owner(&owner, step, 0),
                Request::Taker { taker, step, .. } => offer.taker(&taker, step, 0),
            };
            assert!(outcome.is_ok() || offer == before);
        }
    },
    seeds: || {
        let steps = [
            r#"{"owner":{"code":"00000000","owner":"ZERO","step":{"put":{"index":0,"count":1,"text":"a"}}}}"#,
            r#"{"taker":{"code":"00000000","taker":"ZERO","step":"find"}}"#,
            r#"{"taker":{"code":"00000000","taker":"ZERO","step":{"fetch":{"pass":"ZERO","have":0,"index":0}}}}"#,
        ];
        vec![steps.join("\n").replace("ZERO", &"0".repeat(32))]
    },
};
