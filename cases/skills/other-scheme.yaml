title: A skill under another scheme and a prefix is loaded, and its paths start at its own root
since: 3
revisions: 2026-07-28..
client: { extensions: [skills] }
server:
  skills:
    - directory: github://acme/repo/skills/refunds
      files: [{ path: examples/email.md, text: Dear customer }]
steps:
  - do: { read_skill: { directory: "github://acme/repo/skills/refunds" } }
    as: loading
  - await: loading
    returns: { ok: { text: { $contains: Follow these steps. } } }
    rule: skills/reads-valid-files
  - do: { read_skill: { directory: "github://acme/repo/skills/refunds", path: examples/email.md } }
    as: reading
  - await: reading
    returns: { ok: { text: Dear customer } }
    rule: skills/reads-valid-files
