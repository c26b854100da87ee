// Keeps the page up to date with the server and with what the user chooses.

import { render } from "preact";
import { focusing } from "./actions.js";
import { ask } from "./api.js";
import { followFiles, forgetSentDrafts, sendDrafts } from "./files.js";
import { releaseClickedControls } from "./keys.js";
import { loadLog } from "./panels/log.jsx";
import { Page } from "./panels/page.jsx";
import { loadLanes } from "./panels/timeline.jsx";
import { makePicture } from "./picture.js";
import { advance, playFrame } from "./playback.js";
import { settleView } from "./selection.js";
import "./styles/page.css";
import "./styles/panels.css";
import "./styles/forms.css";
import "./styles/diagram.css";
import { onNeed, redraw, shown, view } from "./view.js";

const POLL_MS = 150;
const FRAME_MS = 16;
const RETRY_MS = 1000;
const NO_CHART = shown.chart;

let hasViewChanged = true;
let isDrawPending = false;
let wake = () => {};

async function refresh() {
  await playFrame();
  const asked = await sendDrafts();
  const status = await ask("status");
  await followFiles(status, asked);
  const isSame = JSON.stringify(status) === JSON.stringify(shown.status);
  shown.status ??= status;
  await advance(status);
  if (isSame && !hasViewChanged) return;
  hasViewChanged = false;

  const place = view.place ?? { at: status.end, time: status.endTime };
  const moment = await ask("moment", { ...place, ...view.filter, character: view.character });
  const isKnown = moment.chart === shown.chart.id;
  const chart = isKnown ? shown.chart : moment.chart < 0 ? NO_CHART : await ask("chart", { id: moment.chart });
  await Promise.all([loadLanes(status, moment), loadLog(moment)]);
  Object.assign(shown, { status, moment, chart, lost: "" });
  redraw();
}

function draw() {
  isDrawPending = false;
  const picture = makePicture();
  settleView(picture);
  if (shown.status) render(<Page status={shown.status} picture={picture} />, document.body);
  Object.assign(focusing, { added: undefined, wantsName: false }); // if no field took it
}

onNeed("draw", () => {
  if (!isDrawPending) queueMicrotask(draw);
  isDrawPending = true;
});
onNeed("ask", () => {
  hasViewChanged = true;
  wake();
});
releaseClickedControls();

// One refresh at a time: however fast the user scrubs or types, requests never pile up.
for (let failures = 0; ;) {
  try {
    await refresh();
    failures = 0;
    if (hasViewChanged && !view.isPlaying) continue;
  } catch (error) {
    // One question may fail because the recording began anew just before it.
    if (failures++) shown.lost = String(error);
    hasViewChanged = true;
    forgetSentDrafts();
    redraw();
  }
  await new Promise((resolve) => {
    wake = () => resolve(undefined);
    setTimeout(resolve, failures > 1 ? RETRY_MS : view.isPlaying ? FRAME_MS : POLL_MS);
  });
}
