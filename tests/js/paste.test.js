// Pasting gives the level that was meant, or a refusal that names the cause.
import assert from "node:assert/strict";
import test from "node:test";
import { addressOf, open } from "./page.js";

const CLASSIC = ["-2 -3 3", "-5 -10 1", "10 30 -5"];
const LEETCODE = `Example 1:

Input: dungeon = [[1,-2,#],[4,5,600]]
Output: 7
Explanation: He follows the path RIGHT-> RIGHT -> DOWN.
`;
const CONSTRAINTS = `
Constraints:

m == dungeon.length
n == dungeon[i].length
1 <= m, n <= 200
-1000 <= dungeon[i][j] <= 1000`;

test("a grid is pasted in any usual form, into the box or a cell, with no cap", async (t) => {
  const { page, cell, paste, rows, go, press } = await open(t);
  for (const [index, text] of [
    "1\t-2\t#\r\n4\t5\t600\r\n",
    "\ufeff1,-2,#\n4,5,600",
    "  1  -2   #\n\n  4   5 600\n",
    'Input: dungeon = [[1,-2,"#"],[4,5,600]]\nOutput: 7',
    "int a[2][3] = {\n\t{1, -2, #},\n\t{4, 5, 600,},\n};",
    "[[  1  -2 #]\n [  4   5 600]]",
    "[1, -2, #]\n[4, 5, 600]",
    "West\tMiddle room\tEast\r\n1\t-2\t#\r\n4\t5\t600\r\n",
    "My level\n\na,b,c\n1,-2,#\n4,5,600",
    "```csv\r\n1,-2,#\r\n4,5,600\r\n```\r\n",
    "1,-2,#;4,5,600",
    "1 -2 #;\n4 5 600;",
    "[1 -2 #; 4 5 600]",
    "1;-2;#\n4;5;600",
    "2 3\n1 -2 #\n4 5 600",
    LEETCODE + CONSTRAINTS,
    `${LEETCODE}Example 2:\nInput: dungeon = [[0]]\nOutput: 1\n${CONSTRAINTS}`,
  ].entries()) {
    for (const field of [page.locator("#paste"), cell(3, 3)]) {
      await go(addressOf(CLASSIC, `&cap=${index + 1}&view=best`));
      await paste(field, text);
      assert.deepEqual(
        [await rows(), await page.inputValue("#cap")],
        [["1 -2 #", "4 5 600"], ""],
        text,
      );
    }
  }
  await paste(cell(1, 1), "-7\r\n");
  await page.locator("#paste").press("x");
  assert.deepEqual(await rows(), ["-7 -2 #", "4 5 600"]);
  await page.locator("#paste").fill("[[8]]");
  await press("Use it");
  assert.deepEqual(await rows(), ["8"]);
});

test("a paste that is no grid gets a message, and the level is kept", async (t) => {
  const { page, cell, paste, rows, says } = await open(t);
  for (const [text, cause] of [
    ["[[1.5,2],[a,b]]", /row 1, column 1 has “1.5”/],
    ["[[1,2],[3]]", /Row 2 is not as long/],
    ["1\t\t3\n4\t5\t6", /row 1, column 2 is empty/],
    ["1,-2,3\n4,5,6\n(done)", /row 3, column 1 has “\(done\)”/],
    ["a,b,c\n1,-2,3,\n4,5,6,", /row 1, column 4 is empty/],
    ["1,200\t3", /has “1,200”/],
    ["-1,200", /one number or several/],
    ["1,050,-2\n2,000,3", /has “050”/],
    ...[
      "1,050\n2,000",
      "-1,200\r\n2,350\r\n-4,125\r\n",
      "-1,200\n35\n#",
      "-1,5\n2,25",
      "-1\u00a0200\n2\u00a0350",
      "-1\u202f200 5\n2\u202f350 6",
      "1 200\n2 350",
      "1,200, 3,400\n5,600, 7,800",
      "-1,200;2,350",
    ].map((text) => [text, /one number or several/]),
    ["1,5;2,5\n3,5;4,5", /has “1,5”/],
    ["1\r\n\r\n3\r\n", /row 2, column 1 is empty/],
    ["\r\n2\r\n3\r\n", /row 1, column 1 is empty/],
    ["1\t2\n\t\n3\t4", /row 2, column 1 is empty/],
    ...[
      "2 2\n1 -2\n3 4",
      "1 2\n-3 -4",
      "2 1\n-3 -4",
      "1 2\n-3 -4\n1 2\n5 6",
      "2 2\n1 -2\n3 4\n0 0",
      "2 2 -1 -2 -3 -4",
      "2\n-1\n-2\n-3\n-4",
    ].map((text) => [text, /may be the size of the grid or a row/]),
    ["-4 -6\n-7 -9\n\n-1 -2\n-3 -8", /second grid/],
    ["3182\n1941\n2217\n", /a cell for each digit/],
    ["Hall\r\n01\r\n10\r\n", /a cell for each digit/],
    ["1;2;3", /one row or one column/],
    ["   a  b\n4  1  2\n7  3  4", /may be row numbers/],
    ["n,a\n1,-5\n2,-6\n3,-7", /may be row numbers/],
    ['"V1" "V2"\n"7" -4 -6\n"9" -7 -9', /may be row numbers/],
    ["       a   b\nfloor\n5     -2  -3\n8     -5 -10", /may be row numbers/],
    ["id,a,b\n1,-5,7", /may be row numbers/],
    ["Unnamed: 0,a\n10,-1\n20,-3", /may be row numbers/],
    ["a,b\n15,-2,7\n19,-4,-1", /has 2 names, but the rows have 3 cells/],
    ["a,b,c\n5,-2\n-3,4", /has 3 names, but the rows have 2 cells/],
    ["a\tb\tTotal\n4\t-2\t2\n3\t4\t7", /“Total” may be totals/],
    ["0,1,2\n-4,-6,2", /first row counts from 0/],
    ["0\t-4\n1\t-7\n2\t8", /first column counts from 0/],
    ["1,2,3\n-4,-6,2\n-7,-9,1", /first row counts from 1/],
    ["1\t-4\n2\t-7\n3\t8", /first column counts from 1/],
    [" 0   1\n-8  -3\n-3 -10", /first row counts from 0/],
    ["1\t2\n-3\t-4", /first row counts from 1/],
    ["0 -97 -85\n1  51  42", /first column counts from 0/],
    ["Level1\n0 -5\n1 -3", /first column counts from 0/],
    ['"0","1","2"\n"-4","-6","2"', /first row counts from 0/],
    ['"id","a"\n"1","-5"\n"2","-6"\n"3","-7"', /may be row numbers/],
    ["P2\n3 2 255\n40 33 8\n12 200 19", /“P2” begins an image/],
    ["P1\r\n2 3\r\n1 0\r\n0 0\r\n1 1", /“P1” begins an image/],
    ["DSAA\n2 2\n10 20\n10 30\n-12 20\n6 20\n-5 -12", /“DSAA” begins an image or a Surfer grid/],
    ["ÿ4 ÿ7\n6 9", /has “ÿ4”/],
    ["W W\n1 2", /has “W”/],
    ["x 1\n1 2", /has “x”/],
    ["hello", /no numbers/],
    ["[1 2\n3 4]", /one grid/],
    ...[
      "[[1,2]] * 3",
      "2*[[1,2]]",
      "grid = -np.array([[1,2]])",
      "10 - np.array([[1,2]])",
      "np.array([[1,2]]) - 5",
      "np.array([[1,2]]).T",
    ].map((text) => [text, /may change the cells. Paste one grid/]),
    ["int g[3][2] = {{-1,-2},{-3,-4}};", /declared size/],
    ["int g[][3] = {{-1,-2},{-3,-4}};", /declared size/],
    ["[[1,2],[3,4]], [5,6]", /one grid/],
    ["[[[1,2],[3,4]]]", /one grid/],
    ["[[1,2],[3,4]", /one grid/],
    ["[[1]] and [[2]]", /one grid/],
    ["<img src=x onerror=alert(1)>", /has “<img”/],
    ["1\n".repeat(51), /limit is 50/],
    ["[".repeat(200_000), /too long/],
  ]) {
    for (const field of [page.locator("#paste"), cell(1, 1)]) {
      await paste(field, text);
      await says("problem", cause);
      assert.deepEqual(await rows(), CLASSIC);
    }
  }
});

test("what was read is reported, and an empty box then does nothing", async (t) => {
  const { page, paste, says, press, rows } = await open(t, addressOf(CLASSIC, "&cap=9&view=best"));
  for (const [text, wanted, news] of [
    ["-1\r\n2\r\n-4\r\n", ["-1", "2", "-4"], /^Read 3 rows and 1 column. Any cap, start health/],
    ["31\n-19\n22", ["31", "-19", "22"], /^Read 3 rows and 1 column/],
    ["31\n194", ["31", "194"], /^Read 2 rows and 1 column/],
    ["1 -2", ["1 -2"], /^Read 1 row and 2 columns/],
    ["1 2\n3 4", ["1 2", "3 4"], /^Read 2 rows/],
    ["2 2 -1\n-3 4 5", ["2 2 -1", "-3 4 5"], /^Read 2 rows/],
    ["2\t1\n-3\t-4", ["2 1", "-3 -4"], /^Read 2 rows/],
    ["0 1 2\n3 4 5", ["0 1 2", "3 4 5"], /^Read 2 rows/],
    ["1 2 3\n4 5 6\n7 8 9", ["1 2 3", "4 5 6", "7 8 9"], /^Read 3 rows/],
    ["[[1,2,3],[-4,-6,2]]", ["1 2 3", "-4 -6 2"], /^Read 2 rows/],
    ["/* level */ int g[][2] = {{5,-6}}; // easy", ["5 -6"], /^Read 1 row/],
    ["1,2;3,4", ["1 2", "3 4"], /^Read 2 rows/],
    ["[[2,2],[1,200],[3,400]]", ["2 2", "1 200", "3 400"], /^Read 3 rows/],
    ["Hall\n5\n6", ["5", "6"], /left out the header/],
    ["P1 P2\n5 -6\n7 8", ["5 -6", "7 8"], /left out the header/],
    ["1 3\n7 8 9", ["7 8 9"], /left out the line with the size/],
    [`${LEETCODE}Input: dungeon = [[0]]`, ["1 -2 #", "4 5 600"], /left out the examples after/],
  ]) {
    await paste(page.locator("#paste"), text);
    await press("Use it");
    assert.deepEqual(await rows(), wanted);
    await says("news", news);
    await says("problem", /^$/);
  }
});

test("a short text in a cell does not replace the level", async (t) => {
  const { cell, paste, rows, says } = await open(t);
  for (const text of ["2,5", "2,-5", "1 2", "1\u00a0200", "[5]", '"5"', "2.5"]) {
    await paste(cell(2, 2), text);
    await says("problem", /one number or several|whole number/);
    assert.deepEqual(await rows(), CLASSIC);
  }
});
