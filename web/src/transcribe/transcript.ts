// The match that the user is writing down.
import type { Rules, Transcribed, TranscribeRequest } from "barpoint";

import { ask } from "../engine/local";
import { createDraft } from "../library/drafts";

export interface Transcript extends TranscribeRequest {
  rules: Rules;
  names: [string, string];
  games: string[][];
}

/** The place of an entry, or of the next one. Both count from 0. */
export interface Cursor {
  game: number;
  entry: number;
}

export const transcriptDraft = createDraft<Transcript>("transcript");

export function kindOf(entry: string): "gap" | "result" | "action" {
  return entry.startsWith("XGID") ? "gap" : /^(top|bottom) wins/.test(entry) ? "result" : "action";
}

/** All that comes before the cursor. */
export function upTo(transcript: Transcript, { game, entry }: Cursor): Transcript {
  return {
    ...transcript,
    games: [...transcript.games.slice(0, game), transcript.games[game]?.slice(0, entry) ?? []],
  };
}

/** The first game that a correction has left without its end, though another follows; or -1. */
export function unfinished({ games }: Transcribed): number {
  return games.slice(0, -1).findIndex(({ ending, fault }) => !ending && !fault);
}

/** Where the next entry goes: into a game that is unfinished, or else into a new one. */
export function endOf({ games }: Transcript, whole: Transcribed): Cursor {
  const game = unfinished(whole);
  if (game >= 0) return { game, entry: games[game]?.length ?? 0 };
  const goesOn = games.length > 0 && (whole.phase !== "over" || !!whole.winner);
  return goesOn
    ? { game: games.length - 1, entry: games.at(-1)?.length ?? 0 }
    : { game: games.length, entry: 0 };
}

/** With `removed` entries at the cursor replaced by `added`. */
export function edited(
  transcript: Transcript,
  { game, entry }: Cursor,
  removed: number,
  ...added: string[]
): Transcript {
  const games = transcript.games.toSpliced(
    game,
    1,
    (transcript.games[game] ?? []).toSpliced(entry, removed, ...added),
  );
  return { ...transcript, games: games.filter((entries) => entries.length > 0) };
}

/** What an entry would come to after `before`. */
export function tried(
  before: Transcript,
  entry: string,
): { text?: string; illegal?: string | null; fault?: string | null } {
  const games = [...before.games.slice(0, -1), [...(before.games.at(-1) ?? []), entry]];
  const game = ask("transcribe", { ...before, games }).games.at(-1);
  return game?.fault ? { fault: game.fault } : { ...game?.entries.at(-1) };
}

/** The library's copy of the transcript, as it was last saved. */
export const savedDraft = createDraft<string>("transcript's match");
