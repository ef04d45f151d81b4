// Ties work in the engine to a component: it starts when its key changes, and can be stopped.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ask, Failure } from "./client.ts";
import type { Place, Position, Progress, Requests } from "./protocol.ts";

export interface Job<T> {
  ask<Kind extends keyof Requests>(
    kind: Kind,
    place: Place,
    details: Requests[Kind][0],
  ): Promise<Requests[Kind][1]>;
  /** Shows what has been found so far. */
  publish(value: T): void;
  signal: AbortSignal;
}

interface State<T> {
  status: "idle" | "running" | "done" | "stopped" | "failed";
  value?: T;
  failure?: Failure;
  progress?: Progress;
}

export interface Work<T> extends State<T> {
  stop: () => void;
  retry: () => void;
}

/** The key has to hold all that the task depends on. While it is null, there is no work. */
export function useWork<T>(key: object | null, task: (job: Job<T>) => Promise<T>): Work<T> {
  const [attempt, setAttempt] = useState(0);
  const id = key && JSON.stringify([key, attempt]);
  const [state, setState] = useState<State<T> & { id: string | null }>({ id, status: "running" });
  const running = useRef<AbortController | null>(null);

  useLayoutEffect(() => {
    if (id === null) return;
    const controller = (running.current = new AbortController());
    const { signal } = controller;
    const update = (change: Partial<State<T>>) => {
      if (!signal.aborted) setState((old) => ({ ...old, ...change }));
    };
    setState({ id, status: "running" });
    task({
      signal,
      ask: (kind, place, details) =>
        ask(kind, place, details, signal, (progress) => update({ progress })),
      publish: (value) => update({ value }),
    }).then(
      (value) => update({ status: "done", value }),
      (error: unknown) => {
        const failure = error instanceof Failure ? error : new Failure("fault", String(error));
        update({ status: "failed", failure });
      },
    );
    return () => {
      controller.abort();
      setState({ id: null, status: "idle" });
    };
  }, [id]);

  // The render that first has a new key comes before the effect, and must not show the old value.
  const isCurrent = id !== null && state.id === id;
  return {
    ...(isCurrent ? state : { status: id === null ? "idle" : "running" }),
    stop: () => {
      running.current?.abort();
      setState((old) => ({ ...old, status: "stopped" }));
    },
    retry: () => setAttempt(attempt + 1),
  };
}

export interface PositionWork extends Work<Position> {
  /** While the next position is on its way this is the last one, so that the board keeps focus. */
  shown: Position | undefined;
}

export function usePosition(place: Place): PositionWork {
  const work = useWork<Position>(place, (job) => job.ask("position", place, {}));
  const shown = useRef<Position | undefined>(undefined);
  if (work.status !== "running") shown.current = work.value;
  return { ...work, shown: shown.current };
}
