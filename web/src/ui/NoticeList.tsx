import { TriangleAlert, X } from "lucide-react";
import type { ReactNode } from "react";

import { IconButton } from "./controls";
import { dismiss, useNotices } from "./notices";

export function NoticeList(): ReactNode {
  const { notices } = useNotices();
  return (
    <section className="notices" aria-label="Messages" aria-live="polite">
      {[...notices].map(([key, { text, details, isError, action, progress }]) => (
        <div key={key} className="notice" role={isError ? "alert" : undefined}>
          {isError && <TriangleAlert />}
          <div>
            {text}
            {details && (
              <ul tabIndex={0}>
                {details.map((line, index) => (
                  <li key={index}>{line}</li>
                ))}
              </ul>
            )}
            {progress !== undefined && <progress value={progress} aria-label={text} aria-live="off" />}
          </div>
          {action && <button onClick={() => (dismiss(key), action.run())}>{action.label}</button>}
          {progress === undefined && <IconButton label="Dismiss" icon={X} onClick={() => dismiss(key)} />}
        </div>
      ))}
    </section>
  );
}
