// The package as users get it, outside the checkout: from git, from a tarball, and through Vite.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test, { after, before } from "node:test";
import { build, createServer, preview } from "vite";
import { launchBrowser, ROOT } from "./support.js";

const PROGRAM = `import { minHealth } from "libdungeon";
const least = minHealth([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]]);
`;
const work = mkdtempSync(join(tmpdir(), "libdungeon-"));
after(() => rmSync(work, { recursive: true }));

const run = (cwd, program, args, env = {}) =>
  execFileSync(program, args, { cwd, env: { ...process.env, ...env }, encoding: "utf8" }).trim();

function project(name) {
  const folder = join(work, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  writeFileSync(join(folder, "main.js"), `${PROGRAM}console.log(least);`);
  return folder;
}

/** A path on which there is nothing but these programs. */
function pathWith(name, ...programs) {
  const folder = join(work, name);
  mkdirSync(folder);
  for (const program of programs) symlinkSync(run(work, "which", [program]), join(folder, program));
  return folder;
}

let fromTarball;
before(() => {
  const tarball = join(work, run(ROOT, "npm", ["pack", "--silent", "--pack-destination", work]));
  fromTarball = project("from-tarball");
  // There is no shell on this path either, so any script would fail.
  const PATH = pathWith("without-rust", "node", "npm");
  run(fromTarball, "npm", ["install", "--offline", tarball], { PATH });
});

test("the tarball installs with no Rust, no scripts and no dependencies", () => {
  assert.equal(run(fromTarball, "node", ["main.js"]), "7");
  const { packages } = JSON.parse(readFileSync(join(fromTarball, "package-lock.json")));
  assert.deepEqual(Object.keys(packages), ["", "node_modules/libdungeon"]);
});

test("its declarations are found by tsc", () => {
  const mistake = "// @ts-expect-error: it may be null.\nleast.toFixed();\n";
  writeFileSync(join(fromTarball, "typed.ts"), PROGRAM + mistake);
  const tsc = join(ROOT, "tests/js/node_modules/.bin/tsc");
  assert.equal(
    run(fromTarball, tsc, ["--strict", "--noEmit", "--module", "nodenext", "typed.ts"]),
    "",
  );
});

test("it runs through Vite, both served and built", async (t) => {
  const script = `<script type="module">${PROGRAM}document.body.innerText = least;</script>`;
  writeFileSync(join(fromTarball, "index.html"), `<!doctype html><body>${script}</body>`);
  const address = { host: "127.0.0.1", port: 0 };
  const config = { root: fromTarball, logLevel: "error", server: address, preview: address };
  await build(config);
  const servers = [await preview(config), await (await createServer(config)).listen()];
  const browser = await launchBrowser();
  t.after(() => Promise.all([browser, ...servers].map((each) => each.close())));
  for (const server of servers) {
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls.local[0]);
    assert.equal(await page.locator("body", { hasText: /\d/ }).innerText(), "7");
  }
});

test("an install from git builds it", () => {
  const folder = project("from-git");
  const url = `git+file://${ROOT}#${run(ROOT, "git", ["rev-parse", "HEAD"])}`;
  run(folder, "npm", ["install", url], { CARGO_TARGET_DIR: join(work, "target") });
  assert.equal(run(folder, "node", ["main.js"]), "7");
});

test("the build says what to install where Rust or its target is missing", () => {
  const buildWith = (PATH) =>
    spawnSync(process.execPath, ["bindings/js/build.mjs"], {
      cwd: ROOT,
      env: { PATH },
      encoding: "utf8",
    });
  const withoutRust = buildWith(pathWith("empty"));
  assert.equal(withoutRust.status, 1);
  assert.match(withoutRust.stderr, /Install Rust 1.94 or later from https:\/\/rustup.rs/);

  const folder = pathWith("without-target");
  writeFileSync(join(folder, "rustc"), `#!/bin/sh\necho ${folder}/missing\n`, { mode: 0o755 });
  const withoutTarget = buildWith(folder);
  assert.equal(withoutTarget.status, 1);
  assert.match(withoutTarget.stderr, /Run: rustup target add wasm32-unknown-unknown/);
});
