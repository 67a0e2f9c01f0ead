title: The client does not use a version that server/discover left out
revisions: 2026-07-28..
client: { detects: version }
server: { hold: [server/discover] }
steps:
  - do: connect
    as: connecting
  - expect: { method: server/discover }
    as: probe
    until: connecting
  - forbid: { method: tools/call }
    rule: versioning/uses-discovered-version
  - reply: { result: { supportedVersions: ["2099-01-01"] } }
    to: probe
  - await: connecting
    returns: { ok: $present }
    optional: true
  - do: call
    optional: true
