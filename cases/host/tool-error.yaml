title: The text of a tool's error reaches the model
since: 2
client: { model: true }
steps:
  - do: call
    as: call
  - reply: { result: { isError: true, content: [{ type: text, text: The second number must be odd. }] } }
  - await: call
