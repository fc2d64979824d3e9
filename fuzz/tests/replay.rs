use fuzz::PARSERS;

#[test]
fn the_seeds_pass_whole_and_cut_off() {
    for parser in PARSERS {
        let seeds = (parser.seeds)();
        assert!(!seeds.is_empty(), "{}", parser.name);
        for seed in seeds {
            for end in (0..=seed.len()).rev().step_by(7) {
                (parser.check)(&seed.as_bytes()[..end]);
            }
        }
    }
}
