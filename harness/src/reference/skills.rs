//! The Skills extension: loading a skill, and holding each file to its entry.

use std::{cell::RefCell, collections::HashMap, rc::Rc};

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{
    client::Client,
    failure::{Failure, Outcome},
    lapse::Lapse,
};

const EXTENSION: &str = "io.modelcontextprotocol/skills";
const SKILL_FILE: &str = "SKILL.md";

#[derive(Default)]
pub struct Skills {
    /// The entries of the latest listing, each until its skill is loaded.
    listed: RefCell<Vec<Value>>,
    /// The entry from which each skill was loaded, by its URI.
    held: RefCell<HashMap<String, Value>>,
    /// The files that have been verified, by their digest.
    files: RefCell<HashMap<String, Vec<u8>>>,
}

impl Skills {
    pub fn learn(&self, listing: &Value) {
        self.listed.replace(listing["skills"].as_array().cloned().unwrap_or_default());
    }

    fn take_listed(&self, uri: &str) -> Option<Value> {
        self.listed.borrow_mut().extract_if(.., |entry| entry["uri"] == uri).next()
    }
}

impl Client {
    pub fn server_has_skills(&self) -> bool {
        self.server_capabilities.borrow()["extensions"].get(EXTENSION).is_some() || self.has(Lapse::AssumesExtensions)
    }

    /// Carries out a `read_skill` command.
    pub async fn read_skill(self: &Rc<Self>, command: &Value) -> Outcome {
        let uri = command["uri"].as_str().unwrap_or_default();
        let bytes = match command["path"].as_str() {
            None => self.load_skill(uri).await?,
            Some(path) => {
                let entry =
                    self.skills.held.borrow().get(uri).cloned().ok_or(Failure::new("the skill is not loaded"))?;
                let root = uri.strip_suffix(SKILL_FILE).unwrap_or(uri);
                self.read_file(&entry, &format!("{root}{path}")).await?
            }
        };
        Ok(match String::from_utf8(bytes) {
            Ok(text) => json!({"text": text}),
            Err(binary) => json!({"blob": BASE64_STANDARD.encode(binary.as_bytes())}),
        })
    }

    async fn load_skill(self: &Rc<Self>, uri: &str) -> Result<Vec<u8>, Failure> {
        if !self.server_has_skills() {
            return Err(Failure::new("the server has no skills"));
        }
        let entry = match self.skills.take_listed(uri) {
            Some(entry) => entry,
            None if self.has(Lapse::LoadsOnlyListedSkills) => return Err(Failure::new("there is no such skill")),
            None => match self.ask("skills/get", json!({"uri": uri})).await {
                Err(_) if self.has(Lapse::TrustsSkillScheme) => return self.fetch_file(uri).await,
                answer => answer?["skill"].take(),
            },
        };
        if !entry["resources"].is_array() && entry["resources"] != "dynamic" {
            return Err(Failure::new("the skill's entry is invalid"));
        }
        if self.has(Lapse::FetchesWholeSkill) {
            for file in entry["resources"].as_array().into_iter().flatten() {
                self.fetch_file(file["uri"].as_str().unwrap_or_default()).await?;
            }
        }
        let bytes = self.read_file(&entry, uri).await?;
        let (found, promised) = (frontmatter(&bytes), &entry["frontmatter"]);
        let agrees = |field: &str| found.as_ref().is_some_and(|found| found[field] == promised[field]);
        let is_taken_for_same = self.has(Lapse::IgnoresFrontmatter)
            || self.has(Lapse::ComparesOnlyRequiredFields) && agrees("name") && agrees("description");
        if found.as_ref() != Some(promised) && !is_taken_for_same {
            return Err(Failure::new("the skill's front matter differs from its entry"));
        }
        self.skills.held.borrow_mut().insert(uri.to_owned(), entry);
        Ok(bytes)
    }

    async fn read_file(self: &Rc<Self>, entry: &Value, uri: &str) -> Result<Vec<u8>, Failure> {
        let Some(files) = entry["resources"].as_array() else { return self.fetch_file(uri).await };
        let Some(file) = files.iter().find(|file| file["uri"] == uri) else {
            if self.has(Lapse::ReadsUnlistedFiles) {
                return self.fetch_file(uri).await;
            }
            return Err(Failure::new("the skill's entry does not list the file"));
        };
        let digest = file["digest"].as_str().unwrap_or_default();
        let key = if self.has(Lapse::CachesFilesByUri) { uri } else { digest };
        if let Some(cached) = self.skills.files.borrow().get(key).filter(|_| !self.has(Lapse::CachesNoFiles)) {
            return Ok(cached.clone());
        }
        let bytes = self.fetch_file(uri).await?;
        if file["size"] != bytes.len() && !self.has(Lapse::IgnoresSize) {
            return Err(Failure::new("the file has another size than its entry says"));
        }
        let hex: String = Sha256::digest(&bytes).iter().map(|byte| format!("{byte:02x}")).collect();
        if digest.strip_prefix("sha256:") != Some(&hex) && !self.has(Lapse::IgnoresDigest) {
            return Err(Failure::new("the file has another digest than its entry says"));
        }
        self.skills.files.borrow_mut().insert(key.to_owned(), bytes.clone());
        Ok(bytes)
    }

    async fn fetch_file(self: &Rc<Self>, uri: &str) -> Result<Vec<u8>, Failure> {
        let result = self.ask("resources/read", json!({"uri": uri})).await?;
        let content = &result["contents"][0];
        let text = content["text"].as_str().map(|text| text.as_bytes().to_vec());
        let blob = || BASE64_STANDARD.decode(content["blob"].as_str()?).ok();
        text.or_else(blob).ok_or(Failure::new("the result has no content"))
    }
}

fn frontmatter(file: &[u8]) -> Option<Value> {
    let text = std::str::from_utf8(file).ok()?.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let rest = text.strip_prefix("---\n")?;
    // The last line break belongs to the front matter, since a block scalar may keep it.
    let yaml = &rest[..=rest.find("\n---")?];
    serde_saphyr::from_str_with_options(yaml, serde_saphyr::options! { strict_booleans: true }).ok()
}
