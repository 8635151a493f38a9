// Builds what the package holds beside its source:
// - built-by-npm-pack.js, the library for WebAssembly in base64. A module that holds its own
//   bytes loads the same way in Node, in a browser and through any bundler. A failed import can
//   have no message of its own, so the name says how to make the file.
// - dist/, a CommonJS copy of the package with its declarations.
// It also copies the version from Cargo.toml to npm's own files.
//
// package.json runs this as `prepack` and `postprepare`, which between them cover `npm pack`, `npm ci`
// and an install from git. With a script named `prepare`, npm warns whoever installs the tarball.
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
const root = new URL("../../", import.meta.url);

/** @type {(message: string) => never} */
const fail = (message) => {
  console.error(`libdungeon cannot be built: ${message}`);
  process.exit(1);
};

/** @type {(program: string, args: string[]) => string} */
function output(program, args) {
  const { error, status, stdout } = spawnSync(program, args, {
    cwd: root,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  if (error) {
    fail(
      `${program} did not start (${error.message}). Install Rust 1.94 or later from ` +
        `https://rustup.rs, and then run: rustup target add ${TARGET}`,
    );
  }
  if (status !== 0) fail(`${program} failed, as it says above. It needs Rust 1.94 or later.`);
  return stdout;
}

if (!existsSync(output("rustc", ["--print", "target-libdir", "--target", TARGET]).trim())) {
  fail(`Rust has no WebAssembly target here. Run: rustup target add ${TARGET}`);
}

const [, version] =
  /^version = "(.*)"/m.exec(readFileSync(new URL("Cargo.toml", root), "utf8")) ?? [];
for (const file of ["package.json", "package-lock.json"].map((name) => new URL(name, root))) {
  const text = readFileSync(file, "utf8");
  const current = text.replace(/(?<="name": "libdungeon",\s*"version": ")[^"]*/g, String(version));
  if (current !== text) writeFileSync(file, current);
}

const esbuild = await import("esbuild").catch(() => fail("esbuild is missing. Run: npm ci"));

const messages = output("cargo", [
  ...["rustc", "--locked", "--release", "--no-default-features", "--target", TARGET],
  ...["--crate-type", "cdylib", "--message-format", "json-render-diagnostics"],
  // Given here, these hold whatever RUSTFLAGS says.
  ...["--", "-Ctarget-feature=+simd128", "-Cstrip=symbols", "--cfg=npm_package"],
]);
/** @type {string[]} */
const files = messages
  .trim()
  .split("\n")
  .flatMap((line) => JSON.parse(line).filenames ?? []);
const wasm = files.find((file) => file.endsWith(".wasm")) ?? fail("cargo made no .wasm file.");
/** @type {(name: string) => string} */
const here = (name) => fileURLToPath(new URL(name, import.meta.url));
writeFileSync(
  here("built-by-npm-pack.js"),
  `// Written by build.mjs.\nexport default "${readFileSync(wasm, "base64")}";\n`,
);

await esbuild.build({
  entryPoints: [here("index.js")],
  outfile: here("dist/index.cjs"),
  bundle: true,
  format: "cjs",
  target: "node20",
});
copyFileSync(here("dungeon.d.ts"), here("dist/index.d.cts"));
