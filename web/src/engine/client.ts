// Each request gets a worker to itself, so that it can be stopped by ending that worker.
import { payload } from "../payload.ts";
import type { FailureKind, FromWorker, Place, Progress, Requests, ToWorker } from "./protocol.ts";

export class Failure extends Error {
  readonly kind: FailureKind;

  constructor(kind: FailureKind, message: string) {
    super(message);
    this.kind = kind;
  }
}

const MOST_IDLE = 2;
/** A worker's memory never shrinks, so one that has grown past this is not kept. */
const MOST_BYTES_KEPT = 300e6;

const idle: Worker[] = [];
const script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await payload("engine").arrayBuffer());
}

/** Rejects with a Failure, or with the signal's reason. */
export async function ask<Kind extends keyof Requests>(
  kind: Kind,
  place: Place,
  details: Requests[Kind][0],
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<Requests[Kind][1]> {
  const module = await (compiled ??= compile());
  signal.throwIfAborted();
  const worker = idle.pop() ?? new Worker(script);
  return new Promise((resolve, reject) => {
    const release = (keep: boolean) => {
      signal.removeEventListener("abort", abort);
      if (keep && idle.length < MOST_IDLE) idle.push(worker);
      else worker.terminate();
    };
    const abort = () => {
      release(false);
      reject(signal.reason as Error);
    };
    signal.addEventListener("abort", abort);
    worker.onerror = (event) => {
      release(false);
      reject(new Failure("fault", event.message));
    };
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if ("progress" in data) {
        onProgress(data.progress);
        return;
      }
      release(data.memory <= MOST_BYTES_KEPT);
      if ("failure" in data) reject(new Failure(data.failure.kind, data.failure.message));
      else resolve(data.value as Requests[Kind][1]);
    };
    const request = JSON.stringify({ kind, ...place, ...details });
    worker.postMessage({ module, request } satisfies ToWorker);
  });
}
