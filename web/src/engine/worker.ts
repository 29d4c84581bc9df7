import { Engine, type Parts } from "barpoint";
import { expose } from "comlink";

export type Method = Exclude<keyof Engine, "facts">;

let engine: Engine;

const api = {
  async load(parts: Parts): Promise<void> {
    engine = await Engine.load(parts);
  },
  call(method: Method, args: unknown[]): unknown {
    return (engine[method] as (...args: unknown[]) => unknown)(...args);
  },
};

export type WorkerApi = typeof api;

expose(api);
