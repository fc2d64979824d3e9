use std::collections::HashSet;

use protocol::{CodeError, RoomCode};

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
