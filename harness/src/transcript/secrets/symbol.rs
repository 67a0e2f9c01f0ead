//! Symbols, and what they tell of the credentials that they stand for.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Map, Value, json};

use super::{REDACTED, WireCredentials, names};
use crate::protocol::oauth::{
    form_decode,
    jwt::{self, Jwt},
    s256,
};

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
        let mut after_names = text.split('<').skip(1).filter_map(|inside| inside.strip_prefix(&self.name));
        after_names.any(|rest| rest.starts_with('>') || rest.starts_with(" {"))
    }
}

impl WireCredentials {
    /// The name of the credential's symbol. A credential keeps the kind that it was first seen as.
    pub(super) fn name(&mut self, kind: &'static str, credential: &str) -> String {
        if let Some(name) = self.names.get(credential) {
            return name.clone();
        }
        let name = self.new_name(kind);
        self.names.insert(credential.to_owned(), name.clone());
        if matches!(kind, "token" | "refresh") {
            self.follow(credential, &name);
        }
        match kind {
            // These are public, or good for one request only.
            "challenge" | "jti" | "key" | "proof" => {}
            "value" if !names::is_keylike(credential) => {}
            _ => self.secrets.push((credential.to_owned(), Some(name.clone()))),
        }
        name
    }

    fn new_name(&mut self, kind: &'static str) -> String {
        let count = self.counts.entry(kind).or_default();
        *count += 1;
        format!("{kind} {count}")
    }

    /// A symbol that equals no other, for a value that a log does not have.
    pub(super) fn unknown(&mut self, kind: &'static str) -> String {
        format!("<{}>", self.new_name(kind))
    }

    pub(super) fn symbol(&mut self, kind: &'static str, credential: &str) -> String {
        self.symbol_with(kind, credential, |_| Value::Null)
    }

    fn symbol_with(&mut self, kind: &'static str, credential: &str, facts: impl FnOnce(&mut Self) -> Value) -> String {
        if credential.is_empty() || credential == REDACTED && !self.is_log {
            return credential.to_owned();
        }
        if let Some(saved) = Symbol::parse(credential) {
            // An older transcript has the symbol itself wherever the credential stood, and no fact that says so.
            if self.names.insert(credential.to_owned(), saved.name.clone()).is_none() {
                self.follow(credential, &saved.name);
            }
            return credential.to_owned();
        }
        if self.is_log && names::is_redaction(credential) {
            // Rules pair a token request with an authorization by the code, so two redacted codes must not be equal.
            return if kind == "code" { self.unknown(kind) } else { REDACTED.to_owned() };
        }
        let name = self.name(kind, credential);
        match facts(self) {
            Value::Null => format!("<{name}>"),
            facts => format!("<{name} {facts}>"),
        }
    }

    /// Tells its `length`, the challenge that is its `s256`, and whether it has `reserved` characters.
    pub(super) fn verifier(&mut self, verifier: &str) -> String {
        self.symbol_with("verifier", verifier, |wire| {
            let mut facts = json!({"length": verifier.chars().count(), "s256": wire.names.get(&s256(verifier))});
            if !verifier.chars().all(|c| c.is_ascii_alphanumeric() || "-._~".contains(c)) {
                facts["reserved"] = true.into();
            }
            facts
        })
    }

    /// Tells the `id` and `secret` in a client's Basic credentials, and whether a secret that needs encoding was left `unencoded`.
    pub(super) fn basic(&mut self, credentials: &str) -> String {
        self.symbol_with("token", credentials, |wire| {
            let text = String::from_utf8(STANDARD.decode(credentials).unwrap_or_default()).unwrap_or_default();
            let Some((id, written)) = text.split_once(':') else { return Value::Null };
            let decoded = form_decode(written);
            if decoded != written && wire.names.contains_key(written) {
                return json!({"id": form_decode(id), "secret": wire.names[written], "unencoded": true});
            }
            if decoded.is_empty() {
                return json!({"id": form_decode(id)});
            }
            let mut facts = json!({"id": form_decode(id), "secret": wire.name("secret", &decoded)});
            if decoded != written {
                facts["unencoded"] = false.into();
            }
            facts
        })
    }

    /// Tells what rules need of a client assertion or a DPoP proof. Text that is not one JWT has no facts.
    pub(super) fn jwt(&mut self, kind: &'static str, text: &str) -> String {
        self.symbol_with(kind, text, |wire| {
            let Some(jwt) = Jwt::parse(text) else { return Value::Null };
            let mut facts = Map::new();
            copy(&jwt.header, &["typ", "alg"], &mut facts);
            copy(&jwt.claims, &["iss", "sub", "aud", "htm"], &mut facts);
            if let Some(url) = jwt.claims["htu"].as_str() {
                facts.insert("htu".to_owned(), wire.url_with_symbols(url).into());
            }
            for claim in ["jti", "nonce"] {
                if let Some(value) = jwt.claims[claim].as_str() {
                    facts.insert(claim.to_owned(), wire.name(claim, value).into());
                }
            }
            if let Some(hash) = jwt.claims["ath"].as_str() {
                facts.insert("ath".to_owned(), wire.token_with_hash(hash).unwrap_or("unknown").into());
            }
            describe_times(&jwt.claims, &mut facts);
            wire.describe_key(&jwt, &mut facts);
            facts.into()
        })
    }

    /// Few clients send DPoP proofs, so tokens are hashed only when one does.
    fn token_with_hash(&mut self, hash: &str) -> Option<&str> {
        for (token, name) in &self.tokens[self.hashed_tokens..] {
            self.token_hashes.insert(s256(token), name.clone());
        }
        self.hashed_tokens = self.tokens.len();
        self.token_hashes.get(hash).map(String::as_str)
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
