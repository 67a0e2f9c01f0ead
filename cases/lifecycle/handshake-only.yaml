title: A client that only shakes hands does so rightly
since: 2
revisions: ..2025-11-25
official: { scenario: initialize }
steps:
  - do: connect
    as: connecting
  - expect: { method: notifications/initialized }
