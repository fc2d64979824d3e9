//! The public address of a deployment.

use std::str::FromStr;

use anyhow::{Error, Result, ensure};

/// A scheme and host with no path, safe to write into HTML and headers. Empty when unknown.
#[derive(Debug, Default)]
pub struct Origin(String);

impl Origin {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The same origin for WebSockets: `wss://…` for `https://…`.
    pub fn for_sockets(&self) -> String {
        self.0.replacen("http", "ws", 1)
    }
}

impl FromStr for Origin {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let origin = text.trim_end_matches('/');
        let host = origin
            .strip_prefix("https://")
            .or_else(|| origin.strip_prefix("http://"));
        let is_plain = |host: &str| {
            host.chars()
                .all(|c| c.is_ascii_alphanumeric() || ".-:".contains(c))
        };
        ensure!(
            text.is_empty() || host.is_some_and(is_plain),
            "`{text}` is not an origin: give a scheme and a host with no path, like https://mancala.example"
        );
        Ok(Self(origin.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takes_a_scheme_and_host_and_nothing_more() {
        let origin: Origin = "https://mancala.example:8443/".parse().unwrap();
        assert_eq!(origin.as_str(), "https://mancala.example:8443");
        assert_eq!(origin.for_sockets(), "wss://mancala.example:8443");
        for bad in [
            "https://",
            "ftp://a.example",
            "https://a.example/play",
            "https://a.example\" x",
        ] {
            assert!(bad.parse::<Origin>().is_err(), "{bad}");
        }
    }
}
