import "./coach.css";

import type { Progress } from "barpoint";
import { useLiveQuery } from "dexie-react-hooks";
import { type ReactNode, useMemo, useState } from "react";
import { Link } from "wouter";

import { ask } from "../engine/local";
import { db, type StoredCard } from "../library/db";
import { type Listed, listed, roster } from "../library/players";
import { useSettings } from "../settings";
import { Select } from "../ui/controls";
import { counted } from "../ui/format";
import { deckOf, makeCards } from "./cards";
import { Question } from "./Question";
import { Weaknesses } from "./Weaknesses";

/** A card that is due this soon is asked now, so that one that was missed comes back before the drill ends. */
const SOON = 2 * 60_000;

function dueAt(time: number, cards: StoredCard[]): StoredCard[] {
  return cards.filter(({ due }) => due <= time + SOON).sort((a, b) => a.due - b.due);
}

function progressOf(player: string, matches: Listed[]): Progress {
  const showings = matches.flatMap(({ players, analysis, day }) => {
    return (
      analysis?.players
        .filter((_, seat) => players[seat] === player)
        .map(({ types }) => ({ date: day, types })) ?? []
    );
  });
  return ask("progress", { matches: showings });
}

export function CoachScreen(): ReactNode {
  const tables = useLiveQuery(() =>
    Promise.all([db.matches.filter(({ deleted }) => !deleted).toArray(), db.aliases.toArray()]),
  );
  const matches = useMemo(() => tables && listed(...tables), [tables]);
  const players = useMemo(() => roster(matches ?? []).map(([name]) => name), [matches]);
  const chosen = useSettings().pupil;
  const pupil = tables?.[1].find(({ name }) => name === chosen)?.player ?? chosen;
  const player = players.includes(pupil)
    ? pupil
    : (players.find((name) => !name.startsWith("Barpoint ")) ?? players[0]);
  const progress = useMemo(
    () => (matches && player ? progressOf(player, matches) : undefined),
    [matches, player],
  );

  const deck = useLiveQuery(async () => {
    const cards = await deckOf(player ?? "");
    return { cards, due: dueAt(Date.now(), cards) };
  }, [player]);
  const [asked, setAsked] = useState<StoredCard>();
  const [isMaking, setMaking] = useState(false);

  if (!matches || !deck) return null;
  if (!player || !progress) {
    return (
      <div className="narrow card stack">
        <h1>Coach</h1>
        <p>
          Once you have <Link href="/match">opened</Link> or <Link href="/play">played</Link> some matches,
          this shows what costs you most, and drills your errors.
        </p>
      </div>
    );
  }

  const { cards, due } = deck;
  const askNext = (): void => void deckOf(player).then((fresh) => setAsked(dueAt(Date.now(), fresh)[0]));
  if (asked) {
    const heading = (
      <div className="row spread">
        <h1>
          Drill <span className="soft">{due.length} due</span>
        </h1>
        <button onClick={() => setAsked(undefined)}>Stop</button>
      </div>
    );
    return (
      <Question
        key={`${asked.id} ${asked.history.length}`}
        stored={asked}
        heading={heading}
        onNext={askNext}
      />
    );
  }

  const next = cards.reduce((soonest, card) => Math.min(soonest, card.due), Infinity);
  const answers = cards.reduce((sum, { history }) => sum + history.length, 0);
  const make = (): void => (setMaking(true), void makeCards(player, matches).finally(() => setMaking(false)));
  return (
    <div className="narrow stack">
      <div className="row spread heading">
        <h1>Coach</h1>
        <Select
          label="Player"
          value={player}
          options={players.map((name) => [name, name])}
          onChange={(pupil) => useSettings.setState({ pupil })}
        />
      </div>
      <section className="card stack" aria-label="Drill">
        <h2>Drill</h2>
        <p>
          {cards.length
            ? `${counted(cards.length, "card")}, ${due.length} due, and ${counted(answers, "answer")} so far.${due.length ? "" : ` The next is due on ${new Date(next).toLocaleString()}.`}`
            : "Each card is an error of this player's that a deeper look confirms, or its twin: the nearest position in which the same choice is right."}
        </p>
        <div className="row">
          {due.length > 0 && (
            <button className="primary" onClick={askNext}>
              Start the drill
            </button>
          )}
          <button
            className={cards.length ? undefined : "primary"}
            disabled={isMaking || !progress.matches}
            onClick={make}
          >
            Make {cards.length ? "more " : ""}cards
          </button>
          {cards.length > 0 && (
            <button
              onClick={() =>
                void import("./anki").then(({ saveDeck }) =>
                  saveDeck(
                    player,
                    cards.map(({ card }) => card),
                  ),
                )
              }
            >
              Save for Anki
            </button>
          )}
        </div>
      </section>
      <Weaknesses progress={progress} />
    </div>
  );
}
