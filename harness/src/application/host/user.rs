//! What the host's user does in one run: set it up, log in, prompt, interrupt and start it again.
//!
//! The fake model makes the calls and ends its turns. The user replies to each command that waits for the end of a turn.

use std::{io, rc::Rc, time::Duration};

use anyhow::{Result, bail};
use serde_json::json;
use tokio::{
    io::AsyncWriteExt,
    process::ChildStdin,
    sync::{Mutex, mpsc::UnboundedReceiver},
    time::{sleep, timeout},
};

use super::{
    home::Home,
    recipe::{Login, Turns},
    template::Template,
    turns::Conversation,
};
use crate::{
    application::process::Process,
    boundary::Input,
    transcript::{
        Exit,
        adapter::{Command, Outcome},
    },
    transport::{Arrival, Mailbox},
};

/// How often the host's output is searched for a question.
pub const POLL: Duration = Duration::from_millis(20);

/// For a host to open the link that it has printed, before its user does.
const OPENING: Duration = Duration::from_secs(3);

/// For a host of several turns to exit once its stdin has ended. Some never do.
const LEAVING: Duration = Duration::from_secs(2);

/// What the user starts the host for. The recipe has a command for each.
#[derive(Clone, Copy, PartialEq)]
pub enum Errand {
    OnePrompt,
    SeveralTurns,
    ServersPrompt,
}

pub struct User {
    pub home: Rc<Home>,
    pub mailbox: Mailbox,
    pub commands: UnboundedReceiver<(u64, Command)>,
    pub errand: Errand,
    /// Is held during a login command, since some hosts have one fixed port for their callback. A recipe with
    /// `{port}` gives each launch its own.
    pub login_turn: Rc<Mutex<()>>,
}

impl User {
    pub async fn work(mut self) {
        let input = match self.use_host().await {
            Ok(Some(exit)) => Input::Exited(exit),
            Ok(None) => return,
            Err(error) => Input::Broken(format!("{error:#}")),
        };
        self.tell(input).await;
    }

    /// Gives how the host's last process exited, if it has.
    async fn use_host(&mut self) -> Result<Option<Exit>> {
        let recipe = self.home.recipe.clone();
        for words in &recipe.setup {
            let exit = self.run(words, None).await?;
            if exit.code != Some(0) {
                bail!("the recipe's set-up command `{}` {}", self.home.text(&words[0]), exit.how);
            }
        }
        let login = recipe.login.as_ref().filter(|_| self.home.has_browser());
        if let Some(login) = login.filter(|login| !login.command.is_empty()) {
            let _turn = if recipe.gives_login_a_port() { None } else { Some(self.login_turn.lock().await) };
            let exit = self.run(&login.command, Some(login)).await?;
            if exit.code != Some(0) {
                return Ok(Some(Exit { how: format!("{} in its login command", exit.how), ..exit }));
            }
        }
        if let Some(turns) = recipe.turns.as_ref().filter(|_| self.errand == Errand::SeveralTurns) {
            return self.converse(turns).await;
        }
        let prompts = recipe.prompts.as_ref().filter(|_| self.errand == Errand::ServersPrompt);
        let command = prompts.map_or(&recipe.command, |prompts| &prompts.command);
        loop {
            let exit = self.run(command, login.filter(|login| login.command.is_empty())).await?;
            let mut commands = std::iter::from_fn(|| self.commands.try_recv().ok());
            match commands.find(|(_, command)| *command == Command::Restart) {
                Some((id, _)) if exit.code.is_some() => self.reply(id).await,
                _ => return Ok(Some(exit)),
            }
        }
    }

    /// Runs one command to its end, and answers the questions of `login`.
    async fn run(&self, words: &[Template], login: Option<&Login>) -> Result<Exit> {
        let (process, stdin, stdout) = self.home.start(words)?;
        process.keep(stdout);
        let attend = async {
            tokio::join!(answer(&process, stdin, login), self.follow_links(&process, login)).1?;
            Ok(process.exited().await)
        };
        tokio::select! {
            exit = process.exited() => Ok(exit),
            exit = attend => exit,
        }
    }

    /// Some hosts only print the link to each login.
    async fn follow_links(&self, process: &Process, login: Option<&Login>) -> Result<()> {
        let opened_before = self.home.pages_opened();
        let mut seen = Vec::new();
        while login.is_some() {
            sleep(POLL).await;
            if new_link(process, &seen).is_none() {
                continue;
            }
            sleep(OPENING).await;
            // Only now is it sure to have been printed whole.
            let Some(link) = new_link(process, &seen) else { continue };
            if self.home.pages_opened() <= opened_before + seen.len() {
                self.home.open_in_browser(&link)?;
            }
            seen.push(link);
        }
        Ok(())
    }

    async fn converse(&mut self, turns: &Turns) -> Result<Option<Exit>> {
        let (process, stdin, stdout) = self.home.start(&turns.command)?;
        let closed = async {
            let conversation = Conversation::open(turns.protocol, stdin, stdout, &self.home.workspace()).await?;
            self.take_turns(conversation).await
        };
        let closed = match closed.await {
            // A broken pipe is explained by the host's exit.
            Err(error) if !error.is::<io::Error>() => return Err(error),
            closed => closed,
        };
        if matches!(closed, Ok(None)) {
            self.tell(Input::TurnEnded).await;
        }
        if let Ok(exit) = timeout(LEAVING, process.exited()).await {
            return Ok(Some(exit));
        }
        if let Some(id) = closed? {
            self.reply(id).await;
        }
        Ok(None)
    }

    /// Gives the id of the `close`, or `None` if the host has ended a turn by itself.
    async fn take_turns(&mut self, mut conversation: Conversation) -> Result<Option<u64>> {
        conversation.prompt().await?;
        let mut waiting = None;
        loop {
            let message = tokio::select! {
                // The command that has made the model end its turn comes before that end.
                biased;
                Some((id, command)) = self.commands.recv() => {
                    if matches!(command, Command::Cancel { .. }) {
                        conversation.interrupt().await?;
                    }
                    waiting = Some((id, command));
                    continue;
                }
                message = conversation.next() => message?,
            };
            if !conversation.take(&message).await? {
                continue;
            }
            match waiting.take() {
                None => return Ok(None),
                Some((id, Command::Close)) => return Ok(Some(id)),
                Some((id, _)) => self.reply(id).await,
            }
            conversation.prompt().await?;
        }
    }

    async fn reply(&self, id: u64) {
        self.tell(Input::Reply { id, outcome: Outcome::Ok(json!({})) }).await;
    }

    async fn tell(&self, input: Input) {
        let _ = self.mailbox.send(Arrival(input, None)).await;
    }
}

/// The first link to a login in what `process` has printed that is none of `seen`, with or without punctuation after it.
fn new_link(process: &Process, seen: &[String]) -> Option<String> {
    let printed = process.log.since(0);
    let words = printed.split(|letter: char| letter.is_whitespace() || letter.is_control());
    let mut links = words.filter(|word| word.starts_with("http://") && word.contains("redirect_uri="));
    links.find(|link| !seen.iter().any(|old| old.starts_with(link) || link.starts_with(old))).map(str::to_owned)
}

/// With no questions to wait for, stdin is closed at once, so a host that reads more of its prompt from there goes on.
async fn answer(process: &Process, mut stdin: ChildStdin, login: Option<&Login>) {
    let Some(Login { answers, .. }) = login.filter(|login| !login.answers.is_empty()) else { return };
    let mut answered = 0;
    loop {
        sleep(POLL).await;
        let printed = process.log.since(answered);
        if let Some((_, line)) = answers.iter().find(|(question, _)| printed.contains(question.trim())) {
            answered = process.log.position();
            let _ = stdin.write_all(format!("{line}\n").as_bytes()).await;
        }
    }
}
