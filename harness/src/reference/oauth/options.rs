//! The options for authorization that the built-in cases set.

use std::rc::Rc;

use serde_json::{Value, json};

use super::{Client, Failure, Memory, text};
use crate::{
    protocol::oauth::{Form, REFRESH_TOKEN},
    reference::failure::Outcome,
};

pub const OPTIONS: &[&str] = &[
    "authBackup",
    "authCallback",
    "authClearStore",
    "authLogin",
    "authLogout",
    "authOwnAssertion",
    "authParameters",
    "authRefresh",
    "authResource",
    "authScopes",
    "authStatus",
    "authStoreFile",
    "authTokens",
];

impl Client {
    /// Carries out a `use` command.
    pub async fn use_auth_option(self: &Rc<Self>, command: &Value) -> Outcome {
        let memory = &self.oauth.memory;
        let tokens = memory.borrow().tokens.clone();
        let server = memory.borrow().server.clone();
        match text(&command["option"]) {
            "authBackup" if command["with"] == "save" => memory.borrow_mut().backup = tokens,
            "authBackup" => {
                let backup = memory.borrow().backup.clone();
                memory.borrow_mut().tokens = backup;
            }
            "authClearStore" => drop(memory.replace(Memory::default())),
            "authCallback" if command["with"] != "twice" => {
                return Err(Failure::new("the callback belongs to another login"));
            }
            "authLogin" | "authCallback" => self.renew(&Form::default(), &tokens["access_token"]).await?,
            "authLogout" => {
                memory.borrow_mut().tokens = Value::Null;
                let revoked = match server {
                    Some(server) if command["with"] == "revoke" => self.revoke(&server, &tokens).await.is_ok(),
                    _ => false,
                };
                return Ok(json!({"revoked": revoked}));
            }
            "authRefresh" => match (server, tokens[REFRESH_TOKEN].as_str()) {
                (Some(server), Some(token)) => self.refresh(&server, token).await?,
                _ => return Err(Failure::new("there is no refresh token")),
            },
            "authStatus" => return Ok(json!({"loggedIn": !tokens.is_null()})),
            _ => {}
        }
        Ok(json!({}))
    }

    /// The token that the application supplies at present, if it supplies any.
    pub(super) fn given_token(&self) -> Option<String> {
        self.option("authTokens")[self.oauth.memory.borrow().refused_given_tokens].as_str().map(String::from)
    }

    /// Turns to the application's next token.
    pub(super) fn replace_given_token(&self) -> Result<(), Failure> {
        let next = self.oauth.memory.borrow().refused_given_tokens + 1;
        if self.option("authTokens")[next].is_null() {
            return Err(Failure::new("the server refuses the application's token"));
        }
        self.oauth.memory.borrow_mut().refused_given_tokens = next;
        Ok(())
    }

    /// The application's scopes, or else those that the server suggests.
    pub(super) fn scopes_or(&self, suggested: Vec<String>) -> Vec<String> {
        serde_json::from_value(self.option("authScopes")).unwrap_or(suggested)
    }
}
