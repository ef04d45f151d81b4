// What the page asks of the engine, and what it gets. web/engine/requests.cpp is the other side.

/** A move is a string of digits, since a JavaScript number would round those of euclid. */
export type Move = string;
export type Player = "A" | "B";

/** The start of a game. The fields hold what a person typed, and only the engine reads them. */
export interface Start {
  game: string;
  n: string;
  from: string;
  misere: boolean;
  allowed: string;
  forbid: string;
}

export interface Place {
  game: Start;
  moves: string;
}

export interface Square {
  number: Move;
  state: "option" | "loses" | "named" | "out" | "barred";
  equation: string;
  why: string;
  effect: string;
  knocksOut: Move[];
}

export interface Turn {
  move: Move;
  player: Player;
  effect: string;
}

export interface Position {
  start: Move[];
  rules: string;
  history: Turn[];
  toMove: Player;
  /** The plight is empty if a move has lost at once. */
  end: { winner: Player; plight: string } | null;
  squares: Square[];
  moreSquares: boolean;
  options: Move[];
  moreOptions: boolean;
  finite: boolean;
  /** Whether all options are solved about as quickly as one. */
  together: boolean;
}

export interface Value {
  outcome: "P" | "N" | "unknown";
  nim: number | null;
  winning: Move[];
  /** Whether `winning` lists every winning move. */
  complete: boolean;
  method: string;
  reason: string;
}

export interface Hint {
  kind: "wins" | "loses" | "guess";
  move: Move;
  reason: string;
}

export interface Review {
  summary: string;
  moves: {
    move: Move;
    verdict: "wins" | "mistake" | "lost" | "undecided";
    wouldHaveWon: Move[];
    comment: string;
  }[];
}

export interface TreeNode {
  line: Move[];
  numbers: Move[];
  byGenerators: boolean;
  nim: number;
  optionValues: number[] | null;
  /** It has options that are not drawn. */
  cut: boolean;
  edges: { move: Move; to: number }[];
}

export interface Reply {
  move: Move;
  reply: Move | null;
  /** The positions count from 1. */
  next: number | null;
  paired: boolean;
}

export interface Strategy {
  opening: Move | null;
  endsBy2And3: boolean;
  positions: Reply[][];
}

/** Each kind of request has what it takes besides a place, and then what it gives. */
export interface Requests {
  position: [object, Position];
  rule: [{ move: string }, Move];
  choose: [{ level: string; seconds: number; seed: number }, { move: Move; isGuess: boolean }];
  hint: [{ seconds: number }, Hint];
  review: [{ seconds: number }, Review];
  /** An empty option stands for the position itself. */
  appraise: [{ options: Move[]; nim: boolean; seconds: number }, Value[]];
  glance: [{ seconds: number }, Value];
  tree: [{ strategy: boolean; mostNodes: number; depth?: number }, TreeNode[]];
  strategy: [object, Strategy];
}

export type FailureKind = "bad-input" | "too-large" | "undecided" | "fault";

export interface Progress {
  positions: number;
  /** It is 0 if it is not known. */
  fraction: number;
}

export interface ToWorker {
  module: WebAssembly.Module;
  request: string;
}

export type FromWorker =
  | { progress: Progress }
  | { value: unknown; memory: number }
  | { failure: { kind: FailureKind; message: string }; memory: number };
