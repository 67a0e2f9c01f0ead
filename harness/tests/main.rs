//! Tests of the whole program. They are one binary, since linking is most of the time that building one takes.

mod broken_clients;
mod conversations;
mod docs;
mod explore;
mod faults;
mod layers;
mod overtaking;
mod support;
mod transcripts;
mod users_files;
mod without_adapter;
