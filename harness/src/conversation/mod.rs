//! Reads a transcript as sessions, requests with their answers, round trips and streams.
