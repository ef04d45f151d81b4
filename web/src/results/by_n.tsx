// The results of a game on {2..n}.
import { link } from "../address.ts";
import { gameNamed } from "../games.ts";
import { Prose } from "../parts/prose.tsx";
import { Table } from "../parts/table.tsx";
import { listed } from "../words.ts";
import { Checks, Claims, Figure, Provenance, Tiles, winningMovesOf } from "./parts.tsx";
import { isKnown, type Row, type Sheet } from "./stored.ts";
import type { Subject } from "./tables.ts";

const MOST_TILES = 100;

function headline(rows: Row[]): string {
  const firstOpen = rows.findIndex((row) => !isKnown(row));
  const known = firstOpen < 0 ? rows : rows.slice(0, firstOpen);
  const ofB = known.filter((row) => row.winner === "B").map((row) => row.n ?? "");
  return `Up to n = ${known.at(-1)?.n ?? ""}, B wins exactly at ${listed(ofB, "and", 16)}.`;
}

function movesLeftOf(row: Row): string {
  const parts = (row.moves_left ?? "").split(" ");
  return `still open: ${parts.slice(0, 12).join(", ")}${parts.length > 12 ? ", …" : ""}`;
}

export function ByN({ subject, sheet }: { subject: Subject; sheet: Sheet }) {
  const { reach = 0 } = gameNamed(subject.start.game);
  const linkOf = (screen: string, row: Row) =>
    Number(row.n) <= reach ? link(screen, { ...subject.start, n: row.n }) : undefined;
  const tiles = sheet.rows.slice(0, MOST_TILES).map((row) => ({
    label: row.n ?? "",
    winner: isKnown(row) ? (row.winner ?? "") : "?",
    href: linkOf("explore", row),
  }));
  return (
    <>
      <p class="lead">
        <Prose text={headline(sheet.rows)} />
      </p>
      <Provenance sheet={sheet} />
      <figure>
        <Tiles label="The winner for each n" tiles={tiles} />
        <figcaption>
          <Prose
            text={`The winner for each n, or ? if it is unknown. Choose an n up to ${reach} to solve it again in Explore.`}
          />
        </figcaption>
      </figure>
      <Claims claims={sheet.claims} />
      <h2>Figures</h2>
      <div class="figures">
        <Figure svg={sheet.figures.moves} caption="The winning openings for each n." />
        <Figure
          svg={sheet.figures.nim}
          caption="The nim-value for each n. B wins exactly where it is 0."
        />
      </div>
      <h2>Rows</h2>
      <Table
        label="The stored rows"
        columns={["n", "Winner", "Nim-value", "Winning openings", "Checked", "Source", "Open in"]}
      >
        {sheet.rows.map((row) => (
          <tr key={row.n} class={row.winner === "B" ? "highlight" : undefined}>
            <th scope="row">{row.n}</th>
            <td>{row.winner}</td>
            <td>{row.nim}</td>
            <td>{isKnown(row) ? winningMovesOf(row) : <i>{movesLeftOf(row)}</i>}</td>

            <Checks row={row} />
            <td class="links">
              {linkOf("explore", row) && (
                <>
                  <a href={linkOf("explore", row)}>Explore</a> ·{" "}
                  <a href={linkOf("play", row)}>Play</a>
                </>
              )}
            </td>
          </tr>
        ))}
      </Table>
    </>
  );
}
