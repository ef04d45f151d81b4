// The screens Learn and Play.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { PAGE } from "../tools/paths.ts";
import {
  checkAccess,
  coin,
  open,
  pageTest,
  PHONE,
  press,
  settle,
  sylver,
  textOf,
} from "./browser.ts";
import { randomStart, seeded } from "./random_games.ts";

function numbersOf(page: Page, selector: string): Promise<string[]> {
  return page.locator(`.coin${selector} .face`).allInnerTexts();
}

test("the page is at most 3 MB", () => {
  assert.ok(statSync(PAGE).size <= 3e6);
});

pageTest("the worked examples can be stepped through", async (page) => {
  await settle(page);
  await press(page, "Next move");
  await press(page, "Next move");
  assert.equal(
    await textOf(page, ".status"),
    "B plays 5, which knocks out 9 = 4 + 5 and 10 = 5 + 5.",
  );
  assert.deepEqual(await numbersOf(page, ".option"), ["2", "3", "6", "7"]);
  await press(page, "Back");
  assert.deepEqual(await numbersOf(page, ".out"), ["8"]);
  await checkAccess(page);
  for (const [label, moves, end] of [
    ["Simplified", 5, "B has no move, so A wins."],
    ["Conway’s game", 7, "B must name 1, so A wins."],
    ["Knock Out", 2, "A must knock out 6, so B wins."],
    ["Euclid", 3, "B has no move, so A wins."],
  ] as const) {
    await press(page, page.getByRole("link", { name: label }));
    for (let move = 0; move < moves; ++move) await press(page, "Next move");
    assert.ok((await textOf(page, ".status")).endsWith(end), label);
  }
});

pageTest(
  "the board shows what a move would knock out, and the sum that took a number",
  async (page) => {
    await open(page, "play?game=simplified&n=10&against=person&moves=4");
    await coin(page, 5).hover();
    assert.deepEqual(await numbersOf(page, ".doomed"), ["9", "10"]);
    await press(page, coin(page, 5));
    assert.equal(await textOf(page, '[data-number="9"] .caption'), "4+5");
    await coin(page, 10).hover();
    assert.equal(await textOf(page, ".pointer"), "10 is out: 10 = 5 + 5.");
    await press(page, "Undo");
    assert.equal(await textOf(page, ".status"), "A played 4. B to move.");
  },
);

pageTest("a hint gives its reason, and the review shows where the game turned", async (page) => {
  await open(page, "play");
  await press(page, "Hint");
  assert.match(await textOf(page, ".hint"), /5 wins\. It knocks out 10 = 5 \+ 5\..* 4 by 11/);
  await press(page, coin(page, 7));
  assert.match(await textOf(page, ".status"), /^The engine played \d+\. Your move\.$/);
  await press(page, "Undo");
  assert.deepEqual(await numbersOf(page, ".named"), []);
  await press(page, coin(page, 7));
  await press(page, coin(page, 2));
  assert.match(await textOf(page, ".status"), /The engine wins/);
  assert.match(await textOf(page, ".summary"), /at move 1, where A played 7, but 5 would have won/);
  await checkAccess(page);
  await press(page, page.getByRole("link", { name: "Try again from here" }));
  assert.equal(await textOf(page, ".status"), "Your move.");
});

// Search alone is far too slow for these, so they show that the tables work in 32 bits.
pageTest("hints in positions of gcd 2 and 3 name the program's move", async (page) => {
  for (const numbers of [
    ["8", "30", "34"],
    ["15", "27", "36"],
  ]) {
    const solved = sylver(["solve", "classic", ...numbers, "--book", "none", "--json"]);
    const [move] = (JSON.parse(solved) as { winning_moves: number[] }).winning_moves;
    await open(page, `play?game=classic&from=${numbers.join()}`);
    await press(page, "Hint");
    assert.match(await textOf(page, ".hint"), new RegExp(`^Hint. ${String(move)} wins`));
  }
});

pageTest("the perfect level never loses a won game", async (page) => {
  const between = seeded(31);
  for (let round = 0; round < 24; ++round) {
    const { query, words } = randomStart(round, between, 24);
    const { outcome } = JSON.parse(sylver(["solve", ...words, "--json"])) as { outcome: string };
    await open(page, `play?${query}&against=perfect&me=${outcome === "N" ? "B" : "A"}`);
    while (!(await textOf(page, ".status")).includes(" win")) {
      const options = page.locator(".coin.option");
      const count = await options.count();
      await options.nth(between(Math.floor(count / 3), count - 1)).dispatchEvent("click");
      await settle(page);
    }
    assert.match(await textOf(page, ".status"), /The engine wins/, query);
    assert.doesNotMatch(await textOf(page, ".stage"), /guess|turned/, query);
  }
});

pageTest("the form changes the rules, the opponent and the side", async (page) => {
  await open(page, "play");
  await page.getByLabel("Largest number").fill("9");
  await page.getByText("Change the rules").click();
  await page.getByLabel("Misère").check();
  await page.getByLabel("Allow only").fill("odd");
  await page.getByLabel("Opponent").selectOption("careless");
  await press(page, "New game");
  assert.deepEqual(await numbersOf(page, ".option"), ["3", "5", "7", "9"]);
  assert.match(await textOf(page, ".rules"), /Misère.*odd/);
  await page.getByLabel("You play").selectOption("B");
  await settle(page);
  assert.match(await textOf(page, ".status"), /^The engine played [3579]\./);

  await open(page, "play?game=knockout&n=6&against=person");
  await press(page, coin(page, 3));
  assert.match(await textOf(page, ".status"), /loses at once: it knocks out 6 = 3 \+ 3\. B wins/);
});

pageTest("a guess is called one, also after the page is opened again", async (page) => {
  await open(page, "play?game=classic");
  await page.getByLabel("type it").fill("sixteen");
  await page.keyboard.press("Enter");
  assert.equal(await textOf(page, "[role=alert]"), "Expected a whole number, not 'sixteen'.");
  await page.getByLabel("type it").fill("16");
  await page.keyboard.press("Enter");
  await page.getByText(", as a guess").waitFor();
  await page.reload();
  assert.match(await textOf(page, ".record li:nth-child(2)"), /This was a guess/);
});

pageTest("a game can be played with the keyboard alone", async (page) => {
  await open(page, "play?game=simplified&n=16&against=person");
  const focused = () => page.evaluate(() => document.activeElement?.getAttribute("data-number"));
  for (let tabs = 0; tabs < 20 && !(await focused()); ++tabs) await page.keyboard.press("Tab");
  for (const key of ["ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await settle(page);
  assert.equal(await focused(), "13");
  await page.keyboard.press("Home");
  assert.deepEqual(await numbersOf(page, ".doomed"), ["4", "6", "8", "10", "12", "14", "15", "16"]);
  await page.keyboard.press("Space");
  await settle(page);
  assert.deepEqual(await numbersOf(page, ".named"), ["2", "13"]);
});

pageTest(
  "on a phone the first tap points, and the second plays",
  async (page) => {
    await checkAccess(page);
    await open(page, "play?game=simplified&n=13&against=person");
    await coin(page, 6).tap();
    assert.match(await textOf(page, ".pointer"), /^6 knocks out 12 = 6 \+ 6\. Tap again/);
    assert.deepEqual(await numbersOf(page, ".named"), []);
    await coin(page, 6).tap();
    await settle(page);
    assert.deepEqual(await numbersOf(page, ".named"), ["6"]);
    await checkAccess(page);
  },
  PHONE,
);
