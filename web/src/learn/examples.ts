// The worked examples of the talk, and the pencil game's. The engine says what each move does.
import type { Fields } from "../address.ts";
import type { Move } from "../engine/protocol.ts";

export interface Example {
  start: Fields & { game: string };
  moves: Move[];
  opening: string;
  /** The screen's first sentences do not give the rules of this game. */
  needsRules?: boolean;
}

export const FIRST_EXAMPLE: Example = {
  start: { game: "simplified", n: "10" },
  moves: ["4", "5", "6", "3", "2"],
  opening: "Here n is 10, and A moves first.",
};

export const EXAMPLES: Example[] = [
  FIRST_EXAMPLE,
  {
    start: { game: "classic" },
    moves: ["5", "4", "11", "6", "7", "2", "3"],
    opening: "Every positive integer is in play, and A moves first.",
  },
  {
    start: { game: "knockout", n: "6" },
    moves: ["4", "5"],
    opening: "Here n is 6, so 2, 3 and 6 lose at once. A moves first.",
    needsRules: true,
  },
  {
    start: { game: "euclid", from: "5 3" },
    moves: ["2", "1", "4"],
    opening: "The sheet starts with 5 and 3, and A moves first.",
    needsRules: true,
  },
];
