//! A round as one line of text, which keeps a club's snapshots small.
//!
//! In `3-7:1= 2-5:0? 9:bye`, player 3 beat player 7 and then drew, player 2 lost to player 5 and is
//! still playing, and player 9 has the bye. `x` is a game not played, and `4:rest` a player who rests.

use crate::{Error, MOST_PRESENT, MOST_ROUNDS, Pairing, Round, Score, Tournament};

const MARKS: [(u8, Option<Score>); 5] = [
    (b'1', Some(Score::FirstWins)),
    (b'=', Some(Score::Draw)),
    (b'0', Some(Score::SecondWins)),
    (b'x', Some(Score::Unplayed)),
    (b'?', None),
];

impl From<Tournament> for Vec<String> {
    fn from(tournament: Tournament) -> Vec<String> {
        tournament.rounds.iter().map(write).collect()
    }
}

impl TryFrom<Vec<String>> for Tournament {
    type Error = Error;

    fn try_from(lines: Vec<String>) -> Result<Tournament, Error> {
        if lines.len() > MOST_ROUNDS {
            return Err(Error::TooManyRounds);
        }
        let mut rounds = Vec::new();
        for line in &lines {
            let round = read(line).ok_or(Error::UnreadableRound)?;
            let players = round.players();
            if players.len() > MOST_PRESENT {
                return Err(Error::TooManyPlayers);
            }
            if (0..players.len()).any(|place| players[..place].contains(&players[place])) {
                return Err(Error::UnreadableRound);
            }
            rounds.push(round);
        }
        Ok(Tournament { rounds })
    }
}

fn write(round: &Round) -> String {
    let mut line = String::new();
    for Pairing { players, games } in &round.pairings {
        line += &format!(" {}-{}:", players[0], players[1]);
        for game in games {
            let marks = MARKS.iter().filter(|(_, score)| score == game);
            line.extend(marks.map(|&(mark, _)| char::from(mark)));
        }
    }
    if let Some(player) = round.bye {
        line += &format!(" {player}:bye");
    }
    for player in &round.resting {
        line += &format!(" {player}:rest");
    }
    line.trim_start().into()
}

fn read(line: &str) -> Option<Round> {
    let score = |mark: u8| Some(MARKS.iter().find(|known| known.0 == mark)?.1);
    let mut round = Round::default();
    for word in line.split(' ') {
        let (who, what) = word.split_once(':')?;
        match what.as_bytes() {
            b"bye" if round.bye.is_none() => round.bye = Some(who.parse().ok()?),
            b"rest" => round.resting.push(who.parse().ok()?),
            &[one, other] => {
                let (first, second) = who.split_once('-')?;
                round.pairings.push(Pairing {
                    players: [first.parse().ok()?, second.parse().ok()?],
                    games: [score(one)?, score(other)?],
                });
            }
            _ => return None,
        }
    }
    Some(round)
}
