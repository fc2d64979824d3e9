use protocol::{
    Millis,
    handover::{Denial, MOST_PARTS, MoveCode, OwnerStep, PART_BYTES, Request, TakerStep},
};
use serde::{Deserialize, Serialize};

/// What one address may have at a time: enough for a class, or for the largest parcel and several more.
pub(super) const MOST_OFFERS: usize = 60;
pub(super) const MOST_BYTES: usize = 16 << 20;
/// In the life of a link.
pub(super) const MOST_WRONG_CODES: usize = 20;

/// What one address has stored, and the codes that it has tried. Each entry lasts as long as a link.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Allowance {
    held: Vec<Held>,
    /// When each try is forgotten.
    tries: Vec<Millis>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Held {
    code: MoveCode,
    bytes: usize,
    until: Millis,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Charge {
    Hold(MoveCode, usize),
    Release(MoveCode),
    /// A code counts as wrong until it has proved right, so that many at once gain nothing.
    Try,
    Forgive,
}

impl Charge {
    /// What a request for the offer with this code costs first, and what it gets back if it succeeds.
    pub fn around(request: &Request, code: MoveCode) -> (Option<Charge>, Option<Charge>) {
        match request {
            Request::Open(_) => (Some(Charge::Hold(code, 0)), None),
            Request::Owner { step, .. } => match step {
                // The offer refuses more parts than that, and names the cause.
                OwnerStep::Put {
                    index: 0,
                    count: count @ ..=MOST_PARTS,
                    text,
                } => {
                    let bytes = if *count > 1 {
                        count * PART_BYTES
                    } else {
                        text.len()
                    };
                    // An offer keeps a parcel while the next arrives.
                    (Some(Charge::Hold(code, 2 * bytes)), None)
                }
                OwnerStep::Close => (None, Some(Charge::Release(code))),
                _ => (None, None),
            },
            Request::Taker {
                step: TakerStep::Find,
                ..
            } => (Some(Charge::Try), Some(Charge::Forgive)),
            Request::Taker { .. } => (None, None),
        }
    }
}

impl Allowance {
    pub fn charge(&mut self, charge: Charge, now: Millis, life: Millis) -> Result<(), Denial> {
        self.held.retain(|held| now < held.until);
        self.tries.retain(|&until| now < until);
        match charge {
            Charge::Hold(code, bytes) => return self.hold(code, bytes, now + life),
            Charge::Release(code) => self.held.retain(|held| held.code != code),
            Charge::Try if self.tries.len() >= MOST_WRONG_CODES => {
                return Err(Denial::TooManyWrongCodes);
            }
            Charge::Try => self.tries.push(now + life),
            Charge::Forgive => drop(self.tries.pop()),
        }
        Ok(())
    }

    fn hold(&mut self, code: MoveCode, bytes: usize, until: Millis) -> Result<(), Denial> {
        let others = self.held.iter().filter(|held| held.code != code);
        let (count, total) = (others.clone().count(), others.map(|held| held.bytes).sum());
        if count >= MOST_OFFERS || bytes > MOST_BYTES.saturating_sub(total) {
            return Err(Denial::TooMuchStored);
        }
        match self.held.iter_mut().find(|held| held.code == code) {
            Some(held) => held.bytes = held.bytes.max(bytes),
            None => self.held.push(Held { code, bytes, until }),
        }
        Ok(())
    }
}
