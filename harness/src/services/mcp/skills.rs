//! The skills that a server offers: their entries, their files and their directories.

use std::borrow::Cow;

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

use super::answers;
use crate::{decode, protocol::extension::SKILL_FILE};

/// The most bytes that the extension lets one skill have.
const MOST_BYTES: usize = 16 << 20;

/// A skill as a case describes it. The server works out the digests and sizes.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Skill<'a> {
    /// The URI of its root, whose last segment is its name.
    directory: &'a str,
    /// Members beside `name`, or in place of the default `description`.
    #[serde(default)]
    frontmatter: Map<String, Value>,
    /// The lines that `SKILL.md` has after `name` and `description`, in place of the other members of `frontmatter`.
    yaml: Option<&'a str>,
    /// `SKILL.md` is among them whether or not it is named.
    #[serde(default, borrow)]
    files: Vec<File<'a>>,
    /// Members to put into its entry.
    #[serde(default)]
    entry: Map<String, Value>,
    /// `skills/list` leaves it out.
    #[serde(default)]
    unlisted: bool,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct File<'a> {
    path: &'a str,
    text: Option<&'a str>,
    /// Its bytes in base64.
    blob: Option<&'a str>,
    /// It is a text of this many letters, which is made only when it is needed.
    size: Option<usize>,
    /// The text that a read gets in place of the one that the entry describes.
    serves: Option<&'a str>,
    /// Members to put into its item of the entry's `resources`.
    #[serde(default)]
    entry: Map<String, Value>,
    /// The entry leaves it out.
    #[serde(default)]
    unlisted: bool,
}

/// Finds a mistake in the skills of a case.
pub fn check(skills: &[Value]) -> Result<(), String> {
    for (index, written) in skills.iter().enumerate() {
        let in_place = |cause: String| format!("skills[{index}]: {cause}");
        let skill: Skill = decode::from_value(written).map_err(in_place)?;
        for file in &skill.files {
            file.check().map_err(|cause| in_place(format!("the file `{}` {cause}", file.path)))?;
        }
    }
    Ok(())
}

fn read_all(skills: &[Value]) -> impl Iterator<Item = Skill<'_>> {
    skills.iter().filter_map(|written| Skill::deserialize(written).ok()).map(|mut skill| {
        if skill.files.iter().all(|file| file.path != SKILL_FILE) {
            skill.files.insert(0, File { path: SKILL_FILE, ..File::default() });
        }
        skill
    })
}

/// The entries for `skills/list`.
pub fn listed(skills: &[Value]) -> Vec<Value> {
    read_all(skills).filter(|skill| !skill.unlisted).map(|skill| skill.entry()).collect()
}

/// The entry of the skill whose `SKILL.md` has this URI.
pub fn entry(skills: &[Value], uri: &str) -> Option<Value> {
    read_all(skills).find(|skill| skill.path_of(uri) == Some(SKILL_FILE)).map(|skill| skill.entry())
}

/// Whether `uri` lies in the directory of a skill.
pub fn covers(skills: &[Value], uri: &str) -> bool {
    read_all(skills).any(|skill| skill.path_of(uri).is_some())
}

/// The one item of `contents` that a read of this file gets.
pub fn content(skills: &[Value], uri: &str) -> Option<Value> {
    read_all(skills).find_map(|skill| {
        let file = skill.files.iter().find(|file| Some(file.path) == skill.path_of(uri))?;
        Some(match (file.serves, file.blob) {
            (Some(text), _) => json!({"uri": uri, "text": text}),
            (None, Some(blob)) => json!({"uri": uri, "blob": blob}),
            (None, None) => json!({"uri": uri, "text": skill.text_of(file)}),
        })
    })
}

/// The files and directories directly inside `directory`, or `None` if there is no such directory.
pub fn children(skills: &[Value], directory: &str) -> Option<Vec<Value>> {
    let mut children = Vec::new();
    for skill in read_all(skills) {
        for uri in skill.files.iter().map(|file| skill.uri_of(file.path)) {
            let Some(below) = below(directory, &uri) else { continue };
            let name = below.split('/').next().unwrap_or_default();
            let mut child = json!({"uri": format!("{directory}/{name}"), "name": name});
            if name != below {
                child["mimeType"] = "inode/directory".into();
            }
            if !children.contains(&child) {
                children.push(child);
            }
        }
    }
    (!children.is_empty()).then_some(children)
}

fn below<'a>(directory: &str, uri: &'a str) -> Option<&'a str> {
    uri.strip_prefix(directory)?.strip_prefix('/')
}

impl Skill<'_> {
    fn uri_of(&self, path: &str) -> String {
        format!("{}/{path}", self.directory)
    }

    fn path_of<'u>(&self, uri: &'u str) -> Option<&'u str> {
        below(self.directory, uri)
    }

    fn frontmatter(&self) -> Value {
        let name = self.directory.rsplit('/').next();
        answers::changed(Some(json!({"name": name, "description": "A skill of mcp-proctor."})), &self.frontmatter)
    }

    fn yaml(&self) -> String {
        let frontmatter = self.frontmatter();
        let members = frontmatter.as_object().into_iter().flatten();
        let generated =
            members.filter(|(key, _)| self.yaml.is_none() || matches!(key.as_str(), "name" | "description"));
        // JSON is also YAML.
        let generated = generated.map(|(key, value)| format!("{key}: {value}\n"));
        let given = self.yaml.into_iter().flat_map(|yaml| yaml.split_terminator('\n')).map(|line| format!("{line}\n"));
        generated.chain(given).collect()
    }

    fn text_of<'f>(&self, file: &File<'f>) -> Cow<'f, str> {
        match (file.text, file.size) {
            (Some(text), _) => text.into(),
            (None, Some(size)) => "a".repeat(size).into(),
            (None, None) if file.path == SKILL_FILE => format!("---\n{}---\nFollow these steps.\n", self.yaml()).into(),
            (None, None) => format!("The file {}.\n", file.path).into(),
        }
    }

    fn entry(&self) -> Value {
        let resources: Vec<_> = self.files.iter().filter(|file| !file.unlisted).map(|file| self.item(file)).collect();
        let entry = json!({"uri": self.uri_of(SKILL_FILE), "frontmatter": self.frontmatter(), "resources": resources});
        answers::changed(Some(entry), &self.entry)
    }

    fn item(&self, file: &File) -> Value {
        let bytes = match file.blob {
            Some(blob) => BASE64_STANDARD.decode(blob).unwrap_or_default(),
            None => self.text_of(file).into_owned().into_bytes(),
        };
        let digest: String = Sha256::digest(&bytes).iter().map(|byte| format!("{byte:02x}")).collect();
        let item = json!({"uri": self.uri_of(file.path), "digest": format!("sha256:{digest}"), "size": bytes.len()});
        answers::changed(Some(item), &file.entry)
    }
}

impl File<'_> {
    fn check(&self) -> Result<(), &'static str> {
        let forms = [self.text.is_some(), self.blob.is_some(), self.size.is_some()];
        if forms.into_iter().filter(|is_given| *is_given).count() > 1 {
            return Err("has more than one of `text`, `blob` and `size`");
        }
        if self.blob.is_some_and(|blob| BASE64_STANDARD.decode(blob).is_err()) {
            return Err("has a `blob` that is not base64");
        }
        if self.size > Some(MOST_BYTES) {
            return Err("has a `size` above 16 MiB");
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[test]
    fn an_entry_describes_the_bytes_of_each_file() {
        let files = json!([{"path": "a/abc.txt", "text": "abc"}, {"path": "a/b/abc.bin", "blob": "YWJj"}]);
        let skills = [json!({"directory": "skill://team/pdf", "files": files})];
        let entry = entry(&skills, "skill://team/pdf/SKILL.md").unwrap();
        // The first example of FIPS 180-2.
        let digest = "sha256:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
        assert_eq!(entry["frontmatter"]["name"], "pdf");
        assert_eq!(entry["resources"][1], json!({"uri": "skill://team/pdf/a/abc.txt", "digest": digest, "size": 3}));
        assert_eq!(entry["resources"][2]["digest"], digest);
        let names =
            |directory| Some(Value::from_iter(children(&skills, directory)?.iter().map(|it| it["name"].clone())));
        assert_eq!(names("skill://team/pdf/a"), Some(json!(["abc.txt", "b"])));
        assert_eq!(names("skill://team/pd"), None);
    }

    #[test]
    fn given_yaml_takes_the_place_of_further_members() {
        let skills = [json!({"directory": "skill://a", "frontmatter": {"size": 16}, "yaml": "size: 0x10"})];
        let text = "---\nname: \"a\"\ndescription: \"A skill of mcp-proctor.\"\nsize: 0x10\n---\nFollow these steps.\n";
        assert_eq!(content(&skills, "skill://a/SKILL.md").unwrap()["text"], text);
        assert_eq!(entry(&skills, "skill://a/SKILL.md").unwrap()["frontmatter"]["size"], 16);
    }

    #[rstest]
    #[case(json!({"files": []}), "skills[0]: missing field `directory`")]
    #[case(json!({"directory": "skill://a", "files": [{"path": "b", "txt": ""}]}), "files[0]")]
    #[case(json!({"directory": "skill://a", "files": [{"path": "b", "blob": "?"}]}), "`b` has a `blob` that is not")]
    #[case(json!({"directory": "skill://a", "files": [{"path": "b", "text": "", "size": 1}]}), "more than one of")]
    #[case(json!({"directory": "skill://a", "files": [{"path": "b", "size": u64::MAX}]}), "above 16 MiB")]
    fn a_mistake_is_named(#[case] skill: Value, #[case] expected: &str) {
        let cause = check(&[skill]).unwrap_err();
        assert!(cause.contains(expected), "{cause}");
    }
}
