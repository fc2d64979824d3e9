//! WebCrypto: SHA-256, AES-GCM and ECDH on P-256. Each gives `None` where it fails or is missing.

use js_sys::{Array, JSON, Object, Promise, Reflect, Uint8Array};
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{CryptoKey, SubtleCrypto};

use super::{property, system, window};

const NONCE_BYTES: usize = 12;
const AES: &str = r#"{"name":"AES-GCM"}"#;
const ECDH: &str = r#"{"name":"ECDH","namedCurve":"P-256"}"#;

/// As bytes, so that it can outlive a reload.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct KeyPair {
    pub public: Vec<u8>,
    private: Vec<u8>,
}

fn subtle() -> Option<SubtleCrypto> {
    Some(property(&property(&window(), "crypto")?, "subtle")?.unchecked_into())
}

async fn settled(work: Result<Promise, JsValue>) -> Option<JsValue> {
    JsFuture::from(work.ok()?).await.ok()
}

async fn bytes(work: Result<Promise, JsValue>) -> Option<Vec<u8>> {
    Some(Uint8Array::new(&settled(work).await?).to_vec())
}

fn algorithm(json: &str) -> Option<Object> {
    Some(JSON::parse(json).ok()?.unchecked_into())
}

fn algorithm_with(json: &str, name: &str, value: &JsValue) -> Option<Object> {
    algorithm(json).filter(|object| Reflect::set(object, &name.into(), value).is_ok())
}

fn list(words: &[&str]) -> Array {
    words.iter().copied().map(JsValue::from).collect()
}

async fn key(format: &str, data: &[u8], json: &str, uses: &[&str]) -> Option<CryptoKey> {
    let (data, kind) = (Uint8Array::from(data), algorithm(json)?);
    let work = subtle()?.import_key_with_object(format, &data, &kind, false, &list(uses));
    Some(settled(work).await?.unchecked_into())
}

/// The hash of `data` for one `purpose`, which tells nothing of its hash for another.
pub async fn hash(purpose: &str, data: &[u8]) -> Option<[u8; 32]> {
    let input = [purpose.as_bytes(), &[0], data].concat();
    let digest = bytes(subtle()?.digest_with_str_and_u8_array("SHA-256", &input)).await?;
    digest.try_into().ok()
}

/// A random nonce, then `plain` encrypted and signed under a key made from `secret`.
pub async fn seal(secret: &[u8], plain: &[u8]) -> Option<Vec<u8>> {
    let nonce: [u8; NONCE_BYTES] = system::random_bytes();
    let (mode, key) = cipher(secret, &nonce).await?;
    let sealed = bytes(subtle()?.encrypt_with_object_and_u8_array(&mode, &key, plain)).await?;
    Some([&nonce[..], &sealed].concat())
}

pub async fn unseal(secret: &[u8], sealed: &[u8]) -> Option<Vec<u8>> {
    let (nonce, sealed) = sealed.split_at_checked(NONCE_BYTES)?;
    let (mode, key) = cipher(secret, nonce).await?;
    bytes(subtle()?.decrypt_with_object_and_u8_array(&mode, &key, sealed)).await
}

async fn cipher(secret: &[u8], nonce: &[u8]) -> Option<(Object, CryptoKey)> {
    let key = key(
        "raw",
        &hash("key", secret).await?,
        AES,
        &["encrypt", "decrypt"],
    )
    .await?;
    Some((algorithm_with(AES, "iv", &Uint8Array::from(nonce))?, key))
}

impl KeyPair {
    pub async fn generate() -> Option<KeyPair> {
        let (subtle, uses) = (subtle()?, list(&["deriveBits"]));
        let pair = settled(subtle.generate_key_with_object(&algorithm(ECDH)?, true, &uses)).await?;
        let half = |name| property(&pair, name).map(JsCast::unchecked_into::<CryptoKey>);
        Some(KeyPair {
            public: bytes(subtle.export_key("raw", &half("publicKey")?)).await?,
            private: bytes(subtle.export_key("pkcs8", &half("privateKey")?)).await?,
        })
    }

    /// The secret that only this pair and the one with the `other` public key can work out.
    pub async fn agree(&self, other: &[u8]) -> Option<Vec<u8>> {
        let ours = key("pkcs8", &self.private, ECDH, &["deriveBits"]).await?;
        let theirs = key("raw", other, ECDH, &[]).await?;
        let exchange = algorithm_with(ECDH, "public", &theirs)?;
        bytes(subtle()?.derive_bits_with_object(&exchange, &ours, 256)).await
    }
}
