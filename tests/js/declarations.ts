// The package exports just what it declares, with the same types.
import * as declared from "../../bindings/js/dungeon.js";
import * as code from "../../bindings/js/index.js";

code satisfies typeof declared;
Object.keys(code) as (keyof typeof code)[] satisfies (keyof typeof declared)[];

// @ts-expect-error: he may not make it.
declared.minHealth([[1]]) satisfies number;
// @ts-expect-error: there is no such rule.
declared.minHealth([[1]], { cap: 5 });

const level = { cells: [1], rows: 1, cols: 1, seed: 7 };
const walled = { ...level, wall: 1 };
declared.minHealth(level);
// @ts-expect-error: the rules are an argument of their own.
declared.minHealth(walled);
