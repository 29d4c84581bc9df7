import "./engine/parts";
import "./ui/base.css";

// The engine's parts load beside the app, which waits for them.
import("./shell/start").catch((error: unknown) => {
  const status = document.getElementById("loading");
  if (status) {
    status.textContent = `Barpoint could not start (${String(error)}). It needs a connection on its first visit, and a browser from 2024 or later.`;
  }
});
