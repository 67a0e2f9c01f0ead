title: The snapshot shows what the server is started with
since: 3
transports: [stdio]
client: { environment: default }
steps:
  - do: call
