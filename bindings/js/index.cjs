// The entry for `require`. It loads the CommonJS copy of index.js that build.mjs makes.
try {
  // @ts-ignore: the file exists only once the package has been built.
  module.exports = require("./dist/index.cjs");
} catch (cause) {
  if (Object(cause).code !== "MODULE_NOT_FOUND") throw cause;
  throw new Error(
    "libdungeon has not been built, as happens where a package manager blocks the scripts of a " +
      "git dependency. In a clone of it, with Rust installed, run `npm ci && npm pack`. " +
      "Then install the tarball that this makes.",
    { cause },
  );
}
