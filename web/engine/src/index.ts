import { relaxedSimd } from "wasm-feature-detect";

import { read } from "#read";
import init, { Core } from "./core.js";
import type { Card, Commands, Level, MatchReport } from "./types.js";

export type * from "./types.js";

export type Command = keyof Commands;
export type Request<C extends Command> = Commands[C]["request"];
export type Response<C extends Command> = Commands[C]["response"];

/** The commands whose work several workers can share. */
export type Divisible = "rollout" | "analyze";

/** Some steps of a request. Only the same version of Barpoint can read it. */
export type Piece = string & { readonly piece: unique symbol };

/** What an engine is made of. It can be posted to a worker, which spares loading it again. */
export interface Parts {
  module: WebAssembly.Module;
  /** The contents of a model's file. */
  model: Uint8Array;
}

/** What never changes. */
export interface Facts {
  /** The model's checksum, by which an analysis names it. */
  model: string;
  kernel: string;
  /** Weakest first. */
  levels: Level[];
  /** The equity that an error loses at least. */
  error: number;
  /** The same for a blunder. */
  blunder: number;
  /** The equity that a lucky roll gains at least, and an unlucky one loses. */
  lucky: number;
  /** Those of match files, without the dot. */
  extensions: string[];
  largestFileMb: number;
}

async function compile(): Promise<WebAssembly.Module> {
  const url = (await relaxedSimd())
    ? new URL("./core_relaxed.wasm", import.meta.url)
    : new URL("./core_bg.wasm", import.meta.url);
  return WebAssembly.compile(await read(url));
}

/** The faster module that this runtime can run, and the built-in model unless another is given. */
export async function loadParts(ownModel?: Uint8Array): Promise<Parts> {
  const [module, model] = await Promise.all([
    compile(),
    ownModel ?? read(new URL("./model.safetensors", import.meta.url)),
  ]);
  return { module, model };
}

/** The bear-off tables, which are 7 MB to load. An engine without them solves them when it first needs them, in some seconds. */
export async function loadBearOffTables(): Promise<Uint8Array> {
  const packed = new Blob([await read(new URL("./bear-off.bin", import.meta.url))]);
  const unpacked = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new globalThis.Response(unpacked).arrayBuffer());
}

/** A backgammon engine. Its calls block their thread, and throw an `Error` that names the cause. */
export class Engine {
  readonly facts: Facts;
  readonly #core: Core;

  private constructor(core: Core) {
    this.#core = core;
    this.facts = JSON.parse(core.facts()) as Facts;
  }

  /** Loads all that it needs, or takes the parts and leaves the bear-off tables to be supplied. */
  static async load(parts?: Parts): Promise<Engine> {
    const [{ module, model }, tables] = parts
      ? [parts]
      : await Promise.all([loadParts(), loadBearOffTables()]);
    await init({ module_or_path: module });
    const engine = new Engine(new Core(model));
    if (tables) engine.supplyBearOffTables(tables);
    return engine;
  }

  request<C extends Command>(command: C, request: Request<C>): Response<C> {
    return JSON.parse(this.#core.request(command, JSON.stringify(request))) as Response<C>;
  }

  /** The number of trials of a rollout, or of turns of an analysis. */
  steps<C extends Divisible>(command: C, request: Request<C>): number {
    return this.#core.steps(command, JSON.stringify(request));
  }

  /** Does the steps from `start` up to, but without, `end`. */
  piece<C extends Divisible>(command: C, request: Request<C>, start: number, end: number): Piece {
    return this.#core.piece(command, JSON.stringify(request), start, end) as Piece;
  }

  /**
   * Gives what `request` would, from pieces in any order that have each step once.
   * A rollout's pieces also serve the same rollout with more trials, or with fewer.
   */
  assemble<C extends Divisible>(command: C, request: Request<C>, pieces: Piece[]): Response<C> {
    return JSON.parse(
      this.#core.assemble(command, JSON.stringify(request), `[${pieces.join()}]`),
    ) as Response<C>;
  }

  /** A match's report as one self-contained web page, which names `source` as its file. */
  page(report: MatchReport, source = ""): string {
    return this.#core.page(source, JSON.stringify(report));
  }

  /** The SQL that makes the `collection.anki2` of an Anki deck, which is a zip file of that database. */
  deckSql(cards: Card[]): string {
    return this.#core.deck(JSON.stringify(cards));
  }

  /** Takes what `loadBearOffTables` gave. It refuses any other bytes. */
  supplyBearOffTables(tables: Uint8Array): void {
    this.#core.supply(tables);
  }
}
