//! Reads the logs that people have as transcripts.
