//! Hides secrets and content, as the last step before anything is written. `docs/privacy.md` says what users get.
//!
//! Judging is over by then, so nothing here can change a verdict. A transcript is judged again, so there a secret is
//! replaced in a way that keeps what rules see: see [`Style::Transcript`] and [`Role`].

mod command;
mod entries;
mod judge;
mod named;
mod roles;
mod runs;
mod scan;
mod shape;

use std::{collections::HashMap, ops::Range};

pub use self::{
    command::CommandSecrets,
    judge::{MaskedJudge, Privacy},
};
use self::{
    named::Syntax,
    roles::Role,
    scan::{Kind, Unescaped},
};
use crate::transcript::secrets::{
    REDACTED, WireCredentials,
    dictionary::{Dictionary, ELLIPSIS},
    names::{is_secret_name, is_wordlike},
};

/// The secrets that are known so far. It learns more from the text that it is shown.
#[derive(Clone, Default)]
pub struct Mask {
    secrets: Vec<Secret>,
    /// Positions in `secrets`, by value.
    numbers: HashMap<String, usize>,
    search: Dictionary,
    /// How many of the secrets on the wire have been taken over.
    taken_from_wire: usize,
    /// Earlier text has been written already. A secret that a message names is then hidden only in content, since
    /// rules compare labels, and the two halves of such a pair must not come out differently.
    is_streaming: bool,
}

#[derive(Clone)]
struct Secret {
    /// The name of its symbol, if it has one.
    symbol: Option<String>,
    characters: usize,
    /// It is hidden in text of this role or a higher one.
    hidden_from: Role,
    /// It is no secret after all, since the harness or the protocol has the same words.
    is_public: bool,
}

/// What stands in the place of a secret.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Its symbol, or `[redacted]`.
    Report,
    /// Letters and digits that are legal wherever it was. Each secret has its own, and as many as it had characters.
    Transcript,
}

/// A secret in some text.
struct Hit {
    range: Range<usize>,
    number: usize,
    role: Role,
    /// The text itself calls it a secret.
    is_named: bool,
    /// It is a JSON number.
    is_number: bool,
}

impl Hit {
    fn new(range: Range<usize>, number: usize, role: Role) -> Hit {
        Hit { range, number, role, is_named: false, is_number: false }
    }
}

type Edits = Vec<(Range<usize>, String)>;

impl Mask {
    /// Takes over the credentials that have been on the wire since the last call.
    pub fn learn(&mut self, wire: &WireCredentials) {
        for (value, symbol) in &wire.secrets()[self.taken_from_wire..] {
            self.add(value, symbol.clone());
        }
        self.taken_from_wire = wire.secrets().len();
    }

    /// An ordinary word is left alone where it is the protocol's own, or part of a root.
    fn add(&mut self, value: &str, symbol: Option<String>) -> usize {
        let number = self.number_of(value, if is_wordlike(value) { Role::Label } else { Role::Vocabulary });
        self.secrets[number].symbol = self.secrets[number].symbol.take().or(symbol);
        number
    }

    /// Says that nothing in `text` is a secret.
    fn publish(&mut self, text: &str) {
        for (_, number) in self.search.find(text.as_bytes()) {
            self.secrets[number].is_public = true;
        }
    }

    /// An ordinary word that stands in a root, or as the protocol's own, is no secret in other places either.
    fn publish_vocabulary(&mut self, hits: &[Hit]) {
        for hit in hits.iter().filter(|hit| hit.role == Role::Vocabulary) {
            let secret = &mut self.secrets[hit.number];
            secret.is_public |= secret.hidden_from == Role::Label;
        }
    }

    /// Adds a value that text of this role calls a secret.
    fn add_named(&mut self, value: &str, role: Role) -> usize {
        match role {
            // In `password: required`, the word may be no password.
            Role::Log if is_wordlike(value) => self.number_of(value, Role::Log),
            _ if self.is_streaming => self.number_of(value, Role::Content),
            _ => self.add(value, None),
        }
    }

    fn number_of(&mut self, value: &str, hidden_from: Role) -> usize {
        if let Some(&number) = self.numbers.get(value) {
            let secret = &mut self.secrets[number];
            if hidden_from < secret.hidden_from {
                secret.hidden_from = hidden_from;
            }
            return number;
        }
        let number = self.secrets.len();
        self.secrets.push(Secret { symbol: None, characters: value.chars().count(), hidden_from, is_public: false });
        self.numbers.insert(value.to_owned(), number);
        self.search.insert(value, number);
        number
    }

    /// The secrets in text that has no escapes.
    fn in_plain(&mut self, text: &[u8], role: Role) -> Vec<Hit> {
        let mut hits = Vec::new();
        let mut offset = 0;
        for chunk in text.utf8_chunks().filter(|_| role >= Role::Content) {
            for found in named::in_text(chunk.valid(), Syntax::Prose) {
                let number = self.add_named(&chunk.valid()[found.range.clone()], role);
                let range = offset + found.range.start..offset + found.range.end;
                hits.push(Hit { is_named: true, ..Hit::new(range, number, role) });
            }
            offset += chunk.valid().len() + chunk.invalid().len();
        }
        hits.extend(self.search.find(text).into_iter().map(|(range, number)| Hit::new(range, number, role)));
        hits
    }

    /// The secrets in the inside of a JSON string.
    fn in_string(&mut self, written: &[u8], role: Role) -> Vec<Hit> {
        let text = Unescaped::of(written);
        let hits = self.in_plain(&text.bytes, role).into_iter();
        hits.map(|hit| Hit { range: text.written(hit.range), ..hit }).collect()
    }

    /// The secrets in a sentence or a log, which may quote JSON.
    fn in_prose(&mut self, text: &[u8], role: Role) -> Vec<Hit> {
        let mut hits = self.in_plain(text, role);
        if Unescaped::of(text).has_escapes() {
            hits.extend(self.in_string(text, role));
        }
        // Only the end of a log is kept.
        for cut in memchr::memmem::find_iter(text, ELLIPSIS).filter(|_| role == Role::Log) {
            let start = cut + ELLIPSIS.len();
            let end = self.search.end_of_value(&text[start..]);
            hits.extend(end.map(|(length, number)| Hit::new(start..start + length, number, role)));
        }
        hits
    }

    /// The secrets in a message or an event, which may be malformed or cut short.
    fn in_json(&mut self, text: &[u8], role_of: fn(&[&str], &[u8]) -> Role) -> Vec<Hit> {
        let known = self.secrets.len();
        let hits = self.in_json_once(text, role_of);
        // A secret may stand in the text before the member that names it.
        if self.secrets.len() == known { hits } else { self.in_json_once(text, role_of) }
    }

    fn in_json_once(&mut self, text: &[u8], role_of: fn(&[&str], &[u8]) -> Role) -> Vec<Hit> {
        if !scan::is_json_like(text) {
            return self.in_prose(text, Role::Content);
        }
        let (mut hits, mut is_malformed) = (Vec::new(), false);
        scan::all_values(text, &mut |piece| {
            let written = &text[piece.range.clone()];
            let found = match piece.kind {
                Kind::Key => self.in_string(written, Role::Vocabulary),
                Kind::String => self.in_member(piece.keys, written, role_of(piece.keys, written)),
                Kind::Number => Vec::from_iter(self.in_number(piece.keys, written)),
                Kind::Literal | Kind::Garbage => Vec::new(),
            };
            is_malformed |= piece.kind == Kind::Garbage;
            let start = piece.range.start;
            hits.extend(
                found.into_iter().map(|hit| Hit { range: start + hit.range.start..start + hit.range.end, ..hit }),
            );
        });
        if is_malformed {
            hits.extend(self.in_prose(text, Role::Content));
        }
        hits
    }

    /// The secrets in the string that `keys` lead to. Its key may call all of it one.
    fn in_member(&mut self, keys: &[&str], written: &[u8], role: Role) -> Vec<Hit> {
        let key = keys.last().copied().unwrap_or_default();
        let value = || String::from_utf8_lossy(&Unescaped::of(written).bytes).into_owned();
        if role == Role::Content && roles::is_offered_choice(keys) && !self.numbers.contains_key(&value()) {
            let number = self.number_of(&value(), Role::Log);
            self.secrets[number].is_public = true;
        }
        if role == Role::Content && is_secret_name(key) {
            let value = value();
            if named::is_named_secret(key, &value) && value != REDACTED {
                self.add_named(named::without_scheme(&value), role);
                let number = self.add_named(&value, role);
                return vec![Hit { is_named: true, ..Hit::new(0..written.len(), number, role) }];
            }
        }
        self.in_string(written, role)
    }

    /// A PIN or a password may be a number, and so may a known key. A count of tokens is no secret.
    fn in_number(&mut self, keys: &[&str], written: &[u8]) -> Option<Hit> {
        let key = keys.last().filter(|_| roles::is_free_form(keys))?;
        let value = str::from_utf8(written).ok()?;
        let is_named = named::is_named_secret(key, value) && !key.ends_with('s') || key.ends_with("pass");
        let number = if is_named { self.add_named(value, Role::Content) } else { self.search.find(written).pop()?.1 };
        Some(Hit { is_named, is_number: true, ..Hit::new(0..written.len(), number, Role::Content) })
    }

    fn is_hidden(&self, hit: &Hit) -> bool {
        let secret = &self.secrets[hit.number];
        hit.role == Role::Log || !secret.is_public && (hit.is_named || hit.role >= secret.hidden_from)
    }

    fn edits(&self, hits: Vec<Hit>, style: Style) -> Edits {
        let replacement = |hit: &Hit| {
            let Secret { symbol, characters, .. } = &self.secrets[hit.number];
            match (style, symbol) {
                (Style::Report, _) if hit.is_number => format!("\"{REDACTED}\""),
                (Style::Report, Some(name)) => format!("<{name}>"),
                (Style::Report, None) => REDACTED.to_owned(),
                (Style::Transcript, _) if hit.is_number => format!("1{}", "0".repeat(hit.range.len() - 1)),
                (Style::Transcript, _) => {
                    let number = (hit.number + 1).to_string();
                    let word = &"REDACTED"[..characters.saturating_sub(number.len()).clamp(1, 8)];
                    format!("{word}{number:x<0$}", characters.saturating_sub(word.len()).min(1000))
                }
            }
        };
        hits.iter().filter(|hit| self.is_hidden(hit)).map(|hit| (hit.range.clone(), replacement(hit))).collect()
    }

    /// For a program's log, or an error that may quote one.
    pub fn hide_log(&mut self, text: &mut String) {
        let hits = self.in_prose(text.as_bytes(), Role::Log);
        scan::replace_in(text, self.edits(hits, Style::Report));
    }
}
