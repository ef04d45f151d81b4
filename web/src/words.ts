// Sets the engine's plain text as mathematics, and lists as parts of sentences.
import type { Move, Player, Position } from "./engine/protocol.ts";

/** The engine writes "4 * 3 - 1" and "{2..9}", and puts the names of settings in backticks. */
export function typeset(text: string): string {
  return text
    .replaceAll(" * ", "\u00a0×\u00a0")
    .replaceAll(" - ", "\u00a0−\u00a0")
    .replaceAll(/ ([+=]) /g, "\u00a0$1\u00a0")
    .replaceAll(/(\d) by (\d)/g, "$1\u00a0by\u00a0$2")
    .replaceAll("`", "");
}

export function sentence(text: string): string {
  const words = typeset(text);
  // The variable n keeps its case, and so does a quotation.
  const start = /^n\b/.test(words) ? words : words.charAt(0).toUpperCase() + words.slice(1);
  return /[.?]$/.test(start) ? start : `${start}.`;
}

export function listed(items: string[], conjunction: "and" | "or", most = 12): string {
  if (items.length <= 1) return items.join("");
  const head = items.slice(0, Math.min(most, items.length - 1)).join(", ");
  const last = items.length > most + 1 ? `${items.length - most} others` : items.at(-1);
  return `${head} ${conjunction} ${last ?? ""}`;
}

export function inBraces(numbers: Move[]): string {
  return `{${numbers.join(",\u00a0")}}`;
}

export function byValue(a: Move, b: Move): number {
  return Number(BigInt(a) - BigInt(b));
}

export function other(player: Player): Player {
  return player === "A" ? "B" : "A";
}

export function movesOf(position: Position): Move[] {
  return position.history.map((turn) => turn.move);
}

/** Says why a game is over, as in "B has no move". */
export function ending(
  { end, history, toMove }: Position,
  nameOf = (player: Player): string => player,
): string {
  const last = history.at(-1);
  if (end?.plight === "" && last)
    return `${nameOf(last.player)} played ${last.move}, which ${last.effect}`;
  return `${nameOf(toMove)} ${end?.plight ?? ""}`;
}
