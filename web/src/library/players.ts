// Who the players of the library's matches are, and how they have done.
import { day } from "../ui/format";
import { type Alias, db, type StoredMatch } from "./db";

export function shownNames([left, right]: [string, string]): [string, string] {
  return [left || "Left", right || "Right"];
}

export function title({ names }: { names: [string, string] }): string {
  return shownNames(names).join(" v ");
}

/** When it was played or, failing that, added. */
export function dateOf(match: StoredMatch): string {
  return match.date ?? day(match.added);
}

/** A match with the players that its names stand for. */
export interface Listed extends StoredMatch {
  players: [string, string];
  day: string;
}

/** The newest first. */
export function listed(matches: StoredMatch[], aliases: Alias[]): Listed[] {
  const players = new Map(aliases.map(({ name, player }) => [name, player]));
  const resolve = (name: string): string => players.get(name) ?? name;
  return matches
    .map((match): Listed => ({
      ...match,
      players: [resolve(match.names[0]), resolve(match.names[1])],
      day: dateOf(match),
    }))
    .sort((a, b) => (a.day === b.day ? b.added - a.added : a.day < b.day ? 1 : -1));
}

/** Each player with his number of matches, the busiest first. */
export function roster(matches: Listed[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const player of matches.flatMap(({ players }) => players)) {
    if (player) counts.set(player, (counts.get(player) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1]);
}

/** Makes `name`, and all that stand for it, stand for `player`. */
export async function merge(name: string, player: string): Promise<void> {
  await db.transaction("rw", db.aliases, async () => {
    const target = (await db.aliases.get(player))?.player ?? player;
    if (target === name) return;
    await db.aliases.filter((alias) => alias.player === name).modify({ player: target });
    await db.aliases.put({ name, player: target });
  });
}

export interface Rating {
  pr: number;
  decisions: number;
}

/** The PR of all decisions together. */
export function pooled(ratings: Rating[]): Rating {
  const decisions = ratings.reduce((sum, rating) => sum + rating.decisions, 0);
  return {
    pr: ratings.reduce((sum, rating) => sum + rating.pr * rating.decisions, 0) / (decisions || 1),
    decisions,
  };
}

/** A player's rating in each analysed match, the oldest first. */
export function ratingsOf(player: string, matches: Listed[]): (Rating & { day: string })[] {
  return matches.toReversed().flatMap(({ players, analysis, day }) => {
    const own = analysis?.players.filter(({ decisions }, seat) => players[seat] === player && decisions > 0);
    return own?.map((rating) => ({ ...rating, day })) ?? [];
  });
}
