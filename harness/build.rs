//! `include_dir!` does not notice added or removed files on its own.

fn main() {
    println!("cargo::rerun-if-changed=cases");
    println!("cargo::rerun-if-changed=hosts/recipes");
    println!("cargo::rerun-if-changed=schemas");
}
