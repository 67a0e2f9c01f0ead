//! Tests of the whole program. They are one binary, since linking is most of the time that building one takes.

mod faults;
mod support;
