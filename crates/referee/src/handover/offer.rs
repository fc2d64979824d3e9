use protocol::{
    Millis, Token,
    handover::{
        Answer, Denial, MOST_KEY_BYTES, MOST_PARTS, OwnerStep, PART_BYTES, Reply, TakerStep, Terms,
    },
};
use serde::{Deserialize, Serialize};

/// More than a page sends in the life of a link.
pub(super) const MOST_UPLOADS: u32 = 500;

/// What is known of one offer. Its host keeps the parts beside it, under the keys that it is given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    terms: Terms,
    until: Millis,
    /// How many parcels have arrived whole, and the parts of the last.
    revision: u32,
    parts: usize,
    uploads: u32,
    /// How many parts of the next parcel have arrived, and how many it has.
    arriving: (usize, usize),
    /// Who typed the code, and their public key.
    finder: Option<Token>,
    knock: Option<String>,
    answer: Option<Answer>,
    /// Who has stored a parcel, and which.
    taken: Option<(Token, u32)>,
}

/// What the host is to do, besides storing an offer that has changed.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Reply(Reply),
    /// Stores a part, and replies [`Reply::Done`].
    Store {
        key: String,
        text: String,
    },
    /// Replies [`Reply::Part`] with the part under this key.
    Send {
        key: String,
        revision: u32,
        count: usize,
    },
    /// Deletes everything, and replies [`Reply::Done`].
    Erase,
}

impl Offer {
    pub fn open(terms: Terms, until: Millis) -> Result<Offer, Denial> {
        check_key(&terms.promise)?;
        Ok(Offer {
            terms,
            until,
            revision: 0,
            parts: 0,
            uploads: 0,
            arriving: (0, 0),
            finder: None,
            knock: None,
            answer: None,
            taken: None,
        })
    }

    pub fn owner(&mut self, owner: &Token, step: OwnerStep, now: Millis) -> Result<Effect, Denial> {
        if now >= self.until || *owner != self.terms.owner {
            return Err(Denial::Gone);
        }
        match step {
            OwnerStep::Put { index, count, text } => self.put(index, count, text),
            OwnerStep::Watch => Ok(Effect::Reply(Reply::Standing {
                knock: self.knock.clone(),
                taken: self.taken.as_ref().map_or(0, |(_, revision)| *revision),
                revision: self.revision,
            })),
            OwnerStep::Answer(answer) => {
                check_key(&answer.key)?;
                check_key(answer.secret.as_deref().unwrap_or_default())?;
                self.answer = Some(answer);
                Ok(Effect::Reply(Reply::Done))
            }
            OwnerStep::Close => Ok(Effect::Erase),
        }
    }

    pub fn taker(&mut self, taker: &Token, step: TakerStep, now: Millis) -> Result<Effect, Denial> {
        if now >= self.until || self.taken.as_ref().is_some_and(|(by, _)| by != taker) {
            return Err(Denial::Gone);
        }
        let reply = match step {
            TakerStep::Find if self.finder.get_or_insert_with(|| taker.clone()) == taker => {
                Reply::Promise(self.terms.promise.clone())
            }
            TakerStep::Find => return Err(Denial::CodeInUse),
            TakerStep::Knock { key } if self.finder.as_ref() == Some(taker) => {
                check_key(&key)?;
                self.knock.get_or_insert(key);
                self.answer.clone().map_or(Reply::NotYet, Reply::Answer)
            }
            TakerStep::Fetch { pass, have, index } if pass == self.terms.pass => {
                return self.fetch(taker, have.min(self.revision), index);
            }
            TakerStep::Knock { .. } | TakerStep::Fetch { .. } => return Err(Denial::Gone),
        };
        Ok(Effect::Reply(reply))
    }

    /// The last whole parcel stays until the next is whole, since its owner may stop at any part.
    fn put(&mut self, index: usize, count: usize, text: String) -> Result<Effect, Denial> {
        if count > MOST_PARTS || text.len() > PART_BYTES {
            return Err(Denial::TooLarge);
        }
        if index >= count || (index > 0 && (index, count) != self.arriving) {
            return Err(Denial::BadPart);
        }
        if index == 0 && self.uploads == MOST_UPLOADS {
            return Err(Denial::TooMuchStored);
        }
        let key = part_key(self.revision + 1, index);
        self.uploads += u32::from(index == 0);
        self.arriving = (index + 1, count);
        if index + 1 == count {
            (self.revision, self.parts) = (self.revision + 1, count);
        }
        Ok(Effect::Store { key, text })
    }

    fn fetch(&mut self, taker: &Token, have: u32, index: usize) -> Result<Effect, Denial> {
        let (revision, count) = (self.revision, self.parts);
        if have < revision && index >= count {
            return Err(Denial::BadPart);
        }
        if have > 0 {
            self.taken = Some((taker.clone(), have));
        }
        Ok(match have < revision {
            true => Effect::Send {
                key: part_key(revision, index),
                revision,
                count,
            },
            false => Effect::Reply(Reply::NotYet),
        })
    }
}

/// Parcels take turns in two places, so an offer never holds more than two.
fn part_key(revision: u32, index: usize) -> String {
    format!("part.{}.{index}", revision % 2)
}

fn check_key(text: &str) -> Result<(), Denial> {
    (text.len() <= MOST_KEY_BYTES)
        .then_some(())
        .ok_or(Denial::TooLarge)
}
