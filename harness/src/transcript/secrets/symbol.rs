//! Symbols, and what they tell of the credentials that they stand for.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Map, Value, json};

use super::{REDACTED, Secrets};
use crate::protocol::oauth::{
    form_decode,
    jwt::{self, Jwt},
    s256,
};

/// Credentials that are remembered. Any further ones are only redacted.
const MOST_SYMBOLS: usize = 1000;

/// A time in a JWT that is later than this is in milliseconds, where seconds belong.
const LATEST_TIME: f64 = 1e11;

/// `<token 1>`, or with facts that rules need, `<verifier 1 {"length":43}>`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Symbol {
    /// `token 1`
    pub name: String,
    pub facts: Value,
}

impl Symbol {
    pub fn parse(text: &str) -> Option<Symbol> {
        let inside = text.strip_prefix('<')?.strip_suffix('>')?;
        let (name, facts) = match inside.find(" {") {
            Some(index) => (&inside[..index], serde_json::from_str(&inside[index..]).ok()?),
            None => (inside, Value::Null),
        };
        let (kind, number) = name.split_once(' ')?;
        if number.parse::<usize>().is_err() || !kind.bytes().all(|byte| byte.is_ascii_lowercase()) {
            return None;
        }
        Some(Symbol { name: name.to_owned(), facts })
    }

    /// Whether `text` has this symbol, with or without facts.
    pub fn is_in(&self, text: &str) -> bool {
        text.contains(&format!("<{}>", self.name)) || text.contains(&format!("<{} {{", self.name))
    }
}

pub(super) fn is_hidden(text: &str) -> bool {
    text.is_empty() || text == REDACTED || Symbol::parse(text).is_some()
}

impl Secrets {
    /// A credential keeps the kind that it was first seen as.
    fn name(&mut self, kind: &'static str, credential: &str) -> Option<String> {
        if !self.names.contains_key(credential) && self.names.len() < MOST_SYMBOLS {
            let count = self.counts.entry(kind).or_default();
            *count += 1;
            self.names.insert(credential.to_owned(), format!("{kind} {count}"));
        }
        self.names.get(credential).cloned()
    }

    pub(super) fn symbol(&mut self, kind: &'static str, credential: &str) -> String {
        self.symbol_with(kind, credential, |_| Value::Null)
    }

    fn symbol_with(
        &mut self,
        kind: &'static str,
        credential: &str,
        facts: impl FnOnce(&mut Secrets) -> Value,
    ) -> String {
        if is_hidden(credential) {
            return credential.to_owned();
        }
        let Some(name) = self.name(kind, credential) else { return REDACTED.to_owned() };
        match facts(self) {
            Value::Null => format!("<{name}>"),
            facts => format!("<{name} {facts}>"),
        }
    }

    /// Tells its `length`, the challenge that is its `s256`, and whether it has `reserved` characters.
    pub(super) fn verifier(&mut self, verifier: &str) -> String {
        self.symbol_with("verifier", verifier, |secrets| {
            let mut facts = json!({"length": verifier.chars().count(), "s256": secrets.names.get(&s256(verifier))});
            if !verifier.chars().all(|c| c.is_ascii_alphanumeric() || "-._~".contains(c)) {
                facts["reserved"] = true.into();
            }
            facts
        })
    }

    /// Tells the `id` and `secret` in a client's Basic credentials, and whether a secret that needs encoding was left `unencoded`.
    pub(super) fn basic(&mut self, credentials: &str) -> String {
        self.symbol_with("token", credentials, |secrets| {
            let text = String::from_utf8(STANDARD.decode(credentials).unwrap_or_default()).unwrap_or_default();
            let Some((id, written)) = text.split_once(':') else { return Value::Null };
            let decoded = form_decode(written);
            if decoded != written && secrets.names.contains_key(written) {
                return json!({"id": form_decode(id), "secret": secrets.names[written], "unencoded": true});
            }
            if decoded.is_empty() {
                return json!({"id": form_decode(id)});
            }
            let mut facts = json!({"id": form_decode(id), "secret": secrets.name("secret", &decoded)});
            if decoded != written {
                facts["unencoded"] = false.into();
            }
            facts
        })
    }

    /// Tells what rules need of a client assertion or a DPoP proof. Text that is not one JWT has no facts.
    pub(super) fn jwt(&mut self, kind: &'static str, text: &str) -> String {
        self.symbol_with(kind, text, |secrets| {
            let Some(jwt) = Jwt::parse(text) else { return Value::Null };
            let mut facts = Map::new();
            copy(&jwt.header, &["typ", "alg"], &mut facts);
            copy(&jwt.claims, &["iss", "sub", "aud", "htm"], &mut facts);
            if let Some(url) = jwt.claims["htu"].as_str() {
                facts.insert("htu".to_owned(), secrets.hidden_url(url).into());
            }
            for claim in ["jti", "nonce"] {
                if let Some(value) = jwt.claims[claim].as_str() {
                    facts.insert(claim.to_owned(), secrets.name(claim, value).into());
                }
            }
            if let Some(hash) = jwt.claims["ath"].as_str() {
                let token = secrets.names.iter().find(|(credential, _)| s256(credential) == hash);
                facts.insert("ath".to_owned(), token.map_or("unknown", |(_, name)| name).into());
            }
            describe_times(&jwt.claims, &mut facts);
            secrets.describe_key(&jwt, &mut facts);
            facts.into()
        })
    }

    fn describe_key(&mut self, jwt: &Jwt, facts: &mut Map<String, Value>) {
        let key = &jwt.header["jwk"];
        if !key.is_object() {
            return;
        }
        facts.insert("jwk".to_owned(), self.name("key", &jwt::thumbprint(key)).into());
        if key.get("d").is_some() {
            facts.insert("private".to_owned(), true.into());
        }
        if jwt.header["alg"] == jwt::ES256 {
            facts.insert("verifies".to_owned(), jwt.is_signed_by(key).into());
        }
    }
}

fn copy(object: &Value, names: &[&str], facts: &mut Map<String, Value>) {
    for name in names {
        if let Some(value) = object.get(name) {
            facts.insert((*name).to_owned(), value.clone());
        }
    }
}

/// The times themselves differ from run to run, and the record has no date to hold them against.
fn describe_times(claims: &Value, facts: &mut Map<String, Value>) {
    for claim in ["iat", "exp"] {
        let Some(time) = claims[claim].as_f64() else { continue };
        let description = if time > LATEST_TIME {
            "milliseconds"
        } else if claim == "exp" && claims["iat"].as_f64().is_some_and(|issued| time <= issued) {
            "before iat"
        } else {
            "seconds"
        };
        facts.insert(claim.to_owned(), description.into());
    }
}
