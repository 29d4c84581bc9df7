import { X } from "lucide-react";
import type { ReactNode } from "react";

import { IconButton, Select } from "../ui/controls";
import { counted } from "../ui/format";
import { type Alias, db } from "./db";
import { type Listed, merge, pooled, type Rating, ratingsOf } from "./players";

/** The most matches that the line pools. */
const WINDOW = 10;

interface Props {
  player: string;
  matches: Listed[];
  everyone: string[];
  aliases: Alias[];
}

/** One player's PR over time, and his other names. */
export function PlayerCard({ player, matches, everyone, aliases }: Props): ReactNode {
  const ratings = ratingsOf(player, matches);
  const { pr, decisions } = pooled(ratings);
  const others = everyone.filter((name) => name !== player).map((name) => [name, name] as const);
  return (
    <section className="card stack" aria-label="Player">
      <div className="row spread">
        <h2>
          <bdi>{player}</bdi>
        </h2>
        {decisions > 0 && (
          <p>
            <b>PR {pr.toFixed(1)}</b>{" "}
            <span className="soft">
              over {counted(decisions, "decision")} in {counted(ratings.length, "match", "matches")}
            </span>
          </p>
        )}
      </div>
      {ratings.length > 1 && <Trend ratings={ratings} />}
      <div className="row fields">
        <Select
          label="Also plays as"
          value=""
          options={[["", "Merge a name into this player…"], ...others]}
          onChange={(name) => name && void merge(name, player)}
        />
        {aliases
          .filter((alias) => alias.player === player)
          .map(({ name }) => (
            <span key={name} className="chip">
              <bdi>{name}</bdi>
              <IconButton label={`Separate ${name}`} icon={X} onClick={() => void db.aliases.delete(name)} />
            </span>
          ))}
      </div>
    </section>
  );
}

function Trend({ ratings }: { ratings: (Rating & { day: string })[] }): ReactNode {
  const line = ratings.map(
    (_, index) => pooled(ratings.slice(Math.max(0, index + 1 - WINDOW), index + 1)).pr,
  );
  const top = 2 * Math.ceil(ratings.reduce((most, { pr }) => Math.max(most, pr), 1) / 2);
  const [x, y] = [
    (index: number) => (100 * index) / (ratings.length - 1),
    (pr: number) => 100 - (100 * pr) / top,
  ];
  return (
    <figure className="trend">
      <div className="soft" aria-hidden>
        <span>{top}</span>
        <span>{top / 2}</span>
        <span>0</span>
      </div>
      <svg
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        role="img"
        aria-label={`PR over time, from ${line[0]?.toFixed(1)} to ${line.at(-1)?.toFixed(1)}`}
      >
        <path className="grid" d="M0 0H100M0 50H100M0 100H100" />
        <path className="dots" d={ratings.map(({ pr }, index) => `M${x(index)} ${y(pr)}h0`).join("")} />
        <polyline points={line.map((pr, index) => `${x(index)},${y(pr)}`).join(" ")} />
      </svg>
      <figcaption className="soft">
        <span>{ratings[0]?.day}</span>
        <span>A dot for each match; the line pools the last {WINDOW}. Lower is better.</span>
        <span>{ratings.at(-1)?.day}</span>
      </figcaption>
    </figure>
  );
}
