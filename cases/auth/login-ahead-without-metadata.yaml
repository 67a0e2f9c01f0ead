title: A login that the application starts ends when the metadata is missing
since: 3
revisions: 2026-07-28
transports: [http]
breaks: The resource metadata is missing
client: { errors: true }
auth:
  guardsOnlyCalls: true
  phases:
    - responses: { metadata: { status: 404 } }
    - {}
    - responses: { resourceMetadata: { status: 404 } }
steps:
  - do: connect
  - { do: { use: { option: authLogin } }, as: none }
  - { await: none, returns: { $either: [{ ok: $present }, { error: $present }] }, rule: options/take-effect }
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
  - { do: { use: { option: authLogin } }, as: both }
  - { await: both, returns: { ok: $present }, rule: options/take-effect }
  - disrupt: expire-tokens
  - { do: { use: { option: authLogin } }, as: gone }
  - { await: gone, returns: { $either: [{ ok: $present }, { error: $present }] }, rule: options/take-effect }
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
