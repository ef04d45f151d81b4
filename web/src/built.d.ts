// What tools/build.ts supplies.

declare const WORKER_SOURCE: string;

declare module "*.css";

declare module "emscripten-engine" {
  export interface Engine {
    ccall(name: "ask", returns: "string", takes: ["string"], values: [string]): string;
  }
  export default function start(options: {
    instantiateWasm: (
      imports: WebAssembly.Imports,
      receive: (instance: WebAssembly.Instance) => void,
    ) => void;
    onProgress: (positions: number, fraction: number) => void;
  }): Promise<Engine>;
}
