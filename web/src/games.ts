// How the page introduces each game. The rules themselves are in the engine alone.

export interface Game {
  name: string;
  /** This is the label of its tab. */
  label: string;
  title: string;
  rules: string;
  /** A game on {2..n} has its first n here. */
  n?: string;
  /** The page solves the start of the game up to this n. */
  reach?: number;
  /** Any other game starts from a list of numbers. */
  from?: { label: string; first: string; example: string };
  takesRules?: boolean;
  /** A game in which no choice matters says so, in place of a strategy. */
  needsNoStrategy?: string;
}

const SIMPLIFIED: Game = {
  name: "simplified",
  label: "Simplified",
  title: "The simplified game",
  rules:
    "Take turns to name a number from 2 to n that is not a sum of numbers already named, with repeats allowed. Whoever has no move loses.",
  n: "13",
  reach: 66,
  takesRules: true,
};

export const GAMES: Game[] = [
  SIMPLIFIED,
  {
    name: "classic",
    label: "Conway’s game",
    title: "Conway’s Sylver Coinage",
    rules:
      "Take turns to name a positive integer that is not a sum of numbers already named, with repeats allowed. Whoever must name 1 loses.",
    from: { label: "Numbers already named", first: "", example: "none, or 6 9" },
  },
  {
    name: "knockout",
    label: "Knock Out",
    title: "Knock Out",
    rules:
      "Take turns to name a new number from 2 to n, even one that is already a sum. Whoever makes n a sum of the numbers named loses.",
    n: "11",
    reach: 127,
    needsNoStrategy:
      "Strategy does not matter in Knock Out. Every game has the same length, so the winner only has to avoid the moves that lose at once.",
  },
  {
    name: "knockout-strict",
    label: "Strict Knock Out",
    title: "Strict Knock Out",
    rules:
      "Take turns to name a number from 2 to n that is not a sum of numbers already named. Whoever makes n a sum loses.",
    n: "14",
    reach: 66,
    takesRules: true,
  },
  {
    name: "euclid",
    label: "Euclid",
    title: "Euclid’s game",
    rules:
      "Take turns to write the difference of two numbers on the sheet, if it is not there yet. Whoever has no move loses.",
    from: { label: "Numbers on the sheet", first: "10 18", example: "10 18" },
    needsNoStrategy:
      "Strategy does not matter in Euclid’s game. The sheet always ends as all multiples of the gcd up to the largest number.",
  },
];

/** The engine refuses a name that is no game, and meanwhile the page shows the first game's form. */
export function gameNamed(name: string): Game {
  return GAMES.find((game) => game.name === name) ?? SIMPLIFIED;
}
