//! Faults in Skills.

use crate::reference::faults::prelude::*;

const GET: &str = "skills/get";

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "assumes-directory-read",
            "skills/directory-only-if-declared",
            "skills/no-directory-read",
            Sends(|out, _| {
                if out.is(GET) {
                    let root = out.message["params"]["uri"].as_str().and_then(|uri| uri.strip_suffix("/SKILL.md"));
                    out.before.push(out.sibling("resources/directory/read", json!({"uri": root})));
                }
            }),
        ),
        fault(
            "gets-skill-by-directory-first",
            "skills/get-names-skill-file",
            "skills/load",
            Sends(|out, _| {
                if out.is(GET) {
                    let root = out.message["params"]["uri"].as_str().and_then(|uri| uri.strip_suffix("/SKILL.md"));
                    out.before.push(out.sibling(GET, json!({"uri": root})));
                }
            }),
        ),
        fault(
            "keeps-only-known-frontmatter",
            "skills/entries-reach-application",
            "skills/entries",
            Hears(|heard, _| heard.remove("/result/skills/0/frontmatter", "metadata")),
        ),
        fault("prefetches-on-listing", "skills/no-prefetch", "skills/list", Lapses(PrefetchesSkills)).also_breaks(
            "prefetches-on-connecting",
            "skills/no-prefetch",
            "skills/listed-by-host",
        ),
        fault("fetches-whole-skill", "skills/no-prefetch", "skills/load", Lapses(FetchesWholeSkill)).also_breaks(
            "verifies-after-fetching-all",
            "skills/stops-at-failed-verification",
            "skills/other-description",
        ),
        fault("loads-only-listed-skills", "skills/loads-by-uri", "skills/unlisted", Lapses(LoadsOnlyListedSkills)),
        fault(
            "normalises-line-ends",
            "skills/reads-valid-files",
            "skills/file-kinds",
            Hears(|heard, _| {
                if let Some(Value::String(text)) = heard.message.pointer_mut("/result/contents/0/text") {
                    *text = text.replace("\r\n", "\n");
                }
            }),
        ),
        fault(
            "needs-skill-scheme",
            "skills/reads-valid-files",
            "skills/other-scheme",
            Hears(|heard, _| {
                if heard.message["result"]["skill"]["uri"].as_str().is_some_and(|uri| !uri.starts_with("skill://")) {
                    heard.refuse();
                }
            }),
        ),
        fault("ignores-digest", "skills/verifies-digest", "skills/wrong-digest", Lapses(IgnoresDigest)).also_breaks(
            "trusts-supporting-file",
            "skills/verifies-digest",
            "skills/wrong-digest-of-file",
        ),
        fault("ignores-size", "skills/verifies-size", "skills/wrong-size", Lapses(IgnoresSize)),
        fault(
            "ignores-frontmatter",
            "skills/verifies-frontmatter",
            "skills/other-description",
            Lapses(IgnoresFrontmatter),
        )
        .also_breaks("trusts-dynamic-skill", "skills/verifies-frontmatter", "skills/dynamic-other-description"),
        fault(
            "compares-only-required-fields",
            "skills/verifies-frontmatter",
            "skills/further-field",
            Lapses(ComparesOnlyRequiredFields),
        ),
        fault(
            "reads-unlisted-files",
            "skills/reads-only-listed-files",
            "skills/unlisted-file",
            Lapses(ReadsUnlistedFiles),
        ),
        fault(
            "takes-invalid-for-dynamic",
            "skills/refuses-invalid-entry",
            "skills/invalid-entry",
            Hears(|heard, _| {
                if let Some(entry) = heard.message.pointer_mut("/result/skill").filter(|it| !it["resources"].is_array())
                {
                    entry["resources"] = "dynamic".into();
                }
            }),
        ),
        fault(
            "stops-below-512-files",
            "skills/takes-largest-skill",
            "skills/largest",
            Hears(|heard, _| {
                if heard.message["result"]["skill"]["resources"].as_array().is_some_and(|files| files.len() >= 512) {
                    heard.refuse();
                }
            }),
        ),
        fault(
            "keys-skills-by-name",
            "skills/keeps-names-apart",
            "skills/same-name",
            Hears(|heard, _| {
                if let Some(Value::Array(entries)) = heard.message.pointer_mut("/result/skills") {
                    entries.dedup_by_key(|entry| entry["frontmatter"]["name"].clone());
                }
            }),
        ),
        fault(
            "shares-entries-among-servers",
            "skills/keeps-servers-apart",
            "skills/two-servers",
            Hears(|heard, memory| {
                let Some(entry) = heard.message.pointer_mut("/result/skill") else { return };
                let known = &mut memory.shared_notes.borrow_mut()[entry["uri"].to_string()];
                if known.is_null() {
                    *known = entry.clone();
                }
                *entry = known.clone();
            }),
        ),
        fault(
            "trusts-skill-scheme",
            "skills/scheme-makes-no-skill",
            "skills/plain-resource",
            Lapses(TrustsSkillScheme),
        ),
        fault(
            "fetches-skill-from-its-host",
            "skills/authority-is-not-resolved",
            "skills/authority",
            Hears(|heard, _| heard.fetches = heard.message["result"]["skill"]["uri"].as_str().map(String::from)),
        ),
        fault("caches-files-by-uri", "skills/reads-changed-file-again", "skills/changed", Lapses(CachesFilesByUri)),
        fault("caches-no-files", "skills/caches-files", "skills/read-twice", Lapses(CachesNoFiles)),
    ]
}
