//! Generates `include/dungeon.h` from the doc comments and signatures in `src/ffi`.

use std::{env, error::Error, fs, path::PathBuf};

const CONFIG: &str = "cbindgen.toml";
const SOURCES: [&str; 2] = ["src/ffi/types.rs", "src/ffi/functions.rs"];

fn main() -> Result<(), Box<dyn Error>> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    println!("cargo::rerun-if-changed={CONFIG}");
    let config = cbindgen::Config::from_file(root.join(CONFIG))?;
    let mut builder = cbindgen::Builder::new().with_config(config);
    for source in SOURCES {
        println!("cargo::rerun-if-changed={source}");
        // `with_crate` would run `cargo metadata`, which may write files or want the network.
        builder = builder.with_src(root.join(source));
    }
    let mut bytes = Vec::new();
    builder.generate()?.write(&mut bytes);
    let mut header = String::from_utf8(bytes)?;
    for part in ["MAJOR", "MINOR", "PATCH"] {
        let number = env::var(format!("CARGO_PKG_VERSION_{part}"))?;
        header = header.replace(&format!("@{part}@"), &number);
    }

    // Writing only on a difference lets a read-only checkout build.
    let path = root.join("include/dungeon.h");
    if !fs::read_to_string(&path).is_ok_and(|current| current == header) {
        fs::create_dir_all(root.join("include"))?;
        fs::write(&path, header).map_err(|error| {
            format!("{} is stale and cannot be written: {error}", path.display())
        })?;
    }
    Ok(())
}
