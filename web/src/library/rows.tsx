import { ArchiveRestore, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";

import { Board } from "../board/Board";
import { sideOf } from "../board/scene";
import { rulesOf } from "../board/Table";
import { attempt } from "../engine/local";
import { positionPath } from "../position/words";
import { IconButton } from "../ui/controls";
import { day, matchLength } from "../ui/format";
import { tell } from "../ui/notices";
import { setDeleted, type StoredPosition } from "./db";
import { type Listed, shownNames, title } from "./players";

interface TrashProps {
  table: "matches" | "positions";
  entry: { id: string; deleted?: number };
  name: string;
}

function TrashButton({ table, entry: { id, deleted }, name }: TrashProps): ReactNode {
  const restore = (): void => void setDeleted(table, id, false);

  async function remove(): Promise<void> {
    await setDeleted(table, id, true);
    tell({ text: "Moved to the trash.", action: { label: "Undo", run: restore } });
  }

  return deleted ? (
    <IconButton label={`Put back ${name}`} icon={ArchiveRestore} onClick={restore} />
  ) : (
    <IconButton label={`Delete ${name}`} icon={Trash2} onClick={() => void remove()} />
  );
}

export function MatchRow({ match }: { match: Listed }): ReactNode {
  const { id, players, score, analysis } = match;
  return (
    <li>
      <Link href={`/match/${id}`}>
        <div className="sides">
          {shownNames(players).map((name, seat) => {
            const rating = analysis?.players[seat];
            return (
              <div key={seat}>
                <b>
                  <bdi>{name}</bdi>
                </b>
                <span>{score[seat]}</span>
                <span className="soft">{rating?.decisions ? `PR ${rating.pr.toFixed(1)}` : ""}</span>
              </div>
            );
          })}
        </div>
        <div className="soft about">
          <div>
            {match.day} · {matchLength(match.length)}
            {!analysis && " · not analysed yet"}
          </div>
          <div>
            <bdi>{match.event ?? match.fileName}</bdi>
          </div>
        </div>
      </Link>
      <TrashButton table="matches" entry={match} name={title({ names: players })} />
    </li>
  );
}

export function PositionRow({ saved }: { saved: StoredPosition }): ReactNode {
  const position = attempt("position", { position: saved.id });
  const name = saved.note || "Position";
  return (
    <li>
      <Link href={positionPath(saved.id)} className="position">
        {!(position instanceof Error) && (
          <div aria-hidden>
            <Board position={position} mover={sideOf(position)} />
          </div>
        )}
        <div>
          <b>
            <bdi>{name}</bdi>
          </b>
          <div className="soft">
            {day(saved.added)} · {position instanceof Error ? position.message : rulesOf(position)}
          </div>
        </div>
      </Link>
      <TrashButton table="positions" entry={saved} name={name} />
    </li>
  );
}
