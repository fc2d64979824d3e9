pub struct Parser {
    pub name: &'static str,
    pub check: fn(&[u8]),
    /// Valid inputs for the fuzzer to start from.
    pub seeds: fn() -> Vec<String>,
}
