// The match that the user is playing against Barpoint.
import type { Level, MatchState, PlayRequest } from "barpoint";

import { ask } from "../engine/local";
import { createDraft } from "../library/drafts";
import { addText } from "../library/importing";

export const USER = "bottom";

export interface Game {
  /** All but the actions, which follow. A roll among those is just `roll`, so that only the seed decides it. */
  start: Pick<PlayRequest, "rules" | "position" | "date"> & { names: [string, string]; seed: number };
  actions: string[];
  /** The number of actions before each of the user's decisions in the present game. */
  decisions: number[];
  /** The number of actions before the present game. */
  earlier: number;
  opponent: Level;
  hasTutor: boolean;
  /** Set once it is over and in the library, with its ID there unless the user had not played. */
  closed?: { id?: string };
}

export const gameDraft = createDraft<Game>("game");

export function requestOf({ start, actions }: Game): PlayRequest {
  return { ...start, actions };
}

export function stateOf(game: Game): MatchState {
  return ask("play", { ...requestOf(game), rules_only: true });
}

/** The match as a file, which tells the seed. */
export function matFile(game: Game): [name: string, mat: string] {
  const { date, seed } = game.start;
  const { mat } = ask("play", { ...requestOf(game), rules_only: true, event: `Dice seed ${seed}` });
  return [`played-${date}.mat`, mat];
}

/** Puts it in the library, where it is analysed. */
export async function close(game: Game): Promise<Game> {
  const hasPlayed = stateOf(game).actions.some(
    ({ seat, action }) => seat === USER && !/^(roll|resign)/.test(action),
  );
  return {
    ...game,
    closed: game.closed ?? {
      id: hasPlayed ? await addText(...matFile(game)) : undefined,
    },
  };
}

/** Up to 15 digits, which a JavaScript number holds exactly. */
export function randomSeed(): number {
  return Number((crypto.getRandomValues(new BigUint64Array(1))[0] ?? 0n) % 10n ** 15n);
}
