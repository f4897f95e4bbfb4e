// Start whichever page this is.

import { showFront } from "./front.js";
import { offerThemes } from "./page.js";
import { showPuzzle } from "./player.js";

offerThemes();
const data = document.getElementById("puzzle")?.textContent;
if (data) showPuzzle(JSON.parse(data));
else showFront();
