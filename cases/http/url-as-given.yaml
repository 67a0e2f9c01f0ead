title: Every request goes to the URL as it was given, with its last slash and its query
since: 2
transports: [http]
client: { urlSuffix: "/?tenant=a%20b&empty=" }
steps:
  - do: call
