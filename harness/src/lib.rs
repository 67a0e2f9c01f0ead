pub mod outcome;
pub mod protocol;
pub mod text;
