import "./scoresheet.css";

import { type ReactNode, useEffect, useRef } from "react";

export interface Cell {
  /** 0 or 1. */
  column: number;
  content: ReactNode;
  isCurrent?: boolean;
  onClick?: () => void;
}

/** A game's moves in two columns. It keeps the current one, or else the last, in sight without moving the page. */
export function Scoresheet({
  names,
  cells,
  footer,
}: {
  names: [string, string];
  cells: Cell[];
  footer?: ReactNode;
}): ReactNode {
  const list = useRef<HTMLOListElement>(null);
  const current = cells.findIndex(({ isCurrent }) => isCurrent);
  useEffect(() => {
    const [box, cell] = [list.current, list.current?.children[current < 0 ? cells.length - 1 : current]];
    if (box && cell instanceof HTMLElement) box.scrollTop = cell.offsetTop - box.clientHeight / 2;
  }, [current, cells.length]);

  return (
    <div className="scoresheet">
      <div className="soft" aria-hidden>
        {names.map((name, column) => (
          <bdi key={column}>{name}</bdi>
        ))}
      </div>
      <ol ref={list} aria-label="Moves" tabIndex={0}>
        {cells.map(({ column, content, isCurrent, onClick }, index) => {
          const words = (
            <>
              <span className="unseen">{names[column]}: </span>
              {content}
            </>
          );
          return (
            <li key={index} style={{ gridColumn: column + 1 }}>
              {onClick ? (
                <button aria-current={isCurrent} onClick={onClick}>
                  {words}
                </button>
              ) : (
                <div>{words}</div>
              )}
            </li>
          );
        })}
      </ol>
      {footer && <p className="soft">{footer}</p>}
    </div>
  );
}
