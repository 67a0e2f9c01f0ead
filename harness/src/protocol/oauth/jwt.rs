//! JWTs in their compact form, signed with ES256.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use p256::{
    ecdsa::{
        Signature, SigningKey, VerifyingKey,
        signature::{Signer, Verifier},
    },
    pkcs8::{DecodePrivateKey, EncodePrivateKey, LineEnding},
};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

pub const ES256: &str = "ES256";

pub struct Jwt<'a> {
    pub header: Value,
    pub claims: Value,
    signed: &'a str,
    signature: Vec<u8>,
}

fn decode_object(part: &str) -> Option<Value> {
    let value: Value = serde_json::from_slice(&URL_SAFE_NO_PAD.decode(part).ok()?).ok()?;
    value.is_object().then_some(value)
}

impl<'a> Jwt<'a> {
    pub fn parse(text: &'a str) -> Option<Jwt<'a>> {
        let (signed, signature) = text.rsplit_once('.')?;
        let (header, claims) = signed.split_once('.')?;
        let signature = URL_SAFE_NO_PAD.decode(signature).ok()?;
        Some(Jwt { header: decode_object(header)?, claims: decode_object(claims)?, signed, signature })
    }

    /// Whether the P-256 key `jwk` made its signature.
    pub fn is_signed_by(&self, jwk: &Value) -> bool {
        let coordinate =
            |name: &str| URL_SAFE_NO_PAD.decode(jwk[name].as_str().unwrap_or_default()).unwrap_or_default();
        // The first byte says that both coordinates follow.
        let point = [vec![4], coordinate("x"), coordinate("y")].concat();
        let Ok(key) = VerifyingKey::from_sec1_bytes(&point) else { return false };
        Signature::from_slice(&self.signature)
            .is_ok_and(|signature| key.verify(self.signed.as_bytes(), &signature).is_ok())
    }
}

/// The thumbprint of a public key, by RFC 7638.
pub fn thumbprint(jwk: &Value) -> String {
    let names: &[&str] = match jwk["kty"].as_str() {
        Some("RSA") => &["e", "kty", "n"],
        Some("OKP") => &["crv", "kty", "x"],
        _ => &["crv", "kty", "x", "y"],
    };
    let required: Value = names.iter().map(|name| (*name, jwk[*name].clone())).collect();
    super::s256(&required.to_string())
}

#[derive(Clone)]
pub struct Key(SigningKey);

impl Key {
    /// The same name gives the same key. It protects nothing, so it is for tests alone.
    pub fn named(name: &str) -> Key {
        Key(SigningKey::from_slice(&Sha256::digest(name)).expect("all but one hash in four billion are keys"))
    }

    pub fn from_pem(pem: &str) -> Option<Key> {
        SigningKey::from_pkcs8_pem(pem).ok().map(Key)
    }

    pub fn to_pem(&self) -> String {
        self.0.to_pkcs8_pem(LineEnding::LF).expect("a P-256 key has a PKCS #8 form").to_string()
    }

    pub fn public_jwk(&self) -> Value {
        let point = self.0.verifying_key().to_sec1_point(false);
        let (x, y) = point.as_bytes()[1..].split_at(32);
        json!({"kty": "EC", "crv": "P-256", "x": URL_SAFE_NO_PAD.encode(x), "y": URL_SAFE_NO_PAD.encode(y)})
    }

    pub fn sign(&self, header: &Value, claims: &Value) -> String {
        let signed = [header, claims].map(|part| URL_SAFE_NO_PAD.encode(part.to_string())).join(".");
        let signature: Signature = self.0.sign(signed.as_bytes());
        format!("{signed}.{}", URL_SAFE_NO_PAD.encode(signature.to_bytes()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_signing_key_verifies() {
        let key = Key::from_pem(&Key::named("one").to_pem()).unwrap();
        let text = key.sign(&json!({"alg": ES256}), &json!({"sub": "me"}));
        let jwt = Jwt::parse(&text).unwrap();
        assert!(jwt.is_signed_by(&key.public_jwk()));
        assert!(!jwt.is_signed_by(&Key::named("two").public_jwk()));
        assert!(!jwt.is_signed_by(&json!({"x": 1})));
    }

    #[test]
    fn malformed_text_is_no_jwt() {
        for text in ["", "..", "a.b.c", "e30.e30", "W10.e30.", "e30.e30.!"] {
            assert!(Jwt::parse(text).is_none(), "{text}");
        }
    }
}
