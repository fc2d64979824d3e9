//! `decode` is held against `serde_json::from_str`.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::Deserialize;
use serde_json::Value;

#[derive(Debug, PartialEq, Deserialize)]
struct Sample {
    small: u8,
    signed: i16,
    large: u64,
    real: f64,
    text: String,
    pair: [bool; 2],
    maybe: Option<Wrapped>,
    #[serde(default)]
    shapes: Vec<Shape>,
    map: BTreeMap<String, Value>,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Wrapped(char);

#[derive(Debug, PartialEq, Deserialize)]
enum Shape {
    Unit,
    One(Option<u32>),
    Two(u8, ()),
    Named { inner: Box<Shape> },
}

const SAMPLE: &str = r#" {"small":255, "signed":-3,"large":18446744073709551615,"real":1.5e2,
    "t\u0065xt":"é\n\"\ud83d\ude00","pair":[true , false],"maybe":"த","unknown":[{"a":[]}],
    "shapes":["Unit",{"Unit":null},{"One":null},{"One":7},{"Two":[1,null]},{"Named":{"inner":"Unit"}}],
    "map":{"":[1,-1,-0,0.5,"x",null,true,{}]}} "#;

#[test]
fn it_takes_and_refuses_what_serde_json_does() {
    let pieces: Vec<_> = r#"{ } [ ] , : " \ - + . 0 9 e null true "One" "small":1, [] {} 256"#
        .split(' ')
        .chain([" ", "\n", "\x0c", ""])
        .collect();
    let (mut random, mut taken) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
    for _ in 0..20_000 {
        let mut symbols: Vec<_> = SAMPLE.chars().collect();
        for _ in 0..random.random_range(0..3) {
            let start = random.random_range(0..symbols.len());
            let end = symbols.len().min(start + random.random_range(0..7));
            symbols.splice(
                start..end,
                pieces[random.random_range(0..pieces.len())].chars(),
            );
        }
        let text = String::from_iter(symbols);
        let expected = serde_json::from_str::<Sample>(&text).ok();
        taken += usize::from(expected.is_some());
        assert_eq!(json::decode(&text).ok(), expected, "{text}");
    }
    assert!((7_000..12_000).contains(&taken), "{taken}");
}

#[test]
fn an_error_names_the_line_of_the_wrong_value() {
    let wrong = SAMPLE.replace(r#"{"One":7}"#, r#"{"One":"7"}"#);
    assert_eq!(json::decode::<Sample>(&wrong), Err(json::Error { line: 3 }));
    assert_eq!(json::decode::<Sample>(" \n"), Err(json::Error { line: 1 }));
}

#[test]
fn endless_nesting_is_refused_and_does_not_fill_the_stack() {
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    assert!(json::decode::<Value>(&nested(32)).is_ok());
    assert!(json::decode::<Value>(&nested(100_000)).is_err());
}
