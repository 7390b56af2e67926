// Starts the app. After each change of state, these draw the page in this order.
import { drawLock, listModels } from "./api.js";
import { offerDownloads } from "./downloads.js";
import { drawStart } from "./intake.js";
import { keepWork, restoreWork } from "./keeping.js";
import { drawNotice, notify } from "./notice.js";
import { drawReading, mounted, showWanted } from "./reading.js";
import { requestRows } from "./rows.js";
import { drawScreens, followHistory, restorePlace } from "./screens.js";
import { currentDocument, onUpdate, session, update, work } from "./state.js";
import { drawTable } from "./table.js";
import { drawToolbar } from "./toolbar.js";
import { requestView } from "./views.js";

async function offerModels() {
  try {
    const models = await listModels();
    // The server may have been started again since the reload, with other models.
    for (const own of [work, ...work.documents]) {
      if (!models.some(({ name }) => name === own.model)) own.model = models[0].name;
    }
    update(session, { models });
  } catch (error) {
    notify(error.message, { action: { label: "Try again", run: offerModels } });
  }
}

await restoreWork();
followHistory((entry) => currentDocument() && mounted?.own === currentDocument() && mounted.view.travel(entry));
offerDownloads();
onUpdate(requestView, requestRows);
onUpdate(drawScreens, drawToolbar, drawLock, drawNotice, drawStart, drawTable, drawReading);
onUpdate(restorePlace, showWanted, keepWork);
update();
offerModels();
