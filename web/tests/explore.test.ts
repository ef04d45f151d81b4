// The screen Explore, and bad input on any screen.
import assert from "node:assert/strict";
import {
  checkAccess,
  coin,
  open,
  pageTest,
  PHONE,
  press,
  rowsOf,
  settle,
  sylver,
  tableOf,
  textOf,
} from "./browser.ts";
import { randomStart, seeded } from "./random_games.ts";

pageTest("random positions of all five games get the program's answers", async (page) => {
  const between = seeded(13);
  const askForNim = page.getByRole("button", { name: "Find the nim-values" });
  for (let round = 0; round < 48; ++round) {
    const start = randomStart(round, between, round % 6 === 1 ? 24 : 38);
    const moves: string[] = [];
    const wordsNow = () => [start.words[0] ?? "", ...moves, ...start.words.slice(1)];
    let expected = tableOf(["moves", ...wordsNow()]);
    for (let left = between(0, 3); left > 0 && expected.length > 8; --left) {
      moves.push(expected[between(4, expected.length - 1)]?.move ?? "");
      expected = tableOf(["moves", ...wordsNow()]);
    }
    const address = `explore?${start.query}&moves=${moves.join()}`;
    await open(page, address);
    if (await askForNim.isVisible()) await press(page, askForNim);
    const root = JSON.parse(sylver(["solve", ...wordsNow(), "--json"])) as { outcome: string };
    assert.equal(await textOf(page, ".letter"), root.outcome, address);
    const rows = expected.length > 0 ? await rowsOf(page, "The moves") : [];
    assert.deepEqual(
      rows.map(([move, , outcome, nim, replies]) => [
        move,
        outcome,
        nim,
        replies?.match(/\d+/g)?.slice(0, 20) ?? [],
      ]),
      expected.map(({ move, outcome, nim, replies }) => [
        move,
        outcome,
        nim,
        replies?.match(/\d+/g)?.slice(0, 20) ?? [],
      ]),
      address,
    );
  }
});

pageTest("a click goes on, and the address holds the position", async (page) => {
  await open(page, "explore");
  assert.match(
    await textOf(page, ".verdict"),
    /A is to move, and wins by playing 5\. No other move wins/,
  );
  await checkAccess(page);
  await press(page, coin(page, 5));
  await press(page, page.getByRole("link", { name: "Go on with 4" }));
  assert.ok(page.url().endsWith("#explore?game=simplified&n=13&moves=5,4"));
  await page.locator("main:focus").waitFor();
  await page.reload();
  await settle(page);
  assert.match(await textOf(page, ".verdict"), /wins by playing 11\./);
  await page.goBack();
  await settle(page);
  assert.match(await textOf(page, ".verdict"), /^P B is to move, and A wins/);
});

pageTest("the tree for n = 4 is the talk's, and a large one is cut", async (page) => {
  await open(page, "explore?game=simplified&n=4&view=tree");
  await page.locator(".tree").waitFor();
  const nodes = await page.locator(".tree .node text").allTextContents();
  assert.equal(
    nodes.slice(0, 8).join("; "),
    "{2,3,4}; mex{0,1,2} = 3; {3}; mex{0} = 1; {2,4}; mex{0,1} = 2; {2,3}; mex{1} = 0",
  );
  await checkAccess(page);
  await open(page, "explore?game=simplified&n=20&view=tree");
  await page.getByText("The whole tree is too large").waitFor();
  await open(page, "explore?game=classic&from=4,6&view=tree");
  await page.getByText("its tree cannot be drawn").waitFor();
});

pageTest("the strategy has the program's pairs", async (page) => {
  await open(page, "explore?game=simplified&n=13&view=strategy");
  const rows = await rowsOf(page, "The strategy");
  const printed = sylver(["prove", "simplified", "--n", "13", "--format", "markdown"]);
  const pairsIn = (text: string) => text.match(/\(\d+, \d+\) → \d+/g);
  assert.deepEqual(pairsIn(rows.flat().join()), pairsIn(printed));
  assert.equal(rows.length, 9);
  await checkAccess(page);
  await open(page, "explore?game=classic&from=8,12&view=strategy");
  assert.match(await textOf(page, ".below [role=alert]"), /no table of pairs.*rests on a theorem/);
});

// The build leaves parts of the engine out, and only a call shows that it needs one of them.
pageTest("each game has a tree, and a strategy or no need of one", async (page) => {
  for (const query of [
    "n=7&misere=1",
    "game=knockout-strict&n=10",
    "game=classic&from=5,7",
    "game=knockout",
    "game=euclid",
  ]) {
    await open(page, `explore?${query}&view=tree`);
    assert.ok((await page.locator(".tree .node").count()) > 1, query);
    await open(page, `explore?${query}&view=strategy`);
    assert.match(
      await textOf(page, ".below"),
      /has verified this table|Strategy does not matter/,
      query,
    );
  }
});

pageTest("long work shows its progress, and can be stopped", async (page) => {
  await page.evaluate(() => (location.hash = "explore?game=simplified&n=62"));
  await page.locator("progress[value]").waitFor();
  await press(page, "Stop");
  await page.getByRole("button", { name: "Start again" }).waitFor();
  assert.equal(await textOf(page, ".letter"), "?");
  await open(page, "explore?game=simplified&n=15");
  assert.equal(await textOf(page, ".letter"), "P");
});

pageTest("what is too large or undecided says so", async (page) => {
  await open(page, "explore?game=simplified&n=75");
  assert.match(await textOf(page, "[role=alert]"), /too large for the page.*needs about/);
  assert.equal(await textOf(page, ".letter"), "?");
  assert.match(await textOf(page, ".stored"), /^Stored .*it is P\./);

  await page.evaluate(() => (location.hash = "explore?game=classic&from=16"));
  await page.getByText("out of time").waitFor();
  await press(page, "Stop");
  assert.match(await textOf(page, ".verdict"), /^\? .*has not decided/);
  assert.match(await textOf(page, ".stored"), /an open problem/);
});

pageTest("bad input gets a plain message, and stays text", async (page) => {
  const markup = "<img src=x onerror=alert(1)>";
  for (const [address, message] of [
    [`explore?n=${markup}`, /whole number, not '<img src=x/],
    [`play?game=${markup}`, /<img src=x/],
    [`play?against=${markup}&me=B`, /<img src=x/],
    [`explore?allowed=${markup}`, /allowed numbers/],
    [`results?table=${markup}`, /<img src=x/],
    ["nowhere", /“nowhere”/],
    ["explore?n=1", /from 2 to/],
    ["explore?n=", /Give n/],
    ["explore?n=99999999999999999999", /from 2 to/],
    ["explore?n=13&moves=5,10", /10 cannot be played: 10 = 5 \+ 5/],
    ["explore?n=13&moves=%E0%A4%A", /moves/],
    ["play?game=knockout&misere=1", /rules of knockout cannot be changed/],
    ["play?game=classic&from=1", /1 is no move/],
    ["play?game=euclid&from=7", /two/],
    [`play?game=euclid&from=${"9".repeat(7000)}`, /at most 6000 characters/],
  ] as const) {
    await open(page, address);
    assert.match(await textOf(page, "[role=alert]"), message, address);
    assert.equal(await page.locator("img").count(), 0);
  }
  await open(page, "explore");
  await page.getByLabel("Moves so far").fill("4 and 5");
  await press(page, "Solve");
  assert.match(await textOf(page, "[role=alert]"), /The moves: /);
  assert.equal(await page.getByLabel("Moves so far").inputValue(), "4 and 5");
});

pageTest(
  "Explore fits a phone",
  async (page) => {
    for (const query of [
      "n=44",
      "n=6&view=tree",
      "n=13&view=strategy",
      "game=euclid&from=1000000000000000000,6",
    ]) {
      await open(page, `explore?${query}`);
      await checkAccess(page);
    }
  },
  PHONE,
);
