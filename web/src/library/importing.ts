// Bringing match files into the library.
import type { Converted, MatchSummary } from "barpoint";
import { fromUint8Array } from "js-base64";

import { attempt, facts } from "../engine/local";
import { think } from "../engine/pool";
import { useSettings } from "../settings";
import { counted } from "../ui/format";
import { causeOf, runJob, tell } from "../ui/notices";
import { db, keep, savePosition } from "./db";

/** A file with a position's ID may have a diagram and an analysis too. */
const LONGEST_ID_TEXT = 10_000;

export interface Imported {
  kind: "match" | "position";
  id: string;
  isNew: boolean;
}

/** A copy in the trash is replaced. So is the one that is `superseded`, or else it goes there. */
async function addMatch(
  summary: MatchSummary,
  fileName: string,
  bytes: Uint8Array<ArrayBuffer>,
  superseded?: string,
): Promise<Imported> {
  const { fingerprint: id, names, date, event, length, score } = summary;
  keep();
  return db.transaction("rw", db.matches, db.files, db.reports, async () => {
    const old = await db.matches.get(id);
    if (superseded && superseded !== id)
      await db.matches.update(superseded, { deleted: Date.now(), superseded: true });
    if (!old || old.deleted || superseded === id) {
      await db.reports.delete(id);
      await db.files.put({ id, bytes });
      await db.matches.put({
        id,
        fileName,
        names,
        date,
        event,
        length,
        score,
        added: Date.now(),
        wanted: useSettings.getState().level,
      });
    }
    return { kind: "match", id, isNew: !old || !!old.deleted };
  });
}

async function addPosition(id: string, fileName: string): Promise<Imported> {
  const old = await db.positions.get(id);
  if (!old || old.deleted) await savePosition(id, old?.note ?? fileName);
  return { kind: "position", id, isNew: !old || !!old.deleted };
}

/** Adds all that one file holds. */
export async function addFile(file: File, signal?: AbortSignal): Promise<Imported[]> {
  if (file.size > facts.largestFileMb << 20)
    throw new Error(`it is larger than the limit of ${facts.largestFileMb} MB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  let converted: Converted;
  try {
    converted = await think("convert", { base64: fromUint8Array(bytes) }, signal);
  } catch (error) {
    const position = attempt("position", { position: await file.slice(0, LONGEST_ID_TEXT).text() });
    if (position instanceof Error || file.size > LONGEST_ID_TEXT) throw error;
    return [await addPosition(position.xgid, file.name)];
  }
  const { summaries, matches, slips } = converted;
  // A single match keeps its file, and its analysis tells of them.
  if (summaries.length > 1 && slips.length)
    tell({
      text: `Not all of ${file.name} could be read, so keep that file.`,
      details: slips,
      isError: true,
    });
  const imported = [];
  for (const [index, summary] of summaries.entries()) {
    signal?.throwIfAborted();
    if (summary.position) imported.push(await addPosition(summary.position, file.name));
    else if (summaries.length === 1) imported.push(await addMatch(summary, file.name, bytes));
    else
      imported.push(
        await addMatch(summary, `${file.name}-${index + 1}.mat`, new TextEncoder().encode(matches[index])),
      );
  }
  return imported;
}

/** Adds a match that was made here, perhaps in place of an earlier copy, and gives its ID. A single move is no match. */
export async function addText(name: string, text: string, superseded?: string): Promise<string | undefined> {
  const [summary] = (await think("convert", { text })).summaries;
  if (summary && !summary.position)
    return (await addMatch(summary, name, new TextEncoder().encode(text), superseded)).id;
}

/** Whether a file was chosen by itself, or is one of a folder's match files. */
function isWanted(file: File & { relativePath?: string }): boolean {
  const isInFolder = file.webkitRelativePath || /[^./]\//.test(file.relativePath ?? "");
  return (
    !isInFolder || facts.extensions.some((extension) => file.name.toLowerCase().endsWith(`.${extension}`))
  );
}

/** Adds what can be read of some files, and tells the user what came of them. */
export async function importFiles(chosen: File[]): Promise<Imported[]> {
  const [files, failures, results] = [chosen.filter(isWanted), [] as string[], [] as Imported[][]];
  await runJob(`Reading ${counted(files.length, "file")}`, async (signal, setProgress) => {
    for (const [index, file] of files.entries()) {
      try {
        results.push(await addFile(file, signal));
      } catch (error) {
        if (signal.aborted) return;
        failures.push(`${file.name}: ${causeOf(error)}`);
      }
      setProgress((index + 1) / files.length);
    }
  });
  const imported = results.flat();
  const added = imported.filter(({ isNew }) => isNew).length;
  if (failures.length)
    tell({
      text: `${counted(failures.length, "file")} could not be added.`,
      details: failures,
      isError: true,
    });
  if (!files.length)
    tell({ text: `There are no match files there (${facts.extensions.join(", ")}).`, isError: true });
  if (added < imported.length)
    tell({ text: `${added} added, and ${imported.length - added} already in the library.` });
  else if (added > 1) tell({ text: `${added} added to the library.` });
  return imported;
}
