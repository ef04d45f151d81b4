// The screen Results.
import { link, type Fields } from "../address.ts";
import { gameNamed } from "../games.ts";
import { Prose } from "../parts/prose.tsx";
import { changedRules } from "../parts/setup.tsx";
import { Tabs } from "../parts/tabs.tsx";
import { ByN } from "./by_n.tsx";
import { Conway } from "./conway.tsx";
import { useShelf } from "./stored.ts";
import { SUBJECTS } from "./tables.ts";

export function Results({ fields }: { fields: Fields }) {
  const shelf = useShelf();
  const name = fields.table ?? "simplified";
  const subject = SUBJECTS.find((one) => one.name === name);
  const sheet = shelf?.sheets.get(name);
  const tabs = SUBJECTS.map((one) => ({
    label: one.label,
    href: link("results", { table: one.name }),
    isCurrent: one === subject,
  }));
  const game = subject && gameNamed(subject.start.game);
  return (
    <div class="results" data-busy={!shelf}>
      <header class="heading">
        <Tabs label="Table" kind="pills" tabs={tabs} />
        <h1>{game ? `${game.title}: what is known` : "There is no such table"}</h1>
        {game ? (
          <p class="rules">
            <Prose text={game.rules} /> <b>{changedRules(subject.start)}</b>
          </p>
        ) : (
          <p class="notice problem" role="alert">
            The address asks for “{name.slice(0, 60)}”. Choose a table above.
          </p>
        )}
      </header>
      {shelf && sheet && subject && (
        <>
          {name === "classic" ? (
            <Conway sheet={sheet} shelf={shelf} />
          ) : (
            <ByN subject={subject} sheet={sheet} />
          )}
          <p class="aside">The tables are those that ship with {shelf.version}.</p>
        </>
      )}
    </div>
  );
}
