use std::collections::HashSet;

use protocol::{ClubCode, CodeError, RoomCode};

#[test]
fn a_code_is_found_however_it_is_entered() {
    for text in [
        "BDFHJK",
        " bdfhjk\n",
        "BDF HJK",
        "bd-fh-jk",
        "b d f h j k",
        "BDF\u{2011}HJK\u{200b}",
        "'BDFHJK'",
        "mancala.example/join/bdfhjk",
        "https://www.mancala.example/join/BDFHJK/?lang=hi",
        "Pffftt. Play Mancala with me: https://mancala.example/join/BDFHJK.",
        "Play Mancala with me! It's B D F H J K, see you",
        "The code’s BDF HJK",
        "मेरे साथ मंकाला खेलो! कोड:BDFHJK।",
        "मेरे साथ खेलो https://mancala.example/join/BDFHJK पर",
    ] {
        assert_eq!(RoomCode::find(text), "BDFHJK".parse(), "{text}");
    }
}

#[test]
fn other_text_has_no_code() {
    assert_eq!(RoomCode::find(" \n"), Err(CodeError::Empty));
    for text in [
        "BDFHJ",
        "BDFHJKM",
        "BDFHJO",
        "BDFHJ1",
        "please",
        "https://mancala.example/join/",
        "नमस्ते",
    ] {
        assert_eq!(RoomCode::find(text), Err(CodeError::NotACode), "{text}");
    }
}

#[test]
fn generated_codes_are_varied_and_spell_nothing() {
    let codes: HashSet<RoomCode> = (0..50_000_u64)
        .map(|index| RoomCode::generate(index.wrapping_mul(0x9e37_79b9_7f4a_7c15)))
        .collect();
    assert!(codes.len() > 49_500);
    for code in codes {
        let text = code.as_str();
        assert_eq!(RoomCode::find(&code.join_path()), Ok(code));
        assert!(!text.contains(|letter| "AEIOUYCGLQV".contains(letter)));
        assert!(
            !["BSDK", "KKK", "SHT", "WTF", "XXX"]
                .iter()
                .any(|word| text.contains(word))
        );
    }
}

#[test]
fn a_clubs_code_is_found_however_it_is_entered_and_no_invite_passes_for_one() {
    for text in [
        "bdf hjk mnp",
        "BDF-HJK-MNP\n",
        "BDFHJK MNP",
        "Join Class 5B, our Mancala club! Code: BDFHJKMNP. https://mancala.example/club/BDFHJKMNP?in=hi",
        "हमारे क्लब में जुड़ें: mancala.example/club/bdfhjkmnp।",
    ] {
        assert_eq!(ClubCode::find(text), "BDFHJKMNP".parse(), "{text}");
    }
    for text in [
        "BDF HJK",
        "BDFHJKMN",
        "BDF HJK MNO",
        "https://mancala.example/join/BDFHJK hmm",
    ] {
        assert_eq!(ClubCode::find(text), Err(CodeError::NotACode), "{text}");
    }
}

#[test]
fn a_changed_code_is_another_for_the_same_club() {
    for random in 0..20_000 {
        let code = ClubCode::generate(random);
        let changed = code.changed(random / 15u64.pow(6));
        assert!(changed != code && changed.id() == code.id());
    }
}
