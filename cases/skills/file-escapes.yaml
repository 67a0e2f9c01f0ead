# The snapshot shows which spellings the client takes for the same file.
title: Reading ends however the escapes in a file's URI are spelt
since: 3
revisions: 2026-07-28..
transports: http
breaks: some of its URIs have escapes that are not UTF-8
client: { extensions: [skills], errors: true }
server:
  skills:
    - { directory: "skill://after-two-bytes", files: [{ path: "%C2%A9a" }] }
    - { directory: "skill://after-three-bytes", files: [{ path: "%E0%A4%85b" }] }
    - { directory: "skill://after-four-bytes", files: [{ path: "%F0%9F%98%80c" }] }
    - { directory: "skill://two-letters", files: [{ path: "de" }] }
    - { directory: "skill://after-a-stray-byte", files: [{ path: "%FFf" }] }
    - { directory: "skill://stray-byte", files: [{ path: "%FE" }] }
    - { directory: "skill://other-stray-byte", files: [{ path: "g%FD" }] }
    - { directory: "skill://cut-short", files: [{ path: "%E4%B8" }] }
    - { directory: "skill://signs", files: [{ path: "h!$&'()*+,;=@" }] }
    - { directory: "skill://other-sign", files: [{ path: "i%5Ej" }] }
    - { directory: "skill://before-a-stray-byte", files: [{ path: "%C2%A9%E0%A4%85%F0%9F%98%80%FF" }] }
    - { directory: "skill://slash", files: [{ path: "m/n" }] }
steps:
  - { do: { read_skill: { directory: "skill://after-two-bytes" } }, as: after-two-bytes-skill }
  - await: after-two-bytes-skill
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
  - { do: { read_skill: { directory: "skill://after-two-bytes", path: "%C2%A9%61" } }, as: after-two-bytes }
  - { await: after-two-bytes, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://after-three-bytes" } }, as: after-three-bytes-skill }
  - { await: after-three-bytes-skill, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://after-three-bytes", path: "%e0%a4%85%62" } }, as: after-three-bytes }
  - { await: after-three-bytes, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://after-four-bytes" } }, as: after-four-bytes-skill }
  - { await: after-four-bytes-skill, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://after-four-bytes", path: "%f0%9f%98%80%63" } }, as: after-four-bytes }
  - { await: after-four-bytes, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://two-letters" } }, as: two-letters-skill }
  - { await: two-letters-skill, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://two-letters", path: "%64%65" } }, as: two-letters }
  - { await: two-letters, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://after-a-stray-byte" } }, as: after-a-stray-byte-skill }
  - { await: after-a-stray-byte-skill, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://after-a-stray-byte", path: "%FF%66" } }, as: after-a-stray-byte }
  - { await: after-a-stray-byte, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://stray-byte" } }, as: stray-byte-skill }
  - { await: stray-byte-skill, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://stray-byte", path: "%25FE" } }, as: stray-byte }
  - { await: stray-byte, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://other-stray-byte" } }, as: other-stray-byte-skill }
  - { await: other-stray-byte-skill, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://other-stray-byte", path: "g%FC" } }, as: other-stray-byte }
  - { await: other-stray-byte, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://cut-short" } }, as: cut-short-skill }
  - { await: cut-short-skill, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://cut-short", path: "%25E4%25B8" } }, as: cut-short }
  - { await: cut-short, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://signs" } }, as: signs-skill }
  - { await: signs-skill, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://signs", path: "h%21%24%26%27%28%29%2A%2B%2C%3B%3D%40" } }, as: signs }
  - { await: signs, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://other-sign" } }, as: other-sign-skill }
  - { await: other-sign-skill, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://other-sign", path: "i%7Bj" } }, as: other-sign }
  - { await: other-sign, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://before-a-stray-byte" } }, as: before-a-stray-byte-skill }
  - { await: before-a-stray-byte-skill, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://before-a-stray-byte", path: "©अ😀%FF" } }, as: before-a-stray-byte }
  - { await: before-a-stray-byte, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://slash" } }, as: slash-skill }
  - { await: slash-skill, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { read_skill: { directory: "skill://slash", path: "m%2Fn" } }, as: slash }
  - { await: slash, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
