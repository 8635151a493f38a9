// A grid in brackets: [[1,2],[3,4]], or [1 2; 3 4], or each row in its own pair.
import { checkedCells } from "./cells.js";
import { cellsOfRows } from "./rows.js";

/** @import { Reading } from "./index.js" */

const ROW = /\[([^[\]]*)\]/g;
const LIST_OF_ROWS = /\[\s*(?:\[[^[\]]*\][^[\]]*)+\]/g;
/** Such as those of int a[2][3], or of dungeon[i][j] in LeetCode's constraints. */
const SUBSCRIPTS = /(?<=\w)(\[\w*\])+/g;
/** Code that would make another grid of this one, such as 2 * np.array( before it or .T after. */
const OPERATION_BEFORE = /([-−+~]|[\w)] *[-+*/] *)([\w.]*\( *)*$/;
const OPERATION_AFTER = /^\)* *([-+*/%] *[\w(.]|\*|\.T\b)/;
const DECLARED_SIZE = /\w\[(\d*)\]\[(\d*)\][\s=]*$/;

const notOneGrid = () =>
  new Error("Paste one grid, with each row in its own brackets: [[1,-2],[3,4]].");

/** @type {(text: string) => Reading} */
export function inBrackets(text) {
  const [first, ...others] = text.match(LIST_OF_ROWS) ?? [];
  if (!first) return { cells: checkedCells(cellsOfRows(bareRows(text))), leftOut: [] };

  // Words may stand around the grid. Only LeetCode's examples, each after Input, may be several.
  const around = text.split(LIST_OF_ROWS);
  const areExamples = around.slice(0, -1).every((words) => /Input:?\s*(\w+\s*=\s*)?$/.test(words));
  const hasMore = around.some((words) => /[[\]]/.test(words.replace(SUBSCRIPTS, "")));
  if (hasMore || (others.length > 0 && !areExamples)) throw notOneGrid();
  if (OPERATION_BEFORE.test(around[0]) || OPERATION_AFTER.test(around[1])) {
    throw new Error("The code beside the brackets may change the cells. Paste one grid, alone.");
  }
  const cells = cellsOfRows(rowsIn(first.slice(1, -1)));
  const [, rows, cols] = around[0].match(DECLARED_SIZE) ?? [];
  if ((rows && Number(rows) !== cells.length) || (cols && Number(cols) !== cells[0].length)) {
    throw new Error(`The cells do not have the declared size, [${rows}][${cols}].`);
  }
  return {
    cells: checkedCells(cells),
    leftOut: others.length > 0 ? ["the examples after the first"] : [],
  };
}

/** @type {(text: string) => string[]} */
function bareRows(text) {
  const rows = rowsIn(text);
  if (rows.length > 1) return rows;
  if (rows[0].includes(";")) return rows[0].replace(/;$/, "").split(";");
  // A line break within one pair of brackets may or may not end a row.
  if (/[\r\n]/.test(rows[0])) throw notOneGrid();
  return rows;
}

/** @type {(list: string) => string[]} */
function rowsIn(list) {
  const rows = Array.from(list.matchAll(ROW), ([, row]) => row.trim().replace(/,$/, ""));
  if (/[^\s,;]/.test(list.replace(ROW, "")) || rows.includes("")) throw notOneGrid();
  return rows;
}
