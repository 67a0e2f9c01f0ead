title: A result with an image and a stop reason keeps its shape
client:
  sampling:
    result: { role: assistant, model: "1", stopReason: maxTokens, content: { type: image, data: AA==, mimeType: image/png } }
steps:
  - ask: sampling/createMessage
