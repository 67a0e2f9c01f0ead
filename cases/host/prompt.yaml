title: Every message of a prompt that the user runs reaches the model
since: 3
client: { model: true, runsPrompt: true }
steps:
  - do: connect
    as: connect
  - expect: { method: prompts/get, params: { name: greeting } }
    as: get
    until: connect
  - reply:
      always: true
      result:
        messages:
          - { role: user, content: { type: text, text: Greet the reader in Frisian. } }
          - { role: user, content: { type: text, text: Then add two numbers. } }
    to: get
  - do: call
