// The workers that think. Without special headers they can share no memory, so each has its own engine,
// and the only way to interrupt one is to replace it.
import type { Command, Engine, Request, Response } from "barpoint";
import { wrap } from "comlink";

import { bearOffTables } from "./local";
import { parts } from "./parts";
import type { Method, WorkerApi } from "./worker";

/** The workers that a long job takes. There is one more, so that a quick question need not wait. */
export const CORES = Math.min(navigator.hardwareConcurrency, 16);
/** An unwanted call gets this many milliseconds to finish, which is cheaper than a new worker. */
const GRACE = 300;

/** What work that was stopped rejects with. Nobody needs telling. */
export class Stopped extends Error {}

let tables: Uint8Array | undefined;

/** Loads the bear-off tables for all workers. */
export async function supplyTables(): Promise<void> {
  tables = await bearOffTables();
}

/** On a first visit the tables are a long download, which only long jobs wait for. */
const areTablesCached = !!navigator.serviceWorker?.controller;

class Thinker {
  readonly #worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  readonly #remote = wrap<WorkerApi>(this.#worker);
  #interrupt?: (reason: Error) => void;
  #isLoaded = false;
  #hasTables = false;
  isAlive = true;

  constructor() {
    this.#worker.onerror = () => this.#crash();
  }

  end(reason: Error): void {
    this.isAlive = false;
    this.#worker.terminate();
    this.#interrupt?.(reason);
  }

  #crash(): void {
    this.end(new Error("The engine crashed, and has been restarted. Nothing else was affected."));
  }

  call(method: Method, args: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.#interrupt = reject;
      // The engine's refusals are plain errors. After any other, its memory cannot be trusted.
      this.#call(method, args).then(resolve, (error: Error) =>
        error.name === "Error" ? reject(error) : this.#crash(),
      );
    });
  }

  async #call(method: Method, args: unknown[]): Promise<unknown> {
    if (!this.#isLoaded) await this.#remote.load(await parts);
    this.#isLoaded = true;
    if (tables && !this.#hasTables) {
      await this.#remote.call("supplyBearOffTables", [tables]);
      this.#hasTables = true;
    }
    return this.#remote.call(method, args);
  }
}

const idle: Thinker[] = [];
const waiting: (() => void)[] = [];
let busy = 0;

async function callWhenFree(method: Method, args: unknown[], signal?: AbortSignal): Promise<unknown> {
  if (busy > CORES) await new Promise<void>((resolve) => waiting.push(resolve));
  else busy += 1;
  let thinker: Thinker | undefined;
  let timer: number | undefined;
  const abandon = (): void => void (timer = window.setTimeout(() => thinker?.end(new Stopped()), GRACE));
  try {
    if (signal?.aborted) throw new Stopped();
    do thinker = idle.pop() ?? new Thinker();
    while (!thinker.isAlive);
    signal?.addEventListener("abort", abandon);
    return await thinker.call(method, args);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abandon);
    if (thinker?.isAlive) idle.push(thinker);
    const next = waiting.shift();
    if (next) next();
    else busy -= 1;
  }
}

/** Calls a method of the engine in a worker. */
export async function call<M extends Method>(
  method: M,
  args: Parameters<Engine[M]>,
  signal?: AbortSignal,
): Promise<ReturnType<Engine[M]>> {
  if (areTablesCached || method === "piece") await supplyTables();
  const result = await callWhenFree(method, args, signal);
  if (signal?.aborted) throw new Stopped();
  return result as ReturnType<Engine[M]>;
}

/** Answers a request in a worker. */
export function think<C extends Command>(
  command: C,
  request: Request<C>,
  signal?: AbortSignal,
): Promise<Response<C>> {
  return call("request", [command, request], signal);
}
