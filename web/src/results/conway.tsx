// The openings of Conway's game, and what the open ones hang on.
import { link } from "../address.ts";
import { Table } from "../parts/table.tsx";
import { inBraces, listed } from "../words.ts";
import { Checks, conditionOf, isProvisional, Provenance, Tiles, winningMovesOf } from "./parts.tsx";
import { isKnown, numbersIn, type Row, type Sheet, type Shelf } from "./stored.ts";

const MOST_NEAR = 6;

function explore(position: string | undefined): string {
  return link("explore", { game: "classic", from: position });
}

/** A row lists only its least candidates, so the list is whole if it has as many as are left. */
function hasFewCandidates(row: Row): boolean {
  return !isKnown(row) && String(numbersIn(row.candidates).length) === row.candidates_left;
}

function candidatesOf(row: Row): string {
  const count = row.candidates_left ?? "";
  const moves = numbersIn(row.candidates);
  if (moves.length === 0) return "";
  if (hasFewCandidates(row))
    return `The reply wins unless ${listed(moves, "or", Infinity)} answers it.`;
  const amount = { infinite: "Infinitely many", unknown: "Many" }[count] ?? count;
  return `${amount} moves may answer it: ${moves.slice(0, 8).join(", ")}, …`;
}

function Campaign({ opening, sheet }: { opening: string; sheet: Sheet }) {
  const open = sheet.rows.filter((row) => !isKnown(row)).map((row) => row.reply ?? "");
  return (
    <details class="campaign">
      <summary>
        <b>The opening {opening}.</b> Of {sheet.rows.length} replies,{" "}
        {sheet.rows.length - open.length} are decided. The smallest open ones are{" "}
        {listed(open.slice(0, 5), "and")}.
      </summary>
      <Provenance sheet={sheet} />
      <Table
        label={`The replies to ${opening}`}
        columns={["Reply", "Answer", "Checked", "What it leaves, or hangs on"]}
      >
        {sheet.rows.map((row) => (
          <tr key={row.reply}>
            <th scope="row">{row.reply}</th>
            <td>{isKnown(row) ? row.answer : <i>open</i>}</td>
            <td>{row.checked}</td>
            <td>
              {row.witness ? (
                <>
                  <a href={explore(row.witness)}>{inBraces(numbersIn(row.witness))}</a>, which is P
                </>
              ) : (
                `${candidatesOf(row)} ${conditionOf(row)}`
              )}
            </td>
          </tr>
        ))}
      </Table>
    </details>
  );
}

/** Lists the replies that few moves, or provisionally none, can still answer. */
function NearWins({ campaigns }: { campaigns: [string, Sheet][] }) {
  const isNear = (row: Row) =>
    !isKnown(row) &&
    (row.provisional === "P" ||
      (hasFewCandidates(row) && Number(row.candidates_left) <= MOST_NEAR));
  const rows = campaigns.flatMap(([opening, sheet]) =>
    sheet.rows.filter(isNear).map((row) => ({ opening, row })),
  );
  if (rows.length === 0) return null;
  return (
    <section>
      <h2>The replies that are nearest to a decision</h2>
      <Table label="The nearest replies" columns={["Opening", "Reply", "Still open, and hangs on"]}>
        {rows.map(({ opening, row }) => (
          <tr key={[opening, row.reply].join()}>
            <th scope="row">{opening}</th>
            <td>{row.reply}</td>
            <td>{`${candidatesOf(row)} ${conditionOf(row)}`}</td>
          </tr>
        ))}
      </Table>
    </section>
  );
}

function Thirds({ sheet }: { sheet: Sheet }) {
  return (
    <section>
      <h2>Positions of gcd 3</h2>
      <p>
        These lead to positions whose winning moves no known theorem bounds. So a search up to a
        bound may leave them open, and show only what they hang on.
      </p>
      <Provenance sheet={sheet} />
      <Table
        label="The positions of gcd 3"
        columns={["Position", "Outcome", "Winning moves, or what it hangs on"]}
      >
        {sheet.rows.map((row) => (
          <tr key={row.position}>
            <th scope="row">{inBraces(numbersIn(row.position))}</th>
            <td>{isKnown(row) ? row.outcome : <i>open</i>}</td>
            <td>{isKnown(row) ? winningMovesOf(row) : conditionOf(row)}</td>
          </tr>
        ))}
      </Table>
    </section>
  );
}

export function Conway({ sheet, shelf }: { sheet: Sheet; shelf: Shelf }) {
  const open = sheet.rows.filter((row) => !isKnown(row)).map((row) => row.n ?? "");
  const campaigns = open.flatMap((opening): [string, Sheet][] => {
    const campaign = shelf.sheets.get(`campaign-${opening}`);
    return campaign ? [[opening, campaign]] : [];
  });
  const thirds = shelf.sheets.get("classic-thirds");
  // A row is the position after the opening, so the opener wins where it is P.
  const openerOf = (row: Row) => ({ P: "A", N: "B" })[row.outcome ?? ""] ?? "?";
  const tiles = sheet.rows.map((row) => ({
    label: row.n ?? "",
    winner: openerOf(row),
    href: link("explore", { game: "classic", moves: row.position }),
  }));
  return (
    <>
      <p class="lead">
        Of the openings up to {sheet.rows.at(-1)?.n}, only {listed(open, "and")} are open. The first
        is Conway’s prize problem.
      </p>
      <Provenance sheet={sheet} />
      <figure>
        <Tiles label="The winner after each opening" tiles={tiles} />
        <figcaption>The winner after A opens with each number, or ? if that is open.</figcaption>
      </figure>
      <h2>The open openings</h2>
      <p>
        An opening loses if one reply to it wins. A reply is refuted by an <i>answer</i>: a move
        that leaves a P-position. The replies that lose by Hutchings’ theorem are not listed.
      </p>
      {sheet.rows.filter(isProvisional).map((row) => (
        <p key={row.n} class="notice">
          <b>The opening {row.n} is open.</b> {conditionOf(row)}
        </p>
      ))}
      {campaigns.map(([opening, campaign]) => (
        <Campaign key={opening} opening={opening} sheet={campaign} />
      ))}
      <NearWins campaigns={campaigns} />
      {thirds && <Thirds sheet={thirds} />}
      <h2>Rows</h2>
      <Table
        label="The stored rows"
        columns={["Opening", "Leaves", "Winning replies", "Checked", "Source", "Open in"]}
      >
        {sheet.rows.map((row) => (
          <tr key={row.n} class={row.outcome === "P" ? "highlight" : undefined}>
            <th scope="row">{row.n}</th>
            <td>{row.outcome}</td>
            <td>{winningMovesOf(row)}</td>

            <Checks row={row} />
            <td class="links">
              <a href={link("explore", { game: "classic", moves: row.position })}>Explore</a> ·{" "}
              <a href={link("play", { game: "classic", moves: row.position, me: "B" })}>Play</a>
            </td>
          </tr>
        ))}
      </Table>
    </>
  );
}
