// The entry for `import` in Node. It goes through index.cjs so that `import` and `require` share
// one instance, and because a missing file that is imported cannot be given a helpful error.
import dungeon from "./index.cjs";

export const {
  MARK,
  bestExit,
  explain,
  healthTable,
  leastCap,
  marginTable,
  mend,
  minHealth,
  minHealthBatch,
  needTable,
  replay,
  route,
  routeNeed,
  viaTable,
} = /** @type {typeof import("./dungeon.js")} */ (dungeon);
