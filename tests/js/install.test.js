// The package as users get it, outside the checkout: from the tarball that packaging/release.sh
// has built, in the usual set-ups.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test, { after, before } from "node:test";
import { gzipSync } from "node:zlib";
import { nodeResolve } from "@rollup/plugin-node-resolve";
import { build as bundle } from "esbuild";
import { rollup } from "rollup";
import { build, createServer, preview } from "vite";
import { launchBrowser, pathOf, ROOT } from "./support.js";

const PROGRAM = `import { minHealth } from "libdungeon";
const least = minHealth([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]]);
`;
const work = mkdtempSync(join(tmpdir(), "libdungeon-"));
after(() => rmSync(work, { recursive: true }));

const run = (cwd, program, args, env = {}) =>
  execFileSync(program, args, { cwd, env: { ...process.env, ...env }, encoding: "utf8" }).trim();

const tool = (cwd, name, ...args) => run(cwd, join(ROOT, "tests/js/node_modules/.bin", name), args);

/** A path on which there is nothing but these programs. */
function pathWith(name, ...programs) {
  const folder = join(work, name);
  mkdirSync(folder);
  for (const program of programs) symlinkSync(pathOf(program), join(folder, program));
  return folder;
}

let tarball, withoutRust, fromTarball;

function installedIn(name, manifest = '{"type": "module"}') {
  const folder = join(work, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), manifest);
  writeFileSync(join(folder, "main.js"), `${PROGRAM}console.log(least);`);
  run(folder, "npm", ["install", "--offline", tarball], { PATH: withoutRust });
  return folder;
}

before(() => {
  const { version } = JSON.parse(readFileSync(join(ROOT, "package.json")));
  tarball = join(ROOT, `dist/libdungeon-${version}.tgz`);
  // There is no shell on this path either, so any script would fail.
  withoutRust = pathWith("without-rust", "node", "npm");
  fromTarball = installedIn("from-tarball");
});

test("the tarball installs with no Rust, no scripts and no dependencies", () => {
  assert.equal(run(fromTarball, "node", ["main.js"]), "7");
  const { packages } = JSON.parse(readFileSync(join(fromTarball, "package-lock.json")));
  assert.deepEqual(Object.keys(packages), ["", "node_modules/libdungeon"]);
});

test("the tarball holds the page, as the one file that the other tests open", () => {
  const read = (folder) => readFileSync(join(folder, "playground.html"), "utf8");
  assert.ok(read(join(fromTarball, "node_modules/libdungeon")) === read(ROOT));
});

test("require and import give the same functions", () => {
  const program = `const required = require("libdungeon");
    import("libdungeon").then((imported) => {
      const { deepEqual } = require("node:assert/strict");
      deepEqual(Object.keys(imported).sort(), Object.keys(required).sort());
      console.log(required.minHealth([[-6]]), imported.minHealth([[-6]]));
    });`;
  writeFileSync(join(fromTarball, "both.cjs"), program);
  assert.equal(run(fromTarball, "node", ["both.cjs"]), "7 7");
});

test("tsc finds its declarations, from an ES module and from CommonJS", () => {
  const mistake = "// @ts-expect-error: it may be null.\nleast.toFixed();\n";
  const files = ["typed.mts", "typed.cts"];
  for (const file of files) writeFileSync(join(fromTarball, file), PROGRAM + mistake);
  for (const module of ["node16", "nodenext"]) {
    assert.equal(
      tool(fromTarball, "tsc", "--strict", "--noEmit", "--module", module, ...files),
      "",
    );
  }
});

test("publint and attw find nothing wrong", () => {
  assert.match(tool(work, "publint", "--strict", tarball), /All good/);
  assert.match(tool(work, "attw", tarball), /No problems found/);
});

test("it runs in Jest with no configuration, also under jsdom", () => {
  const folder = installedIn("jest", "{}");
  const check = `const { route, routeNeed } = require("libdungeon");
    test("it solves", () => {
      const grid = [Int8Array.of(-10, 1), Int8Array.of(30, -5)];
      expect(route(grid)).toStrictEqual({ minHealth: 11, moves: "DR" });
      expect(routeNeed(grid, "RD")).toBe(15);
    });`;
  writeFileSync(join(folder, "node.test.js"), check);
  writeFileSync(join(folder, "jsdom.test.js"), `/** @jest-environment jsdom */\n${check}`);
  assert.equal(JSON.parse(tool(folder, "jest", "--json", "--silent")).numPassedTests, 2);
});

test("it runs once Parcel has bundled it", () => {
  const folder = installedIn("parcel", "{}");
  tool(folder, "parcel", "build", "main.js", "--dist-dir", "out", "--no-autoinstall");
  assert.equal(run(folder, "node", ["out/main.js"]), "7");
});

test("a minified bundle of all of it is within 590 kB, and 212 kB gzipped", async () => {
  const stdin = { contents: 'export * from "libdungeon";', resolveDir: fromTarball };
  const { outputFiles } = await bundle({
    stdin,
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  });
  const [{ contents, text }] = outputFiles;
  assert.ok(contents.length <= 590_000, `${contents.length} bytes`);
  assert.ok(gzipSync(contents).length <= 212_000, `${gzipSync(contents).length} bytes gzipped`);
  const { minHealth } = await import(`data:text/javascript,${encodeURIComponent(text)}`);
  assert.equal(minHealth([[-6]]), 7);
});

test("its ES module loads in a browser with no bundler", async (t) => {
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const page = await browser.newPage();
  const imports = { libdungeon: "/node_modules/libdungeon/bindings/js/index.js" };
  const body = `<body><script type="importmap">${JSON.stringify({ imports })}</script>
    <script type="module">${PROGRAM}document.body.innerText = least;</script></body>`;
  await page.route("**", (route) => {
    const { pathname } = new URL(route.request().url());
    return route.fulfill(
      pathname === "/" ? { contentType: "text/html", body } : { path: join(fromTarball, pathname) },
    );
  });
  await page.goto("http://127.0.0.1/");
  assert.equal(await page.locator("body", { hasText: /^\d/ }).innerText(), "7");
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

test("Vite's server and Rollup can bundle it for Node, with no CommonJS plugin", async (t) => {
  const input = join(fromTarball, "server.js");
  writeFileSync(input, `${PROGRAM}export default least;`);
  const server = await createServer({
    root: fromTarball,
    logLevel: "error",
    ssr: { noExternal: true },
    server: { middlewareMode: true, ws: false },
  });
  t.after(() => server.close());
  assert.equal((await server.ssrLoadModule(input)).default, 7);

  const bundled = await rollup({ input, plugins: [nodeResolve({ exportConditions: ["node"] })] });
  await bundled.write({ file: join(work, "rolled.cjs"), format: "cjs" });
  assert.equal(run(work, "node", ["-p", 'require("./rolled.cjs")']), "7");
});

test("a copy that has not been built says how to build it", () => {
  const folder = installedIn("unbuilt");
  for (const built of ["built-by-npm-pack.js", "dist"]) {
    rmSync(join(folder, "node_modules/libdungeon/bindings/js", built), { recursive: true });
  }
  const errorOf = (...args) => spawnSync("node", args, { cwd: folder, encoding: "utf8" }).stderr;
  assert.match(errorOf("main.js"), /Cannot find module .*built-by-npm-pack/);
  assert.match(
    errorOf("--input-type=commonjs", "-e", 'require("libdungeon")'),
    /Error: libdungeon has not been built.*npm ci && npm pack/,
  );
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
