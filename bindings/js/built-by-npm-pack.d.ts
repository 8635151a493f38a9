/** The WebAssembly module in base64. `build.mjs` writes it. */
declare const base64: string;
export default base64;
