import { createRoot } from "react-dom/client";
import { App } from "./frame/app.js";
import { followTheme } from "./frame/preferences.js";
import { entry } from "./keys/entry.js";

followTheme();
void entry.start();
createRoot(document.getElementById("root") as HTMLElement).render(<App />);
