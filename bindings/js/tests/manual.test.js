// The manual's examples run, and each `expression; // value` in them is so.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

for (const page of ["README.md", "docs/javascript.md", "docs/tuning.md"]) {
  test(`the examples in ${page} give what they say`, async () => {
    const text = readFileSync(new URL(`../../../${page}`, import.meta.url), "utf8");
    const blocks = [...text.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code);
    const program = blocks
      .join("")
      .replaceAll('"libdungeon"', JSON.stringify(import.meta.resolve("libdungeon")))
      .replace(/^(.+); \/\/ (.+)$/gm, "claims.push([$1, $2]);");
    const source = `export const claims = [];\n${program}`;
    const { claims } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
    assert.ok(claims.length > 0);
    for (const [found, said] of claims) assert.deepEqual(found, said);
  });
}
