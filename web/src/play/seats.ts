// Who plays which side, and which of the engine's moves were guesses. The address holds both.
import { fieldsOf, link, type Fields } from "../address.ts";
import type { Move, Place, Player } from "../engine/protocol.ts";
import { other } from "../words.ts";

export const OPPONENTS = {
  careless: "Careless engine",
  fair: "Fair engine",
  strong: "Strong engine",
  perfect: "Perfect engine",
  person: "Another person",
};

export interface Seats {
  /** This is a level, or "person". The engine refuses any other word. */
  against: string;
  me: Player;
  engine: Player | null;
  /** These turns count from 0. */
  guessed: number[];
}

export function seatsIn(fields: Fields): Seats {
  const against = fields.against ?? "perfect";
  const me = fields.me?.toUpperCase() === "B" ? "B" : "A";
  const engine = against === "person" ? null : other(me);
  return { against, me, engine, guessed: fields.guessed?.split(",").map(Number) ?? [] };
}

/** Gives the address of the same game after other moves. */
export function gameAfter(place: Place, moves: Move[], { against, me, guessed }: Seats): string {
  const kept = guessed.filter((turn) => turn < moves.length);
  return link("play", { ...fieldsOf(place, moves), against, me, guessed: kept.join() });
}

/** Gives "A (you)", or only the letter if two people play. */
export function nameOf(player: Player, { engine }: Seats): string {
  if (engine === null) return player;
  return `${player} (${player === engine ? "the engine" : "you"})`;
}
