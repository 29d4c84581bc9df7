import "./library.css";

import { useLiveQuery } from "dexie-react-hooks";
import { Download, Upload } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { Link } from "wouter";

import { Dialog, FilePicker, Input, Segments, Select } from "../ui/controls";
import { counted, matchLength } from "../ui/format";
import { useKeyed } from "../ui/useKeyed";
import { resumeAnalysing, useQueue } from "./analysing";
import { type Alias, db, emptyTrash, type StoredPosition } from "./db";
import { PlayerCard } from "./PlayerCard";
import { type Listed, listed, roster } from "./players";
import { MatchRow, PositionRow } from "./rows";

const PAGE = 40;

/** Without case and accents. */
function plain(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** An entry with the text that a search looks through. */
type Searchable<T> = T & { words: string };

function useLibrary():
  { matches: Searchable<Listed>[]; positions: Searchable<StoredPosition>[]; aliases: Alias[] } | undefined {
  const tables = useLiveQuery(() =>
    Promise.all([db.matches.toArray(), db.positions.toArray(), db.aliases.toArray()]),
  );
  return useMemo(() => {
    if (!tables) return undefined;
    const [matches, positions, aliases] = tables;
    return {
      aliases,
      matches: listed(matches, aliases).map((match) => {
        const { names, players, event, day, length, fileName } = match;
        return {
          ...match,
          words: plain([names, players, event, day, matchLength(length), fileName].join(" ")),
        };
      }),
      positions: positions
        .toSorted((a, b) => b.added - a.added)
        .map((saved) => ({ ...saved, words: plain(`${saved.note} ${saved.id}`) })),
    };
  }, [tables]);
}

export function LibraryScreen(): ReactNode {
  const library = useLibrary();
  const [shelf, setShelf] = useState<"matches" | "positions" | "trash">("matches");
  const [search, setSearch] = useState("");
  const [chosen, setPlayer] = useState("");
  const [shown, setShown] = useKeyed(`${shelf} ${search} ${chosen}`, PAGE);
  const [emptying, setEmptying] = useState<number>();
  const { isPaused } = useQueue();
  if (!library) return null;

  const kept = library.matches.filter(({ deleted }) => !deleted);
  const players = roster(kept);
  const player = shelf === "matches" && players.some(([name]) => name === chosen) ? chosen : "";
  const terms = plain(search).split(/\s+/);
  const fits = (entry: { words: string; deleted?: number }): boolean =>
    !!entry.deleted === (shelf === "trash") && terms.every((term) => entry.words.includes(term));
  const matches =
    shelf === "positions"
      ? []
      : library.matches.filter((match) => fits(match) && (!player || match.players.includes(player)));
  const positions = shelf === "matches" ? [] : library.positions.filter(fits);
  const found = matches.length + positions.length;
  const trash = [...library.matches, ...library.positions].filter(({ deleted }) => deleted).length;

  return (
    <div className="narrow stack">
      <div className="row spread">
        <h1>Library</h1>
        <div className="row">
          <button onClick={() => void import("./backup").then(({ saveBackup }) => saveBackup())}>
            <Download /> Back up
          </button>
          <FilePicker
            accept=".zip"
            onFiles={async ([file]) => file && (await import("./backup")).restoreBackup(file)}
          >
            <Upload /> Restore
          </FilePicker>
        </div>
      </div>
      <div className="row fields">
        <div className="shelves">
          <Segments
            label="Show"
            value={shelf}
            options={[
              ["matches", "Matches"],
              ["positions", "Positions"],
              ["trash", "Trash"],
            ]}
            onChange={setShelf}
          />
        </div>
        <Input
          label="Search"
          type="search"
          placeholder="Name, event, date"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        {shelf === "matches" && (
          <Select
            label="Player"
            value={player}
            options={[
              ["", "Everyone"],
              ...players.map(([name, count]) => [name, `${name} (${count})`] as const),
            ]}
            onChange={setPlayer}
          />
        )}
      </div>
      {player && (
        <PlayerCard
          player={player}
          matches={matches}
          everyone={players.map(([name]) => name)}
          aliases={library.aliases}
        />
      )}
      <div className="row spread">
        <p className="soft" role="status">
          {shelf === "matches"
            ? counted(found, "match", "matches")
            : counted(found, shelf === "trash" ? "item" : "position")}
        </p>
        {shelf === "matches" && isPaused && <button onClick={resumeAnalysing}>Go on analysing</button>}
        {shelf === "trash" && trash > 0 && (
          <button onClick={() => setEmptying(Date.now())}>Empty the trash</button>
        )}
      </div>
      {found > 0 && (
        <ul className="card entries">
          {matches.slice(0, shown).map((match) => (
            <MatchRow key={match.id} match={match} />
          ))}
          {positions.slice(0, Math.max(0, shown - matches.length)).map((saved) => (
            <PositionRow key={saved.id} saved={saved} />
          ))}
        </ul>
      )}
      {found > shown && <button onClick={() => setShown(2 * shown)}>Show more</button>}
      {shelf === "matches" && !kept.length && (
        <p className="card">
          Matches that you <Link href="/match">open</Link>, play or transcribe are kept here.
        </p>
      )}
      <p className="soft">
        The library lives in this browser and nowhere else. Back it up before you clear the browser's data or
        move to another device. The backup has the drill too, but not a game or a transcript that is under
        way.
      </p>
      {emptying && (
        <Dialog title="Empty the trash?" onClose={() => setEmptying(undefined)}>
          <p>This erases {counted(trash, "item")} for good.</p>
          <button className="primary" onClick={() => (setEmptying(undefined), void emptyTrash(emptying))}>
            Erase
          </button>
        </Dialog>
      )}
    </div>
  );
}
