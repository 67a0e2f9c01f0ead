title: A skill whose name, fields and URI are just within their limits is loaded
since: 3
revisions: 2026-07-28..
transports: http
client: { extensions: [skills] }
server:
  skills:
    - { directory: "skill://a", frontmatter: { description: a, compatibility: a, metadata: {} } }
    - { directory: "skill://3d-to-2d" }
    - { directory: "skill://aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa" }
    - directory: skill://longest-fields
      frontmatter: { description: { $text: 1024 }, compatibility: { $text: 500 } }
    - { directory: "skill://metadata", frontmatter: { metadata: { a: b, c: "" } } }
    - { directory: "skill://acme/v1.2/a..b/refunds" }
    - { directory: "skill://acme/sales%20team/refunds" }
    - { directory: "acme:///skills/refunds" }
    - directory: skill://wide-letters
      # 500 characters, of which ten take two UTF-16 units each.
      frontmatter:
        compatibility: "😀a😀a😀a😀a😀a😀a😀a😀a😀a😀aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\
          aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\
          aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\
          aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\
          aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\
          aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"
steps:
  - { do: { read_skill: { directory: "skill://a" } }, as: one-letter }
  - { await: one-letter, returns: &loads { ok: { text: { $contains: steps. } } }, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://3d-to-2d" } }, as: digits }
  - { await: digits, returns: *loads, rule: skills/reads-valid-files }
  - do: { read_skill: { directory: "skill://aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa" } }
    as: longest-name
  - { await: longest-name, returns: *loads, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://longest-fields" } }, as: longest-fields }
  - { await: longest-fields, returns: *loads, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://metadata" } }, as: metadata }
  - { await: metadata, returns: *loads, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://acme/v1.2/a..b/refunds" } }, as: deep-prefix }
  - { await: deep-prefix, returns: *loads, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://acme/sales%20team/refunds" } }, as: escaped-prefix }
  - { await: escaped-prefix, returns: *loads, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "acme:///skills/refunds" } }, as: no-authority }
  - { await: no-authority, returns: *loads, rule: skills/reads-valid-files }
  - { do: { read_skill: { directory: "skill://wide-letters" } }, as: wide-letters }
  - { await: wide-letters, returns: *loads, rule: skills/reads-valid-files }
