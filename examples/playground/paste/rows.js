// Divides rows into cells by commas or spaces, which can also stand within one number.
import { quoted } from "../level.js";

/** Such as 1,200 or 1 200,5 or 1,20,000. */
const WITH_THOUSANDS = /^[-+−–]?(\d{1,3}([,.\s]\d{3})+|\d{1,2}(,\d\d)+,\d{3})([.,]\d+)?$/;
const WITH_DECIMAL_COMMA = /^[-+−–]?\d+,\d+$/;
const THOUSANDS_AFTER_SPECIAL_SPACE = /\d[\u00a0\u2009\u202f]\d{3}(?!\d)/;
const THOUSANDS_AFTER_COMMA = /\d,\d{3}(?!\d)/;

/** @type {(text: string) => boolean} */
export const hasThousands = (text) => WITH_THOUSANDS.test(text.trim());

/** @type {(text: string) => boolean} */
export const couldBeOneNumber = (text) =>
  hasThousands(text) || WITH_DECIMAL_COMMA.test(text.trim());

/** @type {(text: string) => Error} */
export const oneOrSeveral = (text) =>
  new Error(
    `${quoted(text.trim())} may be one number or several. Write each number with digits only, ` +
      "and put the rows in brackets: [[1,200],[3,400]].",
  );

/** @type {(rows: string[]) => string[][]} */
export function cellsOfRows(rows) {
  const hasCommas = rows.some((row) => row.includes(","));
  const doubtful = rows.find((row) =>
    hasCommas
      ? /,\s/.test(row) && THOUSANDS_AFTER_COMMA.test(row) && !/,\s*\n/.test(row)
      : THOUSANDS_AFTER_SPECIAL_SPACE.test(row),
  );
  if (doubtful) throw oneOrSeveral(doubtful);
  return rows.map((row) => (hasCommas ? row.split(",") : row.trim().split(/\s+/)));
}
