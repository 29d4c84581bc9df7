// The drill's cards: making them from a player's errors, and noting the answers.
import type { MatchReport, Mistake } from "barpoint";

import { facts } from "../engine/local";
import { think } from "../engine/pool";
import { db, keep, type StoredCard } from "../library/db";
import type { Listed } from "../library/players";
import { unpack } from "../library/reports";
import { scheduled } from "../library/schedule";
import { counted } from "../ui/format";
import { runJob, tell } from "../ui/notices";

/** The errors that are looked at in one go: the worst of so many recent ones. */
const [BATCH, RECENT] = [10, 40];

interface Candidate {
  id: string;
  name: string;
  error: Mistake;
  isDeep: boolean;
}

const isBeyondTwoPly = ({ level }: MatchReport): boolean =>
  facts.levels.indexOf(level) > facts.levels.indexOf("2-ply");

const idOf = (name: string, xgid: string): string => `${name} ${xgid}`;

/** The player's own name, and those merged into it. */
async function namesOf(player: string): Promise<string[]> {
  return [player, ...(await db.aliases.filter((alias) => alias.player === player).primaryKeys())];
}

/** The player's cards. Those that he has under several names are one, with the answers to all. */
export async function deckOf(player: string): Promise<StoredCard[]> {
  const deck = new Map<string, StoredCard>();
  for (const stored of await db.cards
    .where("name")
    .anyOf(await namesOf(player))
    .toArray()) {
    const same = deck.get(stored.card.xgid);
    deck.set(
      stored.card.xgid,
      same ? scheduled({ ...same, history: [...same.history, ...stored.history] }) : stored,
    );
  }
  return [...deck.values()];
}

async function unseenErrors(player: string, matches: Listed[]): Promise<Candidate[]> {
  const [seen, found] = [new Set(await db.examined.toCollection().primaryKeys()), [] as Candidate[]];
  const ownNames = await namesOf(player);
  for (const { id, names, players } of matches.filter(({ players }) => players.includes(player))) {
    const stored = await db.reports.get(id);
    const report = stored && (await unpack(stored.bytes));
    for (const error of report?.errors.filter((error) => players[error.player] === player) ?? []) {
      const name = names[error.player] ?? player;
      if (!ownNames.some((own) => seen.has(idOf(own, error.xgid))))
        found.push({ id: idOf(name, error.xgid), name, error, isDeep: !!report && isBeyondTwoPly(report) });
    }
    if (found.length >= RECENT) break;
  }
  return found.sort((a, b) => b.error.loss - a.error.loss).slice(0, BATCH);
}

/** Makes cards of some more of a player's errors. `matches` has the newest first. */
export async function makeCards(player: string, matches: Listed[]): Promise<void> {
  const errors = await unseenErrors(player, matches);
  let [done, made] = [0, 0];
  keep();
  await runJob(`Looking more deeply at ${counted(errors.length, "error")}`, (signal, setProgress) =>
    Promise.all(
      errors.map(async ({ id, name, error, isDeep }) => {
        const { cards } = await think(
          "cards",
          { position: error.xgid, played: error.played, level: isDeep ? "best" : "deep" },
          signal,
        );
        await db.transaction("rw", db.cards, db.examined, async () => {
          await db.examined.put({ id });
          for (const card of cards) {
            if (await db.cards.get(idOf(name, card.xgid))) continue;
            // They are due in a random order, so that a twin does not follow its error.
            await db.cards.add({
              id: idOf(name, card.xgid),
              name,
              card,
              due: Date.now() - 60_000 * (1 + Math.random()),
              history: [],
            });
            made += 1;
          }
        });
        setProgress((done += 1) / errors.length);
      }),
    ),
  );
  tell({
    text: errors.length
      ? `${counted(made, "new card")}.`
      : "All of this player's errors have been looked at.",
  });
}

export async function record(id: string, loss: number): Promise<void> {
  await db.transaction("rw", db.cards, async () => {
    const stored = await db.cards.get(id);
    if (stored)
      await db.cards.put(scheduled({ ...stored, history: [...stored.history, { time: Date.now(), loss }] }));
  });
}
