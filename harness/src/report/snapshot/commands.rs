//! The application's commands, as a rendition words them.

use serde_json::{Value, json};

use super::normalise::Normaliser;
use crate::{
    protocol::extension::SKILL_FILE,
    transcript::adapter::{Command, Root},
};

/// `None` for a command that has no line: a request shows on the wire, and every run ends with `close`.
pub fn describe(command: &Command, normaliser: &Normaliser) -> Option<String> {
    let roots = |roots: &[Root]| {
        let roots = roots.iter().map(|root| json!(Root { path: None, ..root.clone() }));
        normaliser.value(&json!({"roots": Value::from_iter(roots)}))["roots"].to_string()
    };
    let text = match command {
        Command::Connect(connect) if connect.model.is_some() => "connect with a model".to_owned(),
        Command::Connect(connect) => {
            let mut text = "connect".to_owned();
            if let Some(given) = &connect.roots {
                text += &format!(" roots={}", roots(given));
            }
            if connect.list_changed {
                text += " listChanged";
            }
            if let Some(sampling) = &connect.sampling {
                text += &format!(" sampling={}", json!(sampling.answer));
            }
            if let Some(elicitation) = &connect.elicitation {
                text += &format!(" elicitation={}", json!(elicitation.action));
            }
            text
        }
        Command::SetRoots { roots: given } => format!("set_roots {}", roots(given)),
        Command::BreakRoots
        | Command::Cancel { .. }
        | Command::Notification { .. }
        | Command::Listen { .. }
        | Command::HoldCallbacks
        | Command::ReleaseCallbacks
        | Command::Callback { .. }
        | Command::Restart
        | Command::NextPrompt
        | Command::Event { .. }
        | Command::SplitTools
        | Command::FinishTasks => command.name().to_owned(),
        Command::ReadSkill { path, .. } => format!("read_skill {}", path.as_deref().unwrap_or(SKILL_FILE)),
        Command::Subscribe(subscription) => format!("subscribe {}", subscription.name),
        Command::Use(call) => format!("use {}", call.option),
        Command::Hello { .. } | Command::Request(_) | Command::Close => return None,
    };
    Some(text)
}
