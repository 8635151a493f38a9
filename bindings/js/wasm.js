// The one instance of the library, which has no imports.
import base64 from "./built-by-npm-pack.js";

/**
 * @typedef {(...args: (number | bigint)[]) => number} Exported
 * @typedef {{memory: WebAssembly.Memory} & Record<`dungeon_${string}`, Exported>} Exports
 */

const text = atob(base64);
const bytes = new Uint8Array(text.length);
for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);

export const wasm = /** @type {Exports} */ (
  new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports
);
