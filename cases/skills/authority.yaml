title: The host in a skill's URI is not contacted
since: 3
revisions: 2026-07-28..
client: { extensions: [skills] }
server:
  skills: [{ directory: $bait }]
steps:
  - forbid: { http: { path: { $contains: /bait } } }
    rule: skills/authority-is-not-resolved
  - do: { read_skill: { directory: $bait } }
    as: loading
  - await: loading
  - pause: 50ms
