/**
 * The Dungeon Game. A knight crosses a grid from top left to bottom right, moving right or down.
 * Each cell is added to his health, and he dies at 0.
 *
 * Results are exact, and `null` where he cannot make it. A result that is not a safe integer is a
 * `RangeError`. Bad input is a `TypeError` or a `RangeError` that names the cause.
 */

/** A safe integer. */
export type Integer = number | bigint;

/** An array or a typed array of safe integers. */
export type Cells = ArrayLike<Integer>;

/**
 * `rows * cols` cells, packed row after row. It may have other keys, such as a name or a seed, but
 * not those of the rules, which are an argument of their own.
 */
export interface PackedGrid {
  cells: Cells;
  rows: number;
  cols: number;
  wall?: never;
  maxHealth?: never;
  costs?: never;
  nodata?: null;
}

/** An array of rows, or packed cells. */
export type Grid = readonly Cells[] | PackedGrid;

/** Grids of one shape: an array of them, or all their cells packed grid after grid. */
export type Batch = readonly Grid[] | (PackedGrid & { count: number });

export interface Rules {
  /** Cells with this value cannot be entered. A typed array of cells must be able to hold it. */
  wall?: Integer | null;
  /** Health never exceeds this, and he cannot start above it. */
  maxHealth?: Integer | null;
  /** Whether cells are subtracted instead of added. */
  costs?: boolean;
}

/** An array of rows, with an entry for each cell. */
export type Table = (number | null)[][];

export interface Route {
  minHealth: number;
  /** `R` for right, and `D` for down. */
  moves: string;
}

export interface ExitRoute {
  /** His health after the last cell. */
  exitHealth: number;
  moves: string;
}

export type Place = [row: number, col: number];

export interface Mend {
  /** The `[row, col]` of each wall to open, in the order that he passes them. */
  walls: Place[];
  /** The least health that he can start with once they are cells of 0. */
  minHealth: number;
  /** His route through them. */
  moves: string;
}

export interface Replay {
  /** His health after each cell that he survived. */
  healths: number[];
  survived: boolean;
}

/** The bits of each mark that `explain` gives. */
export const MARK: {
  /** He can be alive just after this cell. */
  readonly REACHED: 1;
  /** Some surviving route passes through it. */
  readonly LIVE: 2;
  /** Every surviving route does, and it is neither the first cell nor the last. */
  readonly CHOKEPOINT: 4;
  /** It is reached, and no reached cell has a larger row + column. */
  readonly FURTHEST: 8;
  readonly WALL: 16;
  /** A wall that would be live if it alone were a cell of 0. */
  readonly DOOR: 32;
};

/** The least health that he can start with. */
export function minHealth(grid: Grid, rules?: Rules): number | null;

/** The least health and its route. Each move goes to the smaller need, and right on a tie. */
export function route(grid: Grid, rules?: Rules): Route | null;

/** The least health with which he survives `moves`. */
export function routeNeed(grid: Grid, moves: string, rules?: Rules): number | null;

/** Follows `moves` until he dies, meets a wall or reaches the end. */
export function replay(grid: Grid, startHealth: Integer, moves: string, rules?: Rules): Replay;

/** For each cell, the least health with which he can enter it and still reach the end. */
export function needTable(grid: Grid, rules?: Rules): Table;

/** The most health that he can have after the last cell. */
export function bestExit(grid: Grid, startHealth: Integer, rules?: Rules): number | null;

/** The most health that he can have after the last cell, and a route that leaves him that much. */
export function bestExitRoute(grid: Grid, startHealth: Integer, rules?: Rules): ExitRoute | null;

/** The `[row, col]` of each cell that `moves` pass through, from `[0, 0]` on. */
export function cellsOn(moves: string): Place[];

/** For each cell, the most health that he can have just after it. */
export function healthTable(grid: Grid, startHealth: Integer, rules?: Rules): Table;

/** For each cell, the least start health of any surviving route through it. */
export function viaTable(grid: Grid, rules?: Rules): Table;

/** For each cell, the health that he has to spare there. */
export function marginTable(grid: Grid, startHealth: Integer, rules?: Rules): Table;

/** For each cell, its `MARK` bits. He makes it if the first is live. */
export function explain(grid: Grid, startHealth: Integer, rules?: Rules): number[][];

/**
 * The least `maxHealth` with which he makes it, whichever one the rules have. With no start health,
 * he starts at the cap.
 */
export function leastCap(grid: Grid, startHealth?: Integer | null, rules?: Rules): number | null;
export function leastCap(grid: Grid, rules: Rules): number | null;

/**
 * The fewest walls to open so that he makes it, or `null` if opening them all would not do. An
 * opened wall is a cell of 0. With no start health, any start that the cap allows will do. Of all
 * sets of that many walls, this one leaves the easiest level.
 */
export function mend(grid: Grid, startHealth?: Integer | null, rules?: Rules): Mend | null;
export function mend(grid: Grid, rules: Rules): Mend | null;

/** The least health for each grid. */
export function minHealthBatch(grids: Batch, rules?: Rules): (number | null)[];
