// Writes playground.html: the page with its styles, its scripts and the library in one file, which
// opens from disk. The package must have been built first.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** @type {(name: string) => Promise<string>} */
async function bundled(name) {
  const entryPoints = [fileURLToPath(new URL(name, import.meta.url))];
  const { outputFiles } = await build({ entryPoints, bundle: true, format: "esm", write: false });
  return outputFiles[0].text;
}

const [style, script] = await Promise.all(["style.css", "main.js"].map(bundled));
const page = readFileSync(new URL("index.html", import.meta.url), "utf8").replace(
  /<link rel="stylesheet".*src="main.js"><\/script>/s,
  () => `<style>${style}</style>\n<script type="module">${script}</script>`,
);
const file = new URL("../../playground.html", import.meta.url);
writeFileSync(file, page);
console.error(`The page is at ${file}`);
