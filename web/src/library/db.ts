// The library in IndexedDB. A change to these tables needs a new version here, with its upgrade, and in the backup.
import type { Card, TypeTally } from "barpoint";
import { Dexie, type EntityTable } from "dexie";
import * as v from "valibot";

import { attempt, facts, isCard } from "../engine/local";

const pair = <T extends v.GenericSchema>(item: T): v.TupleSchema<[T, T], undefined> => v.tuple([item, item]);
const level = v.picklist(facts.levels);
const time = v.pipe(v.number(), v.minValue(0), v.maxValue(8e15));
const types = v.custom<TypeTally[]>(
  (types) =>
    !(attempt("progress", { matches: [{ date: null, types: types as TypeTally[] }] }) instanceof Error),
);
const stamps = { added: time, deleted: v.optional(time) };

/** What lists need of a match. Its file and its analysis are kept apart, so that a long list is quick to read. */
export const StoredMatch = v.object({
  /** Its fingerprint, so that no match can be there twice. */
  id: v.pipe(v.string(), v.regex(/^[0-9a-f]{32}$/)),
  fileName: v.string(),
  names: pair(v.string()),
  date: v.nullable(v.string()),
  event: v.nullable(v.string()),
  length: v.number(),
  score: pair(v.number()),
  analysis: v.optional(
    v.object({ level, players: pair(v.object({ pr: v.number(), decisions: v.number(), types })) }),
  ),
  /** The level at which it is waiting to be analysed. */
  wanted: v.optional(level),
  /** Whether it is in the trash because a corrected copy took its place. */
  superseded: v.optional(v.boolean()),
  ...stamps,
});
/** Its `id` is its XGID. */
export const StoredPosition = v.object({ id: v.string(), note: v.string(), ...stamps });
/** A name in match files that stands for another player. */
export const Alias = v.object({ name: v.string(), player: v.string() });
/** A question of the drill, for the player who has this name in his matches, with each answer that he has given. */
export const StoredCard = v.object({
  id: v.string(),
  name: v.string(),
  card: v.custom<Card>(isCard),
  due: time,
  history: v.array(v.object({ time, loss: v.number() })),
});

export type StoredCard = v.InferOutput<typeof StoredCard>;
export type StoredMatch = v.InferOutput<typeof StoredMatch>;
export type StoredPosition = v.InferOutput<typeof StoredPosition>;
export type Alias = v.InferOutput<typeof Alias>;

export interface Contents {
  id: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export interface DraftRow {
  id: string;
  revision: number;
  value: unknown;
}

export const db = new Dexie("barpoint") as Dexie & {
  matches: EntityTable<StoredMatch, "id">;
  /** Each match's file as it came or, if that held several, the match as `.mat` text. */
  files: EntityTable<Contents, "id">;
  /** Each match's report, as gzipped JSON. */
  reports: EntityTable<Contents, "id">;
  positions: EntityTable<StoredPosition, "id">;
  aliases: EntityTable<Alias, "name">;
  cards: EntityTable<StoredCard, "id">;
  /** The errors that have been looked at for cards, whether or not they gave any. */
  examined: EntityTable<{ id: string }, "id">;
  /** The game and the transcript that are under way. */
  drafts: EntityTable<DraftRow, "id">;
};

db.version(1).stores({
  matches: "id, wanted",
  files: "id",
  reports: "id",
  positions: "id",
  aliases: "name",
  cards: "id, name",
  examined: "id",
  drafts: "id",
});

let hasAsked = false;

/** Asks the browser never to clear the library by itself. Some ask the user, so this waits until there is something to keep. */
export function keep(): void {
  if (!hasAsked) void navigator.storage?.persist();
  hasAsked = true;
}

export async function savePosition(id: string, note: string): Promise<void> {
  keep();
  await db.positions.put({ id, note, added: Date.now() });
}

/** Moves an entry to the trash, or back. */
export async function setDeleted(
  table: "matches" | "positions",
  id: string,
  isDeleted: boolean,
): Promise<void> {
  await db.table(table).update(id, { deleted: isDeleted ? Date.now() : undefined, superseded: undefined });
}

/** Erases for good what was put in the trash up to `time`. */
export async function emptyTrash(time: number): Promise<void> {
  const isTrash = ({ deleted }: { deleted?: number }): boolean => deleted !== undefined && deleted <= time;
  await db.transaction("rw", [db.matches, db.files, db.reports, db.positions], async () => {
    const ids = await db.matches.filter(isTrash).primaryKeys();
    await Promise.all([db.matches, db.files, db.reports].map((table) => table.bulkDelete(ids)));
    await db.positions.filter(isTrash).delete();
  });
}
