//! Names the shared library, and generates `include/dungeon.h` from the doc comments and signatures
//! in `src/ffi`.

use std::{env, error::Error};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    // Without a SONAME, a program linked by the library's path looks for it at that path for ever.
    // cargo-c, which turns `capi` on, sets a versioned one that this would override.
    let is_elf = env::var_os("CARGO_CFG_UNIX").is_some()
        && env::var("CARGO_CFG_TARGET_VENDOR")? != "apple"
        && env::var("CARGO_CFG_TARGET_ARCH")? != "wasm32";
    if is_elf && env::var_os("CARGO_FEATURE_CAPI").is_none() {
        // Cargo would pass `rustc-link-arg-cdylib` on to the shared libraries of dependent crates.
        println!("cargo::rustc-link-arg=-Wl,-soname,libdungeon.so");
    }
    #[cfg(feature = "header")]
    header::write()?;
    Ok(())
}

#[cfg(feature = "header")]
mod header {
    use std::{env, error::Error, fs, path::PathBuf};

    const CONFIG: &str = "cbindgen.toml";
    const SOURCES: [&str; 3] = ["src/ffi/types.rs", "src/ffi/functions.rs", "src/ffi/wasm.rs"];

    const CALLING_CONVENTION: &str = "DUNGEON_CALL ";

    /// cbindgen cannot put anything between a function's type and its name, where MSVC wants this.
    fn with_calling_convention(header: &str) -> String {
        let (mut text, mut is_in_prototype) = (String::new(), false);
        for line in header.lines() {
            let name = line.find('(').and_then(|end| line[..end].rfind("dungeon_"));
            match name.filter(|_| line.starts_with(char::is_alphabetic)) {
                Some(name) => {
                    text.extend([&line[..name], CALLING_CONVENTION, &line[name..]]);
                    is_in_prototype = true;
                }
                None if is_in_prototype => {
                    text.extend([&" ".repeat(CALLING_CONVENTION.len()), line])
                }
                None => text.push_str(line),
            }
            is_in_prototype &= !line.ends_with(';');
            text.push('\n');
        }
        text
    }

    pub fn write() -> Result<(), Box<dyn Error>> {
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
        let mut header = with_calling_convention(&String::from_utf8(bytes)?);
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
}
