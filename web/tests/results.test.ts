// The screen Results.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { SUBJECTS } from "../src/results/tables.ts";
import { pageOf } from "../tools/page.ts";
import { ENGINE } from "../tools/paths.ts";
import {
  checkAccess,
  open,
  pageTest,
  PHONE,
  press,
  rowsOf,
  sylver,
  tableOf,
  textOf,
} from "./browser.ts";

const KNOWN = ["known", "simplified", "--n", "2..200"];

pageTest("the rows are those of known, and can be saved", async (page) => {
  await open(page, "results");
  assert.match(
    await textOf(page, ".lead"),
    /B wins exactly at 3, 5, 7, 9, 11, 15, 17, 23, 27, 29, 39, 53\b/,
  );
  assert.deepEqual(
    (await rowsOf(page, "The stored rows")).map(([n, winner, nim, , checked, source]) => [
      n,
      winner,
      nim,
      checked,
      source,
    ]),
    tableOf(KNOWN).map(({ n, winner, nim, checked, source }) => [n, winner, nim, checked, source]),
  );
  assert.match((await rowsOf(page, "The conjectures"))[0]?.[1] ?? "", /^False\. First at n = 13/);
  assert.match(await textOf(page, ".provenance"), /^Stored .*sylver known simplified/);
  const widths = await page
    .locator("img")
    .evaluateAll((all: HTMLImageElement[]) => all.map((one) => one.naturalWidth > 0));
  assert.deepEqual(widths, [true, true]);

  const saving = page.waitForEvent("download");
  await press(page, "Save as CSV");
  assert.equal(readFileSync(await (await saving).path(), "utf8"), sylver(KNOWN));
});

pageTest("a row of each table opens in Explore, which finds the same winner", async (page) => {
  for (const { name } of SUBJECTS) {
    await open(page, `results?table=${name}`);
    const tile = page.locator(".tiles a").nth(5);
    const stored = (await tile.innerText()).trim().at(-1);
    await press(page, tile);
    const found = /(.) is to move, and (?:(.) )?wins/.exec(await textOf(page, ".verdict"));
    assert.equal(found?.[2] ?? found?.[1], stored, name);
  }
});

pageTest(
  "the open openings show what they hang on",
  async (page) => {
    await open(page, "results?table=classic");
    assert.match(await textOf(page, ".lead"), /only 16, 18, 24, 27, 32 and 36 are open/);
    await page.getByText("The opening 16.").click();
    const rows = new Map(
      (await rowsOf(page, "The replies to 16")).map(([reply, ...rest]) => [reply, rest]),
    );
    assert.match(rows.get("42")?.join() ?? "", /^70,\w+,\{16, 42, 70\}, which is P$/);
    assert.match(rows.get("158")?.join() ?? "", /^open,,.*answer/);
    await checkAccess(page);
    await open(page, "results?table=knockout-strict");
    await checkAccess(page);
  },
  PHONE,
);

const folder = mkdtempSync(join(tmpdir(), "sylver-page-"));
after(() => rmSync(folder, { recursive: true }));

/** Builds a page whose only open opening has replies with and without a provisional outcome. */
function provisionalPage(): string {
  const table = (name: string, csv: string) => ({
    name,
    csv,
    origin: name,
    claims: [],
    figures: {},
  });
  const columns =
    "game,winner,position,outcome,reply,answer,provisional,searched_to,hangs_on,provisional_move";
  const csv = `${columns}\nclassic,unknown,12 27,unknown,12,open,N,1200,12 15 21;12 27 45,21
classic,unknown,15 27,unknown,15,open,P,1200,15 27 48
classic,unknown,21 27,unknown,21,open,unknown,1200,21 27 30
`;
  const tables = [
    table(
      "classic",
      "n,winner,position,outcome,provisional,searched_to,hangs_on\n27,unknown,27,unknown,N,1200,15 27 48\n",
    ),
    table("campaign-27", csv),
    table("classic-thirds", csv),
  ];
  writeFileSync(join(folder, "page.html"), pageOf(ENGINE, { version: "a test", tables }));
  return join(folder, "page.html");
}

pageTest(
  "a provisional outcome is never shown as an outcome",
  async (page) => {
    await open(page, "results?table=classic");
    await page.getByText("The opening 27.").click();
    assert.match(await textOf(page, ".notice"), /^The opening 27 is open\. \{27\} would be N if/);
    assert.equal(await textOf(page, ".tiles li"), "27 ?");
    const asN =
      "{12, 27} would be N, won by 21, if no move above 1200 wins {12, 15, 21} or {12, 27, 45}.";
    const asP = "{15, 27} would be P if no move above 1200 wins {15, 27, 48}.";
    const asNeither = "It leads to the open position {21, 27, 30}.";
    assert.deepEqual(await rowsOf(page, "The replies to 27"), [
      ["12", "open", "", asN],
      ["15", "open", "", asP],
      ["21", "open", "", asNeither],
    ]);
    assert.deepEqual(await rowsOf(page, "The nearest replies"), [["27", "15", asP]]);
    assert.deepEqual((await rowsOf(page, "The positions of gcd 3"))[1], ["{15, 27}", "open", asP]);
  },
  { file: provisionalPage },
);
