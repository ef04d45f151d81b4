// The numbers as coins. Pointing at one, or focusing it, shows what it would knock out.
import { useRef, useState } from "preact/hooks";
import type { Move, Position, Square, Turn } from "../engine/protocol.ts";
import { sentence, typeset } from "../words.ts";

/** A screen may mark an option, as a hint or with its outcome. */
export interface Mark {
  caption: string;
  isStrong: boolean;
}

interface Props {
  position: Position;
  /** Without this the board is only to be looked at. */
  onChoose?: ((move: Move) => void) | undefined;
  marks?: Map<Move, Mark>;
  /** This stands under the board while no number is pointed at. */
  prompt?: string;
}

const MOST_IN_ONE_ROW = 14;
const MOST_LARGE_COINS = 40;
const LONGEST_CAPTION = 11;

function describe(square: Square, turn: Turn | undefined): string {
  const { number, equation, effect, why } = square;
  switch (square.state) {
    case "named":
      return turn ? `${number} was named by ${turn.player}` : `${number} was there at the start`;
    case "out":
      return `${number} is out: ${equation}`;
    case "barred":
      return `${number} cannot be played: ${why}`;
    case "loses":
      return turn ? `${number} has lost the game` : `${number} loses at once: ${why}`;
    case "option":
      return `${number} ${effect || "knocks out no other number"}`;
  }
}

function captionOf(square: Square, turn: Turn | undefined): string {
  if (turn) return turn.player;
  if (square.state === "loses") return "loses";
  const sum = typeset(square.equation.replace(/^.* = /, "")).replaceAll("\u00a0", "");
  return sum.length <= LONGEST_CAPTION ? sum : "";
}

/** Gives the coin to which an arrow key, Home or End leads. */
function stepFrom(index: number, key: string, grid: HTMLElement): Element | undefined {
  const columns = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
  const targets: Record<string, number> = {
    ArrowLeft: index - 1,
    ArrowRight: index + 1,
    ArrowUp: index - columns,
    ArrowDown: index + columns,
    Home: 0,
    End: grid.children.length - 1,
  };
  return grid.children[targets[key] ?? -1];
}

export function Board({ position, onChoose, marks, prompt = "" }: Props) {
  const { squares, history } = position;
  const [pointed, setPointed] = useState<Move | null>(null);
  const [focused, setFocused] = useState<Move | null>(null);
  // A finger cannot hover, so its first tap points and its second chooses.
  const [tapped, setTapped] = useState<Move | null>(null);
  const isTouch = useRef(false);

  const turns = new Map(history.map((turn) => [turn.move, turn]));
  const canPlay = (square: Square) =>
    onChoose !== undefined && (square.state === "option" || square.state === "loses");
  const target = squares.find((square) => square.number === pointed);
  const doomed = new Set(position.end ? [] : target?.knocksOut);
  const tabStop =
    squares.find(({ number }) => number === focused) ?? squares.find(canPlay) ?? squares[0];
  const digits = Math.max(...squares.map((square) => square.number.length));

  const click = (square: Square) => {
    const isFirstTap = isTouch.current && tapped !== square.number;
    isTouch.current = false;
    setTapped(isFirstTap ? square.number : null);
    if (isFirstTap) setPointed(square.number);
    else if (canPlay(square)) onChoose?.(square.number);
  };

  const coin = (square: Square, index: number) => {
    const turn = turns.get(square.number);
    const mark = marks?.get(square.number);
    const classes = [
      "coin",
      turn ? `named by-${turn.player}` : square.state,
      turn && turn === history.at(-1) && "last",
      square === target && "pointed",
      doomed.has(square.number) && "doomed",
      mark?.isStrong && "strong",
    ];
    return (
      <button
        key={square.number}
        type="button"
        class={classes.filter(Boolean).join(" ")}
        data-number={square.number}
        tabIndex={square === tabStop ? 0 : -1}
        aria-disabled={!canPlay(square)}
        onPointerDown={(event) => (isTouch.current = event.pointerType === "touch")}
        onPointerEnter={(event) => event.pointerType !== "touch" && setPointed(square.number)}
        onPointerLeave={(event) => event.pointerType !== "touch" && setPointed(null)}
        onFocus={() => {
          setFocused(square.number);
          setPointed(square.number);
        }}
        onBlur={() => setPointed(null)}
        onClick={() => click(square)}
        onKeyDown={(event) => {
          const grid = event.currentTarget.parentElement;
          const next = grid && !event.altKey && stepFrom(index, event.key, grid);
          if (!(next instanceof HTMLElement)) return;
          event.preventDefault();
          next.focus();
        }}
      >
        <span class="face">{square.number}</span>
        <span class="caption">{mark?.caption ?? captionOf(square, turn)}</span>
        <span class="unseen">{sentence(describe(square, turn))}</span>
      </button>
    );
  };

  const columns = squares.length <= MOST_IN_ONE_ROW ? Math.max(squares.length, 10) : 10;
  const size = digits > 3 ? "long" : squares.length > MOST_LARGE_COINS ? "many" : "few";
  return (
    <div class="board">
      <div
        class={`coins ${size}`}
        style={{ "--digits": digits, "--columns": columns }}
        role="group"
        aria-label="The numbers"
      >
        {squares.map(coin)}
      </div>
      <p class="pointer">
        {target ? sentence(describe(target, turns.get(target.number))) : <i>{prompt}</i>}
        {target && tapped === pointed && canPlay(target) && <b> Tap again to play it.</b>}
      </p>
    </div>
  );
}
