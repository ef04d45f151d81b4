import { useState } from "preact/hooks";
import type { Move, Place } from "../engine/protocol.ts";
import { useWork } from "../engine/work.ts";
import { Problem } from "./notices.tsx";

interface Props {
  place: Place;
  /** Without this it is not the person's turn. */
  onChoose: ((move: Move) => void) | undefined;
}

/** Takes a move as it is typed, for the numbers that lie beyond the board. */
export function MoveField({ place, onChoose }: Props) {
  const [text, setText] = useState("");
  const [sent, setSent] = useState<{ place: Place; move: string } | null>(null);
  const isCurrent = JSON.stringify(sent?.place) === JSON.stringify(place);
  const ruling = useWork(isCurrent ? sent : null, async (job) => {
    const move = await job.ask("rule", place, { move: text });
    setText("");
    setSent(null);
    onChoose?.(move);
  });
  return (
    <form
      class="move-field"
      onSubmit={(event) => {
        event.preventDefault();
        if (onChoose) setSent({ place, move: text });
      }}
    >
      <label>
        For a number beyond these, type it{" "}
        <input
          type="text"
          inputMode="numeric"
          autocomplete="off"
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <button type="submit" aria-disabled={!onChoose}>
        Play it
      </button>
      {ruling.failure && <Problem failure={ruling.failure} />}
    </form>
  );
}
