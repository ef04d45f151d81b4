// The pieces that the results of all games share.
import { Table } from "../parts/table.tsx";
import { Prose } from "../parts/prose.tsx";
import { inBraces, listed, sentence } from "../words.ts";
import { numbersIn, type Row, type Sheet } from "./stored.ts";
import type { Claim } from "./tables.ts";

function save({ name, csv }: Sheet): void {
  const href = URL.createObjectURL(new Blob([csv], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.csv` }).click();
}

export function Provenance({ sheet }: { sheet: Sheet }) {
  return (
    <p class="provenance">
      <span>
        <b class="badge">Stored</b> These rows were not computed in this page. They come from{" "}
        <code>{sheet.origin}</code>.
      </span>
      <button type="button" onClick={() => save(sheet)}>
        Save as CSV
      </button>
    </p>
  );
}

/** Gives the cells that say how far a row was checked, and which runs found it. */
export function Checks({ row }: { row: Row }) {
  return (
    <>
      <td>{row.checked}</td>
      <td class="source" title={row.source}>
        {row.source}
      </td>
    </>
  );
}

export function winningMovesOf(row: Row): string {
  const moves = numbersIn(row.winning_moves);
  if (moves.length === 0) return row.moves_complete === "true" ? "none" : "";
  if (moves.length > 12) return listed(moves, "and", 10);
  return moves.join(", ") + (row.moves_complete === "true" ? "" : ", and perhaps more");
}

export function isProvisional({ outcome, provisional }: Row): boolean {
  return outcome === "unknown" && (provisional === "P" || provisional === "N");
}

/** A provisional outcome is no outcome, so it is only ever told with its condition. */
export function conditionOf(row: Row): string {
  const { provisional = "", provisional_move, searched_to, hangs_on } = row;
  if (row.outcome !== "unknown" || !hangs_on) return "";
  const positions = hangs_on.split(";").map((position) => inBraces(numbersIn(position)));
  if (!isProvisional(row) || !searched_to)
    return `It leads to the open ${positions.length > 1 ? "positions" : "position"} ${listed(positions, "and", 3)}.`;
  const position = inBraces(numbersIn(row.position));
  const how = provisional_move ? `, won by ${provisional_move},` : "";
  return `${position} would be ${provisional}${how} if no move above ${searched_to} wins ${listed(positions, "or", Infinity)}.`;
}

function fateOf(claim: Claim): [string, string] {
  if (claim.verdict === "false")
    return ["False", `first at n = ${claim.first_counterexample ?? ""}`];
  if (claim.theorem) return ["True", claim.theorem];
  return [
    "Open",
    claim.holds_up_to === null ? "no row tests it" : `it holds up to n = ${claim.holds_up_to}`,
  ];
}

export function Claims({ claims }: { claims: Claim[] }) {
  if (claims.length === 0) return null;
  return (
    <section>
      <h2>Conjectures</h2>
      <Table label="The conjectures" columns={["Claim", "Fate"]}>
        {claims.map((claim) => {
          const [fate, why] = fateOf(claim);
          return (
            <tr key={claim.claim}>
              <th scope="row" class="claim">
                <Prose text={claim.title} />
                <code>{claim.claim}</code>
              </th>
              <td>
                <b>{fate}.</b> <Prose text={sentence(why)} />
              </td>
            </tr>
          );
        })}
      </Table>
    </section>
  );
}

export function Figure({ svg, caption }: { svg: string | undefined; caption: string }) {
  if (!svg) return null;
  return (
    <figure>
      <img
        src={`data:image/svg+xml,${encodeURIComponent(svg)}`}
        alt="A plot of the rows in the table below"
      />
      <figcaption>
        <Prose text={caption} />
      </figcaption>
    </figure>
  );
}

export interface Tile {
  label: string;
  /** It is "A", "B" or "?". */
  winner: string;
  href: string | undefined;
}

/** The rows have an even length, so that each column holds one parity. */
export function Tiles({ label, tiles }: { label: string; tiles: Tile[] }) {
  return (
    <ul class="tiles" aria-label={label}>
      {tiles.map(({ label, winner, href }) => {
        const face = (
          <>
            {label} <b>{winner}</b>
          </>
        );
        return (
          <li key={label} class={winner === "?" ? "open" : `won-by-${winner}`}>
            {href ? <a href={href}>{face}</a> : <span>{face}</span>}
          </li>
        );
      })}
    </ul>
  );
}
