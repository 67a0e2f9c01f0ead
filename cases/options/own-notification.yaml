title: A notification with a method of the application's own is sent as it is
since: 3
revisions: 2025-11-25..
transports: stdio
steps:
  - do: { use: { option: ownMessages, with: { notification: com.example/typing, params: { text: Hello } } } }
  - { expect: { method: com.example/typing, params: { text: Hello }, id: $absent }, rule: options/take-effect }
