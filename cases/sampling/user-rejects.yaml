title: The user's refusal is reported as an error, and the connection goes on working
revisions: 2024-11-05..2025-11-25
client: { sampling: { answer: reject } }
steps:
  - ask: sampling/createMessage
