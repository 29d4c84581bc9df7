// Sharing a rollout or an analysis among the workers.
import type { Divisible, Piece, Request, Response } from "barpoint";

import { call, CORES } from "./pool";

/** The milliseconds that a piece should take: short enough for progress to show and for others to get a turn. */
const PIECE_TIME = 250;

/** Does the steps from `start` up to `end` on all cores, and hands over the pieces in order, each with its end. */
export async function divide<C extends Divisible>(
  command: C,
  request: Request<C>,
  [start, end]: [number, number],
  signal: AbortSignal,
  onPiece: (piece: Piece, end: number) => void,
): Promise<void> {
  const early = new Map<number, [Piece, number]>();
  const failure = new AbortController();
  const either = AbortSignal.any([signal, failure.signal]);
  let [issued, delivered, size] = [start, start, 1];

  // Each piece reads the whole match again, which for a long session must stay a small part of its time.
  const asked = performance.now();
  await call("steps", [command, request], signal);
  const goal = Math.max(PIECE_TIME, 8 * (performance.now() - asked));

  async function lane(): Promise<void> {
    while (issued < end) {
      const [first, last, began] = [issued, Math.min(end, issued + size), performance.now()];
      issued = last;
      early.set(first, [await call("piece", [command, request, first, last], either), last]);
      size = Math.min(2 * size, Math.ceil(((last - first) * goal) / (performance.now() - began + 1)));
      for (let next; (next = early.get(delivered)); delivered = next[1]) onPiece(...next);
    }
  }

  await Promise.all(Array.from({ length: CORES }, lane)).finally(() => failure.abort());
}

export function assemble<C extends Divisible>(
  command: C,
  request: Request<C>,
  pieces: Piece[],
): Promise<Response<C>> {
  return call("assemble", [command, request, pieces]);
}
