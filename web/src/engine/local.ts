// The page's own engine. It answers only what takes no thought, so that the board reacts at once.
import { type Card, type Command, Engine, loadBearOffTables, type Request, type Response } from "barpoint";

import { parts } from "./parts";

const engine = await Engine.load(await parts);

export const facts = engine.facts;

export function ask<C extends Command>(command: C, request: Request<C>): Response<C> {
  return engine.request(command, request);
}

/** The same for what the user typed, where a refusal is to be expected. */
export function attempt<C extends Command>(command: C, request: Request<C>): Response<C> | Error {
  try {
    return ask(command, request);
  } catch (error) {
    return error as Error;
  }
}

/** Whether the engine can read this as a card. */
export function isCard(card: unknown): boolean {
  try {
    return !!engine.deckSql([card as Card]);
  } catch {
    return false;
  }
}

let tables: Promise<Uint8Array | undefined> | undefined;

/** Loads the tables, once. If that fails, each engine solves them when it needs them. */
export function bearOffTables(): Promise<Uint8Array | undefined> {
  return (tables ??= loadBearOffTables()
    .then((loaded) => (engine.supplyBearOffTables(loaded), loaded))
    .catch(() => undefined));
}
