// Calls a JavaScript solution on the grid in standard input, and writes its answer to a file.
// The arguments are a copy of the source in UTF-8, the path of the original, and that file.
const { readFileSync, writeFileSync, writeSync } = require("node:fs");
const { createRequire } = require("node:module");
const { dirname, resolve } = require("node:path");
const { pathToFileURL } = require("node:url");
const { inspect } = require("node:util");
const { compileFunction } = require("node:vm");
const { isMainThread, Worker } = require("node:worker_threads");

const FUNCTION = "calculateMinimumHP";
const [copy, original, answerFile] = process.argv.slice(2);

/** @type {(answer: string, status: number, message?: string) => never} */
function leave(answer, status, message = "") {
  writeFileSync(answerFile, answer);
  writeSync(2, message);
  process.exit(status);
}

/** @type {(why: string) => never} */
const cannotLoad = (why) => leave("!cannot load", 1, why);

/** @type {(error: unknown) => string} */
function describe(error) {
  const lines = (error instanceof Error ? String(error.stack) : inspect(error)).split("\n");
  const isOwn = (/** @type {string} */ line) => !/^ +at .*(driver\.cjs|node:)/.test(line);
  return `${lines.filter(isOwn).join("\n")}\n`;
}

/**
 * Runs the file. Returns the value of each name at its top level and of each export, and what
 * stopped it if it did not run to its end.
 * @returns {Promise<{values: Map<string, unknown>, stoppedBy: string}>}
 */
async function load() {
  const source = readFileSync(copy, "utf8").replace(/^#!.*/, "");
  const hook = { lookUp: (/** @type {string} */ name) => /** @type {unknown} */ (void name) };
  Object.assign(globalThis, { dungeonHook: hook });
  // This comes first so that it holds even if the file throws. It keeps the line numbers.
  const text = `dungeonHook.lookUp = (dungeonName) => eval(dungeonName);${source}`;
  const own = { exports: {} };
  let [run, stoppedBy] = [/** @type {Function | null} */ (null), ""];
  try {
    const parameters = ["require", "module", "exports", "__filename", "__dirname"];
    run = compileFunction(text, parameters, { filename: original });
  } catch (error) {
    if (!/^\s*(import|export)\b/m.test(source)) cannotLoad(describe(error));
  }
  try {
    if (run) {
      const given = [createRequire(original), own, own.exports, original, dirname(original)];
      run.apply(own.exports, given);
    } else {
      const module = resolve(`solution-${process.pid}.mjs`);
      writeFileSync(module, text);
      own.exports = await import(pathToFileURL(module).href);
    }
  } catch (error) {
    // The file's own tests may fail, or lack their input.
    stoppedBy = describe(error);
    if (/MODULE_NOT_FOUND/.test(Object(error).code)) cannotLoad(stoppedBy);
  }

  const values = new Map([["exports", own.exports], ...Object.entries(own.exports ?? {})]);
  const declared = source.matchAll(
    /\b(?:class|const|let|var|function)\s+([\p{L}_$][\p{L}\d_$]*)/gu,
  );
  for (const name of [FUNCTION, ...Array.from(declared, (match) => match[1])]) {
    try {
      values.set(name, /** @type {{}} */ (hook.lookUp(name)));
    } catch {
      // That name is not at the top level.
    }
  }
  return { values, stoppedBy };
}

/** @type {(values: Map<string, any>, stoppedBy: string) => (grid: number[][]) => unknown} */
function find(values, stoppedBy) {
  /** @type {Map<unknown, (grid: number[][]) => unknown>} one way to call each definition */
  const calls = new Map();
  for (const [name, value] of values) {
    const [method, own] = [value?.prototype?.[FUNCTION], value?.[FUNCTION]];
    /** @type {[unknown, (grid: number[][]) => unknown]} */
    const [definition, call] = method
      ? [method, (grid) => new value()[FUNCTION](grid)]
      : own
        ? [own, (grid) => value[FUNCTION](grid)]
        : [name === FUNCTION && value, value];
    if (typeof definition !== "function") continue;
    if (name === "Solution") return call;
    if (method || !calls.has(definition)) calls.set(definition, call);
  }
  if (calls.size > 1) {
    cannotLoad(`it defines ${FUNCTION} in several places: keep one, or name its class Solution`);
  }
  return [...calls.values()][0] ?? cannotLoad(stoppedBy || `it does not define ${FUNCTION}`);
}

async function solve() {
  const lines = readFileSync(0, "utf8").trim().split("\n").slice(1);
  const grid = lines.map((line) => line.split(" ").map(Number));
  const { values, stoppedBy } = await load();
  try {
    const health = await find(values, stoppedBy)(grid);
    leave(typeof health === "bigint" ? String(health) : inspect(health).slice(0, 1000), 0);
  } catch (error) {
    leave("", 1, stoppedBy + describe(error));
  }
}

if (isMainThread) {
  // A worker is the portable way to get a deep stack.
  const options = { argv: process.argv.slice(2), resourceLimits: { stackSizeMb: 64 } };
  new Worker(__filename, options).on("exit", (status) => (process.exitCode = status));
} else {
  solve();
}
