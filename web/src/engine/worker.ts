// Runs the engine off the page's thread, one request at a time.
import startEngine, { type Engine } from "emscripten-engine";
import type { FromWorker, ToWorker } from "./protocol.ts";

let engine: Engine | undefined;

function tell(message: FromWorker): void {
  postMessage(message);
}

async function answer({ module, request }: ToWorker): Promise<FromWorker> {
  engine ??= await startEngine({
    instantiateWasm: (imports, receive) => {
      receive(new WebAssembly.Instance(module, imports));
    },
    onProgress: (positions, fraction) => {
      tell({ progress: { positions, fraction } });
    },
  });
  return JSON.parse(engine.ccall("ask", "string", ["string"], [request])) as FromWorker;
}

onmessage = (event: MessageEvent<ToWorker>) => {
  answer(event.data).then(tell, (error: unknown) => {
    // After a trap the engine's memory cannot be trusted, so the page is told to drop this worker.
    tell({ failure: { kind: "fault", message: String(error) }, memory: Infinity });
  });
};
