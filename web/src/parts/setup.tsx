// The head of Play and Explore: the choice of game, its title and rules, and the form for its start.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { link, type Fields } from "../address.ts";
import type { Place, Position } from "../engine/protocol.ts";
import { gameNamed, GAMES } from "../games.ts";
import { inBraces } from "../words.ts";
import { Prose } from "./prose.tsx";
import { Tabs } from "./tabs.tsx";

interface HeadingProps {
  screen: string;
  place: Place;
  position: Position | undefined;
  /** These fields stay when the game changes. */
  kept?: Fields;
}

export function changedRules(game: {
  misere?: unknown;
  allowed?: string;
  forbid?: string;
}): string {
  return [
    Boolean(game.misere) && "Misère: instead, whoever is left without a move wins.",
    game.allowed && `Only these may be named: ${game.allowed}.`,
    game.forbid && `No move may make a sum of: ${game.forbid}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function Heading({ screen, place, position, kept }: HeadingProps) {
  const game = gameNamed(place.game.game);
  const tabs = GAMES.map(({ name, label }) => ({
    label,
    href: link(screen, { game: name, ...kept }),
    isCurrent: name === place.game.game,
  }));
  const n = Number(place.game.n);
  return (
    <header class="heading">
      <Tabs label="Game" kind="pills" tabs={tabs} />
      <h1>
        {game.title}
        {position &&
          game.n &&
          ` on ${inBraces(n > 4 ? ["2", "…", String(n)] : ["2", "3", "4"].slice(0, n - 1))}`}
        {position && position.start.length > 0 && ` from ${inBraces(position.start)}`}
      </h1>
      <p class="rules">
        <Prose text={game.rules} /> {position?.rules && <b>{changedRules(place.game)}</b>}
      </p>
    </header>
  );
}

interface FieldProps {
  label: string;
  name: string;
  value: string;
  example?: string;
}

export function Field({ label, name, value, example }: FieldProps) {
  const [text, setText] = useState(value);
  useLayoutEffect(() => setText(value), [value]);
  return (
    <label class={`field field-${name}`}>
      <span>
        <Prose text={label} />
      </span>
      <input
        type="text"
        name={name}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        placeholder={example}
        inputMode={name === "n" ? "numeric" : "text"}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
      />
    </label>
  );
}

interface SetupProps {
  place: Place;
  action: string;
  onSubmit: (fields: Fields) => void;
  children?: ComponentChildren;
}

export function Setup({ place, action, onSubmit, children }: SetupProps) {
  const start = place.game;
  const game = gameNamed(start.game);
  const hasChanges = start.misere || start.allowed !== "" || start.forbid !== "";
  const [isOpen, setOpen] = useState(false);
  return (
    <form
      class="setup"
      key={game.name}
      aria-label="The start of the game"
      onSubmit={(event) => {
        event.preventDefault();
        const entries = Object.fromEntries(new FormData(event.currentTarget)) as Fields;
        onSubmit({ game: game.name, ...entries });
      }}
    >
      {game.n && <Field label="Largest number, n" name="n" value={start.n} example={game.n} />}
      {game.from && (
        <Field label={game.from.label} name="from" value={start.from} example={game.from.example} />
      )}
      {children}
      {game.takesRules && (
        <details
          open={isOpen || hasChanges}
          onToggle={(event) => setOpen(event.currentTarget.open)}
        >
          <summary>Change the rules</summary>
          <label class="check">
            <input
              key={start.misere}
              type="checkbox"
              name="misere"
              value="1"
              defaultChecked={start.misere}
            />
            Misère: whoever has no move wins
          </label>
          <Field
            label="Allow only"
            name="allowed"
            value={start.allowed}
            example="3..n, or primes"
          />
          <Field label="Forbid as sums" name="forbid" value={start.forbid} example="n-1,n" />
        </details>
      )}
      <button type="submit" class="primary">
        {action}
      </button>
    </form>
  );
}
