import { type MouseEvent, useEffect } from "react";
import { tinykeys } from "tinykeys";

/** Whether a key or a paste is meant for a field or a dialog, and not for the screen. */
export function isForField({ target }: Event): boolean {
  return (
    target instanceof Element && !!target.closest("input:not([type=checkbox]), textarea, select, dialog")
  );
}

/** Keeps a clicked button from taking the focus, and with it the screen's Enter. */
export function keepFocus(event: MouseEvent): void {
  if ((event.target as Element).closest("button")) event.preventDefault();
}

/** The screen's shortcuts. Enter is left to a button or a link that has the focus, except on the board. */
export function useKeys(bindings: Record<string, (() => unknown) | false | undefined>): void {
  useEffect(() => {
    const handler = (action: () => unknown) => (event: KeyboardEvent) => {
      const isPress =
        event.key === "Enter" &&
        (event.target as Element).closest("a, summary, button:not([aria-disabled=true])");
      const isFree =
        event.shiftKey && event.target instanceof HTMLSelectElement && !event.target.closest("dialog");
      if ((isForField(event) && !isFree) || isPress) return;
      event.preventDefault();
      action();
    };
    const active = Object.entries(bindings).flatMap(([keys, action]) =>
      action ? [[keys, handler(action)] as const] : [],
    );
    return tinykeys(window, Object.fromEntries(active));
  });
}
