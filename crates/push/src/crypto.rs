use data_encoding::BASE64URL_NOPAD as BASE64;
use hkdf::Hkdf;
use p256::{
    PublicKey, SecretKey,
    ecdh::diffie_hellman,
    ecdsa::{Signature, SigningKey, signature::Signer},
    elliptic_curve::sec1::ToEncodedPoint,
};
use protocol::{Millis, sync::Subscription};
use serde_json::json;
use sha2::Sha256;

const RECORD_SIZE: u32 = 4096;
/// Apple asks for a new token at most once an hour. Signing is deterministic, so the token is the
/// same for all of such a period, and ends within the 24 hours that are allowed.
const TOKEN_PERIOD_SECONDS: u64 = 6 * 60 * 60;

/// What the server proves itself with. Browsers subscribe under its public half.
#[derive(Clone)]
pub struct ServerKey(SigningKey);

impl ServerKey {
    /// `None` for the one secret in four billion that is no key.
    pub fn new(secret: &[u8]) -> Option<ServerKey> {
        SigningKey::from_slice(secret).ok().map(ServerKey)
    }

    /// In base64url.
    pub fn public(&self) -> String {
        BASE64.encode(self.0.verifying_key().to_encoded_point(false).as_bytes())
    }

    pub(crate) fn authorisation(&self, audience: &str, site: &str, now: Millis) -> String {
        let expiry = (now / 1000 / TOKEN_PERIOD_SECONDS + 2) * TOKEN_PERIOD_SECONDS;
        let parts = [
            json!({"typ": "JWT", "alg": "ES256"}),
            json!({"aud": audience, "exp": expiry, "sub": site}),
        ];
        let signed = parts
            .map(|part| BASE64.encode(part.to_string().as_bytes()))
            .join(".");
        let signature: Signature = self.0.sign(signed.as_bytes());
        format!(
            "vapid t={signed}.{}, k={}",
            BASE64.encode(&signature.to_bytes()),
            self.public()
        )
    }
}

/// One `aes128gcm` record. `None` if the subscription's keys are not keys.
///
/// `web-push-native` would also agree on the key, but it sets a record size that RFC 8291 forbids.
pub fn encrypt(plain: &[u8], to: &Subscription, secret: &[u8], salt: &[u8]) -> Option<Vec<u8>> {
    let decode = |text: &str| BASE64.decode(text.trim_end_matches('=').as_bytes()).ok();
    let (theirs, auth, ours) = (
        decode(&to.p256dh)?,
        decode(&to.auth)?,
        SecretKey::from_slice(secret).ok()?,
    );
    let shared = diffie_hellman(
        ours.to_nonzero_scalar(),
        PublicKey::from_sec1_bytes(&theirs).ok()?.as_affine(),
    );
    let public = ours.public_key().to_encoded_point(false);
    let context = [b"WebPush: info\0", &theirs[..], public.as_bytes()].concat();
    let mut material = [0; 32];
    Hkdf::<Sha256>::new(Some(&auth), shared.raw_secret_bytes())
        .expand(&context, &mut material)
        .ok()?;
    let (salt, records) = (salt.try_into().ok()?, [plain.to_vec()].into_iter());
    ece_native::encrypt(material, salt, public, records, RECORD_SIZE).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_example_of_rfc_8291_comes_out() {
        let to = Subscription {
            p256dh: "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4".into(),
            auth: "BTBZMqHH6r4Tts7J_aSIgg".into(),
            endpoint: String::new(),
            language: String::new(),
            site: String::new(),
        };
        let [secret, salt] = [
            "yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw",
            "DGv6ra1nlYgDCS1FRnbzlw",
        ]
        .map(|text| BASE64.decode(text.as_bytes()).unwrap());
        let sealed = encrypt(
            b"When I grow up, I want to be a watermelon",
            &to,
            &secret,
            &salt,
        );
        assert_eq!(
            BASE64.encode(&sealed.unwrap()),
            "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN"
        );
    }

    #[test]
    fn a_token_is_reused_for_hours() {
        let token = |hour: u64| {
            ServerKey::new(&[7; 32])
                .unwrap()
                .authorisation("a", "s", hour * 3_600_000)
        };
        assert!(token(0) == token(5) && token(5) != token(6));
    }
}
