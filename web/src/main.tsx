import { createRoot } from "react-dom/client";
import { keepToken } from "./api";
import { App } from "./App";
import { hasUnsavedWork } from "./store/editor";
import "./ui/base.css";
import "./ui/controls.css";
import "./features/editor/editor.css";
import "./features/pages.css";

/** It comes after the "#", which no server hears, and must not stay in the address bar. */
function takeToken(): boolean {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token) {
    keepToken(token);
    history.replaceState(null, "", "/");
  }
  return Boolean(token);
}

takeToken();
addEventListener("hashchange", () => takeToken() && location.reload());
addEventListener("beforeunload", (event) => hasUnsavedWork() && event.preventDefault());

const root = document.getElementById("root");
if (root) createRoot(root).render(<App />);
