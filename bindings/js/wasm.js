// The one instance of the library, which has no imports.
import base64 from "./built.js";

/**
 * @typedef {(...args: (number | bigint)[]) => number} Exported
 * @typedef {{memory: WebAssembly.Memory} & Record<`dungeon_${string}`, Exported>} Exports
 */

const text = atob(base64);
const bytes = new Uint8Array(text.length);
for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);

// Any call may grow the memory, which detaches every view of it. So views are never kept.
export const wasm = /** @type {Exports} */ (
  new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports
);

/**
 * The text at `address`, up to `length` or else to a zero byte.
 * @type {(address: number, length?: number) => string}
 */
export function textAt(address, length) {
  const rest = new Uint8Array(wasm.memory.buffer, address);
  return new TextDecoder().decode(rest.subarray(0, length ?? rest.indexOf(0)));
}
