// Starts the page. It knows no rule of the game: the server says what to show and what can be done.

import { countDoubleClicksOnce } from "./dom.js";
import { setUpEditor } from "./editor/editor.js";
import { setUpLevels } from "./levels.js";
import { setUpControls } from "./play/controls.js";
import { peek, start } from "./play/game.js";
import { attempt, claimGame, get } from "./server.js";
import { showFirstView } from "./views.js";

attempt(async () => {
  await claimGame();
  const [choices, kit] = await Promise.all([get("levels/choices"), get("editor/kit")]);
  countDoubleClicksOnce("#pad, #toolbar, #zoom, #problems, #palette, summary, input, textarea, label");
  setUpLevels(choices);
  setUpControls();
  setUpEditor(choices, kit);
  if (choices.firstLevel && !location.hash && !(await peek())) await start("new", { name: choices.firstLevel });
  showFirstView();
});
