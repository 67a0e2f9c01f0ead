title: The application can read what the server writes to stderr
since: 3
revisions: 2025-11-25..
transports: stdio
client: { options: { serverStderr: true } }
server: { habits: [stderr-noise] }
steps:
  - { do: call, rule: stdio/tolerates-stderr }
  - { do: { use: { option: serverStderr } }, as: log }
  - { await: log, returns: { ok: { firstLine: { $contains: is harmless } } }, rule: options/take-effect }
