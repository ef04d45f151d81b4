// Tells what a stored table says of a position that the page could not decide.
import { link } from "../address.ts";
import type { Place, Position } from "../engine/protocol.ts";
import { byValue, listed, movesOf } from "../words.ts";
import { conditionOf } from "./parts.tsx";
import { isKnown, numbersIn, useShelf, type Row } from "./stored.ts";

/** The rows of Conway's game are told apart by their numbers, and the others by n and the rules. */
function isOf(row: Row, { game }: Place, position: Position): boolean {
  const named = [...position.start, ...movesOf(position)].sort(byValue);
  return (
    row.game === game.game &&
    (row.position ?? "") === named.join(" ") &&
    (row.rules ?? "") === position.rules &&
    (game.game === "classic" || Number(row.n) === Number(game.n))
  );
}

export function StoredNote({ place, position }: { place: Place; position: Position }) {
  const found = [...(useShelf()?.sheets.values() ?? [])].flatMap((sheet) =>
    sheet.rows.filter((row) => isOf(row, place, position)).map((row) => ({ row, sheet })),
  );
  const best =
    found.find(({ row }) => isKnown(row)) ?? found.find(({ row }) => conditionOf(row)) ?? found[0];
  if (!best) return null;
  const { row, sheet } = best;
  const moves = numbersIn(row.winning_moves);
  const outcome = `it is ${row.winner === "A" ? "N" : "P"}${moves.length > 0 ? `, won by ${listed(moves, "or")}` : ""}.`;
  return (
    <p class="notice stored">
      <b class="badge">Stored</b> According to <code>{sheet.origin}</code>,{" "}
      {isKnown(row) ? outcome : `it is an open problem. ${conditionOf(row)}`}{" "}
      <a href={link("results", { table: row.game })}>See the results</a>
    </p>
  );
}
