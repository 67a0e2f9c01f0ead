title: Text and structured content that differ both reach the model
since: 2
revisions: 2025-06-18..
client: { model: true }
steps:
  - do: call
    as: call
  - reply:
      result:
        content: [{ type: text, text: Only the text says this }]
        structuredContent: { remark: Only the structured content says this }
  - await: call
