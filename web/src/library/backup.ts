// The library as one zip file: `library.json`, each match's file in `matches/`, and its report in `reports/`.
import {
  BlobReader,
  BlobWriter,
  configure,
  type FileEntry,
  TextReader,
  Uint8ArrayReader,
  ZipReader,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-native.js";
import * as v from "valibot";

import { facts } from "../engine/local";
import { download } from "../ui/download";
import { counted, day } from "../ui/format";
import { causeOf, runJob, tell } from "../ui/notices";
import { Alias, db, keep, StoredCard, StoredMatch, StoredPosition } from "./db";
import { merge, title } from "./players";
import { scheduled } from "./schedule";

const [FORMAT, VERSION, INDEX] = ["barpoint-library", 1, "library.json"];

const Header = v.object({ format: v.literal(FORMAT), version: v.number() });
const Index = v.object({
  matches: v.array(StoredMatch),
  positions: v.array(StoredPosition),
  aliases: v.array(Alias),
  cards: v.array(StoredCard),
  examined: v.array(v.object({ id: v.string() })),
});

configure({ useWebWorkers: false });

const filePath = ({ id, fileName }: StoredMatch): string =>
  `matches/${id}${/\.[a-z]{1,4}$/i.exec(fileName)?.[0] ?? ".mat"}`;
const reportPath = ({ id }: StoredMatch): string => `reports/${id}.json.gz`;

export async function saveBackup(): Promise<void> {
  await runJob("Saving the library", async (signal, setProgress) => {
    const zip = new ZipWriter(new BlobWriter());
    const [ids, matches] = [await db.matches.toCollection().primaryKeys(), [] as StoredMatch[]];
    for (const id of ids) {
      signal.throwIfAborted();
      const [match, file, report] = await db.transaction("r", db.matches, db.files, db.reports, () =>
        Promise.all([db.matches.get(id), db.files.get(id), db.reports.get(id)]),
      );
      if (!match || !file) continue;
      await zip.add(filePath(match), new Uint8ArrayReader(file.bytes));
      if (report) await zip.add(reportPath(match), new Uint8ArrayReader(report.bytes), { level: 0 });
      setProgress(matches.push(match) / ids.length);
    }
    const index = {
      format: FORMAT,
      version: VERSION,
      matches,
      positions: await db.positions.toArray(),
      aliases: await db.aliases.toArray(),
      cards: await db.cards.toArray(),
      examined: await db.examined.toArray(),
    };
    await zip.add(INDEX, new TextReader(JSON.stringify(index)));
    download(`barpoint-library-${day()}.zip`, await zip.close());
  });
}

type Read = (path: string) => Promise<Uint8Array<ArrayBuffer>>;

async function open(file: File): Promise<Read> {
  const entries = await new ZipReader(new BlobReader(file), { checkSignature: true }).getEntries();
  const files = new Map(
    entries.filter((entry): entry is FileEntry => !entry.directory).map((entry) => [entry.filename, entry]),
  );
  return async (path) => {
    const entry = files.get(path);
    if (!entry) throw new Error(`${path} is missing`);
    if (entry.uncompressedSize > facts.largestFileMb << 20)
      throw new Error(`${path} is larger than ${facts.largestFileMb} MB`);
    return new Uint8Array(await entry.arrayBuffer());
  };
}

async function readIndex(file: File): Promise<[Read, v.InferOutput<typeof Index>]> {
  try {
    const read = await open(file);
    const json: unknown = JSON.parse(new TextDecoder().decode(await read(INDEX)));
    if (v.parse(Header, json).version > VERSION) throw new Error("a later version of Barpoint wrote it");
    return [read, v.parse(Index, json)];
  } catch (cause) {
    throw new Error(
      `${file.name} cannot be read as a Barpoint library (${causeOf(cause)}). Nothing was changed.`,
      { cause },
    );
  }
}

/** Whether it was added. One without its report is analysed again. */
async function restoreMatch(match: StoredMatch, read: Read): Promise<boolean> {
  const { id, analysis, deleted } = match;
  const bytes = await read(filePath(match));
  const report = analysis && (await read(reportPath(match)).catch(() => undefined));
  return db.transaction("rw", db.matches, db.files, db.reports, async () => {
    const old = await db.matches.get(id);
    if (old)
      return !!old.deleted && !old.superseded && !deleted && (await db.matches.update(id, { deleted })) > 0;
    await db.files.put({ id, bytes });
    if (report) await db.reports.put({ id, bytes: report });
    await db.matches.add(
      report ? match : { ...match, analysis: undefined, wanted: match.wanted ?? analysis?.level },
    );
    return true;
  });
}

/** Adds what the library lacks or has in its trash, and replaces nothing. A card gets the answers of both. */
export async function restoreBackup(file: File): Promise<void> {
  const [read, index] = await readIndex(file);
  const [failures, added] = [[] as string[], { matches: 0, positions: 0 }];
  keep();
  await db.transaction("rw", db.positions, db.aliases, db.cards, db.examined, async () => {
    await db.examined.bulkPut(index.examined);
    for (const card of index.cards) {
      const old = await db.cards.get(card.id);
      await db.cards.put(
        scheduled({ ...(old ?? card), history: [...(old?.history ?? []), ...card.history] }),
      );
    }
    for (const position of index.positions) {
      const old = await db.positions.get(position.id);
      if (old && (!old.deleted || position.deleted)) continue;
      await db.positions.put({ ...(old ?? position), deleted: position.deleted });
      added.positions += 1;
    }
    for (const { name, player } of index.aliases)
      if (!(await db.aliases.get(name))) await merge(name, player);
  });
  await runJob("Restoring the library", async (signal, setProgress) => {
    for (const [number, match] of index.matches.entries()) {
      if (signal.aborted) return;
      try {
        added.matches += Number(await restoreMatch(match, read));
      } catch (error) {
        failures.push(`${title(match)}: ${causeOf(error)}`);
      }
      setProgress((number + 1) / index.matches.length);
    }
  });
  tell({
    text: `Restored ${counted(added.matches, "match", "matches")} and ${counted(added.positions, "position")}.`,
  });
  if (failures.length)
    tell({
      text: `${counted(failures.length, "match", "matches")} could not be restored.`,
      details: failures,
      isError: true,
    });
}
