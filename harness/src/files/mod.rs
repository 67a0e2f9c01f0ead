//! Reading the files that people save, and writing the files that they keep.

mod read;
mod walk;
mod write;
mod yaml;

pub use self::{
    read::{into_text, read_text, text_reader},
    walk::walk,
    write::write_atomic,
    yaml::parse_yaml,
};
