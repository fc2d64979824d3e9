//! The client names where the server is to post, so only the browsers' own services are accepted.

use protocol::sync::Subscription;
use url::Url;

const GOOGLE: [&str; 3] = [
    "fcm.googleapis.com",
    "android.googleapis.com",
    "jmt17.google.com",
];
const MOZILLA: &str = "updates.push.services.mozilla.com";
const DOMAINS: [&str; 2] = [".notify.windows.com", ".push.apple.com"];
/// Of all of a subscription's fields together. Real ones have under 800.
const MOST_BYTES: usize = 2048;

pub fn is_googles(endpoint: &Url) -> bool {
    endpoint
        .host_str()
        .is_some_and(|host| GOOGLE.contains(&host))
}

/// `test_origin` is one more origin that may be an endpoint.
pub fn is_deliverable(to: &Subscription, test_origin: Option<&str>) -> bool {
    let Subscription {
        endpoint,
        p256dh,
        auth,
        language,
        site,
    } = to;
    let is_service = |url: Url| {
        let is_known = |host: &str| {
            GOOGLE.contains(&host)
                || host == MOZILLA
                || DOMAINS.iter().any(|domain| host.ends_with(domain))
        };
        let is_real =
            url.scheme() == "https" && url.port().is_none() && url.host_str().is_some_and(is_known);
        let is_test = test_origin.is_some_and(|origin| {
            Url::parse(origin).is_ok_and(|test| test.origin() == url.origin())
        });
        (is_real || is_test) && url.username().is_empty() && url.password().is_none()
    };
    let bytes: usize = [endpoint, p256dh, auth, language, site]
        .map(String::len)
        .iter()
        .sum();
    bytes <= MOST_BYTES && Url::parse(endpoint).is_ok_and(is_service)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_push_service_or_the_tests_stand_in_is_posted_to() {
        for (endpoint, expected) in [
            ("https://fcm.googleapis.com/fcm/send/x", true),
            ("https://web.push.apple.com/x", true),
            ("http://127.0.0.1:9000/x", true),
            ("http://127.0.0.1:9001/x", false),
            ("http://fcm.googleapis.com/x", false),
            ("https://fcm.googleapis.com:8443/x", false),
            ("https://fcm.googleapis.com.example.test/x", false),
            ("https://fcm.googleapis.com@example.test/x", false),
            ("https://example.test/.push.apple.com", false),
            (
                &format!("https://fcm.googleapis.com/{}", "x".repeat(3000)),
                false,
            ),
        ] {
            let [p256dh, auth, language, site] = [""; 4].map(String::from);
            let to = Subscription {
                endpoint: endpoint.into(),
                p256dh,
                auth,
                language,
                site,
            };
            assert_eq!(
                is_deliverable(&to, Some("http://127.0.0.1:9000")),
                expected,
                "{endpoint}"
            );
        }
    }
}
