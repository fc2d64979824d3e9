use std::collections::BTreeMap;

use protocol::{Token, handover::*};

use super::{allowance::*, offer::*};

const LIFE: u64 = 900_000;
const OWNER: u8 = 1;
const PASS: u8 = 2;

fn token(number: u8) -> Token {
    Token::new([number; 16])
}

/// An offer with the storage that its host gives it.
struct Host {
    offer: Offer,
    parts: BTreeMap<String, String>,
}

impl Host {
    fn holding(parts: &[&str]) -> Host {
        let terms = Terms {
            owner: token(OWNER),
            pass: token(PASS),
            promise: "promise".into(),
        };
        let mut host = Host {
            offer: Offer::open(terms, LIFE).unwrap(),
            parts: BTreeMap::new(),
        };
        for (index, text) in parts.iter().enumerate() {
            host.put(index, parts.len(), text).unwrap();
        }
        host
    }

    fn put(&mut self, index: usize, count: usize, text: &str) -> Result<(), Denial> {
        let step = OwnerStep::Put {
            index,
            count,
            text: text.into(),
        };
        if let Effect::Store { key, text } = self.offer.owner(&token(OWNER), step, 0)? {
            self.parts.insert(key, text);
        }
        Ok(())
    }

    /// The whole of the parcel after `have`, which is empty if there is none.
    fn fetch(&mut self, taker: u8, have: u32) -> Result<String, Denial> {
        let mut whole = String::new();
        for index in 0.. {
            let step = TakerStep::Fetch {
                pass: token(PASS),
                have,
                index,
            };
            let Effect::Send { key, count, .. } = self.offer.taker(&token(taker), step, 0)? else {
                break;
            };
            whole += &self.parts[&key];
            if index + 1 == count {
                break;
            }
        }
        Ok(whole)
    }
}

#[test]
fn a_link_works_until_a_device_has_stored_its_parcel_and_then_for_that_device_alone() {
    let mut host = Host::holding(&["a", "b"]);
    assert_eq!(
        [host.fetch(7, 0), host.fetch(8, 0)],
        [Ok("ab".into()), Ok("ab".into())]
    );
    assert_eq!(host.fetch(8, 1), Ok(String::new()));
    host.put(0, 1, "later").unwrap();
    assert_eq!(
        [host.fetch(7, 0), host.fetch(8, 1)],
        [Err(Denial::Gone), Ok("later".into())]
    );
    let standing = Reply::Standing {
        knock: None,
        taken: 1,
        revision: 2,
    };
    assert_eq!(
        host.offer.owner(&token(OWNER), OwnerStep::Watch, 0),
        Ok(Effect::Reply(standing))
    );
}

#[test]
fn a_parcel_that_stops_halfway_leaves_the_last_one_whole() {
    let mut host = Host::holding(&["a", "b"]);
    host.put(0, 3, "x").unwrap();
    host.put(1, 3, "y").unwrap();
    assert_eq!(host.fetch(7, 0), Ok("ab".into()));
    assert_eq!(
        [host.put(1, 3, "y"), host.put(2, 4, "z"), host.put(0, 0, "")],
        [Err(Denial::BadPart); 3]
    );
    host.put(2, 3, "z").unwrap();
    assert_eq!(
        (host.fetch(7, 0), host.put(3, 3, "")),
        (Ok("xyz".into()), Err(Denial::BadPart))
    );
}

#[test]
fn a_wrong_token_and_a_late_request_get_what_an_unknown_code_gets() {
    let Host { mut offer, .. } = Host::holding(&["a"]);
    let before = offer.clone();
    let fetch = |pass| TakerStep::Fetch {
        pass: token(pass),
        have: 1,
        index: 0,
    };
    for outcome in [
        offer.owner(&token(PASS), OwnerStep::Close, 0),
        offer.owner(&token(OWNER), OwnerStep::Watch, LIFE),
        offer.taker(&token(7), fetch(OWNER), 0),
        offer.taker(&token(7), fetch(PASS), LIFE),
        offer.taker(&token(7), TakerStep::Knock { key: "key".into() }, 0),
    ] {
        assert_eq!(outcome, Err(Denial::Gone));
    }
    assert_eq!(offer, before);
}

#[test]
fn a_code_serves_one_device_with_one_key() {
    let Host { mut offer, .. } = Host::holding(&["a"]);
    let (knock, said) = (
        |key: &str| TakerStep::Knock { key: key.into() },
        |reply| Ok(Effect::Reply(reply)),
    );
    assert_eq!(
        offer.taker(&token(7), TakerStep::Find, 0),
        said(Reply::Promise("promise".into()))
    );
    assert_eq!(
        offer.taker(&token(8), TakerStep::Find, 0),
        Err(Denial::CodeInUse)
    );
    assert_eq!(
        offer.taker(&token(7), knock("first"), 0),
        said(Reply::NotYet)
    );
    let answer = Answer {
        key: "ours".into(),
        secret: None,
    };
    offer
        .owner(&token(OWNER), OwnerStep::Answer(answer.clone()), 0)
        .unwrap();
    assert_eq!(
        offer.taker(&token(7), knock("second"), 0),
        said(Reply::Answer(answer))
    );
    let standing = Reply::Standing {
        knock: Some("first".into()),
        taken: 0,
        revision: 1,
    };
    assert_eq!(
        offer.owner(&token(OWNER), OwnerStep::Watch, 0),
        said(standing)
    );
}

#[test]
fn an_offer_has_limits_of_size_and_of_uploads() {
    let mut host = Host::holding(&[]);
    assert_eq!(host.put(0, MOST_PARTS + 1, ""), Err(Denial::TooLarge));
    assert_eq!(
        host.put(0, 1, &"x".repeat(PART_BYTES + 1)),
        Err(Denial::TooLarge)
    );
    (0..MOST_UPLOADS).for_each(|_| host.put(0, 1, "a").unwrap());
    assert_eq!(
        (host.put(0, 1, "a"), host.parts.len()),
        (Err(Denial::TooMuchStored), 2)
    );
}

#[test]
fn an_address_stores_only_so_much_at_a_time() {
    let (mut allowance, code) = (Allowance::default(), MoveCode::generate);
    let largest = |number| {
        let step = OwnerStep::Put {
            index: 0,
            count: MOST_PARTS,
            text: String::new(),
        };
        let request = Request::Owner {
            code: code(number),
            owner: token(OWNER),
            step,
        };
        Charge::around(&request, code(number)).0.unwrap()
    };
    let mut charge = |charge, now| allowance.charge(charge, now, LIFE);
    assert_eq!([charge(largest(0), 0), charge(largest(0), 0)], [Ok(()); 2]);
    charge(Charge::Hold(code(0), 1), 0).unwrap();
    assert_eq!(charge(largest(1), 0), Err(Denial::TooMuchStored));
    charge(Charge::Release(code(0)), 0).unwrap();
    assert_eq!(
        [charge(largest(1), 0), charge(largest(2), LIFE)],
        [Ok(()); 2]
    );
    let opened = (10..).take_while(|&number| charge(Charge::Hold(code(number), 0), LIFE).is_ok());
    assert_eq!(opened.take(1_000).count() + 1, MOST_OFFERS);
}

#[test]
fn only_wrong_codes_are_limited_and_only_for_a_while() {
    let mut allowance = Allowance::default();
    let mut charge = |charge, now| allowance.charge(charge, now, LIFE);
    for _ in 0..MOST_WRONG_CODES {
        for step in [Charge::Try, Charge::Forgive, Charge::Try] {
            charge(step, 0).unwrap();
        }
    }
    assert_eq!(
        charge(Charge::Try, LIFE - 1),
        Err(Denial::TooManyWrongCodes)
    );
    assert_eq!(charge(Charge::Try, LIFE), Ok(()));
}
