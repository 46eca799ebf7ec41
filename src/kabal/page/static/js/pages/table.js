/** Opens the game, and gives the buttons and keys their work. */

import { find } from "../common/dom.js";
import { noteChallenge } from "../common/from-links.js";
import { HOST, isAlone, ROOT, VERSION } from "../common/site.js";
import { sleep } from "../common/sleep.js";
import { readStored, store } from "../common/storage.js";
import { offer, say, showTrouble, silence, warn } from "../common/toast.js";
import { _ } from "../common/words.js";
import { readActions } from "../input/actions.js";
import { onRightClick } from "../input/right-click.js";
import { challengeText } from "../screen/challenge.js";
import { openCalendar, pressDaily } from "../screen/daily.js";
import { withOwnDay } from "../screen/deals.js";
import { openLooks } from "../screen/looks.js";
import { openOptions } from "../screen/options.js";
import { openPicker } from "../screen/picker.js";
import { Screen } from "../screen/screen.js";
import { openShare, readShareButtons } from "../screen/share.js";
import { startsOnDevice } from "../session/hosts.js";
import { LEFTOVERS_LOST } from "../session/session.js";
import { askUntilAnswered } from "../session/transport.js";
import { Unsent } from "../session/unsent.js";
import { announce } from "../speech/announcer.js";
import { openMoveList } from "../speech/move-list.js";
import { tableTexts } from "../speech/narration.js";
import { sceneOf } from "../table/scene.js";

const HEAD_START_MS = 3000;

const game = find("#table").dataset.game ?? "";
const query = withOwnDay(location.search);
const unsent = new Unsent(game);
const device = startsOnDevice ? await import("../device/opening.js") : null;
const mayBeEarly = !query && !unsent.hasLeftovers;
const early = mayBeEarly ? await device?.earlyTable(game) : null;
// First, as the link may put their game aside.
const leftoversArrived = await unsent.sendLeftovers(showTrouble);
const opening = early ?? (await open(query));
// A deal that begins by a link with no challenge has none, whatever it once had.
if (opening.challenge || (query && opening.state.revision === 0)) {
  noteChallenge(opening.state.fingerprint, opening.challenge);
}
const wasInOptions = history.state === "options";
// From here on a reload must resume the game, not follow the link again.
history.replaceState(null, "", `${ROOT}${game}${isAlone ? "/" : ""}`);
let noteTable = device?.noteLastTable;
const screen = new Screen(game, opening, unsent, (reply) => noteTable?.(game, reply));
const { session, keyboard } = screen;
if (early) session.confirmTable();
else noteTable?.(game, opening);
goOffline();

if (opening.challenge) warn(challengeText(opening.state));
if (!leftoversArrived) warn(LEFTOVERS_LOST);
if (wasInOptions) {
  openOptions(session);
  find('[name="language"]:checked').focus();
}
if (!readStored("guide-offered") && !opening.set_aside) offerGuide();

/** @type {Record<string, () => void>} */
const actions = {
  undo: () => screen.send({ action: "undo" }),
  "way-out": () => {
    const step = session.state.view.way_out;
    screen.send(step === null ? { action: "undo" } : { action: "jump", step });
  },
  redo: () => screen.send({ action: "redo" }),
  finish: () => screen.send({ action: "finish" }),
  "send-safe": () => screen.send({ action: "send-safe" }),
  pause: () => screen.pause.begin(),
  summary: () => screen.celebration.open(),
  new: () => session.replaceGame("new", {}),
  replay: () => session.replaceGame("new", { replay: true }),
  options: () => openOptions(session),
  looks: () => openLooks(session),
  games: openPicker,
  menu: () => /** @type {HTMLDialogElement} */ (find("#menu")).showModal(),
  daily: () => pressDaily(session),
  calendar: openCalendar,
  hint: () => screen.coach.hint(),
  outlook: () => screen.coach.outlook(),
  dismiss: () => screen.dismiss(),
  review: () => screen.review(),
  learn: () => screen.learn(),
  share: () => openShare(session),
  moves: () => openMoveList(session.state.view, (command) => screen.send(command)),
  "follow-or-pause": () => {
    const { advice, awaitsHint } = screen.coach;
    // Typed ahead of a hint or of a plan's next move, the key is not meant as a pause.
    if (advice?.move || awaitsHint) followAdvice();
    else screen.pause.begin();
  },
  "play-plan": () => screen.coach.togglePlan() || followAdvice(),
  "read-table": async () => {
    await session.confirmed();
    const scene = sceneOf(session.state.view.table);
    announce(() => tableTexts(scene));
  },
  "read-score": async () => {
    await session.confirmed();
    const rows = [...find(".scoreboard").children].filter((row) => row.clientWidth);
    announce(() => rows.map((row) => [...row.children].map((part) => part.textContent).join(" ")));
  },
};

/** @type {Record<string, string>} */
const SHORTCUTS = {
  U: "undo",
  R: "redo",
  A: "finish",
  H: "hint",
  P: "follow-or-pause",
  "Shift+P": "play-plan",
  M: "moves",
  T: "read-table",
  S: "read-score",
};

/**
 * @param {string} link
 * @returns {Promise<import("../common/types.js").Reply>}
 */
function open(link) {
  return askUntilAnswered(`${game}/open`, { query: link }, showTrouble).catch((refusal) => {
    // The server would have refused a faulty link with a page of its own.
    if (link && HOST !== "server" && refusal.status === 400) {
      warn(refusal.message);
      return open("");
    }
    showTrouble(refusal.message);
    throw refusal;
  });
}

/** On a first visit to a server, the rest is fetched once the first moves have had a head start. */
async function goOffline() {
  if (!startsOnDevice) {
    const { connection } = /** @type {{connection?: {saveData: boolean}}} */ (navigator);
    if (!VERSION || !isSecureContext || connection?.saveData) return;
    await sleep(HEAD_START_MS);
  }
  const welcome = await import("../device/welcome.js").catch(() => null);
  if (!welcome) return;
  noteTable = await welcome.whenReady;
  noteTable(game, { state: session.state, previous: null });
}

async function offerGuide() {
  // An early table may show before the first download's bar does.
  await session.confirmed();
  await silence();
  if (session.state.revision > 0 || session.pending.length) return;
  store("guide-offered", true);
  const accept = () => location.assign(`${ROOT}${game}/rules`);
  offer(_("New to the game?"), { label: _("See how to play"), accept });
}

function followAdvice() {
  const move = screen.coach.advice?.move;
  if (move) screen.send({ action: "move", move });
  else if (session.hasSolver)
    say(screen.coach.awaitsHint ? _("The hint is on its way.") : _("Ask for a hint first."));
}

/** @param {string} action */
function perform(action) {
  screen.input.cancel();
  if (!action.startsWith("read-")) keyboard.letGo();
  actions[action]?.();
}

if (find("main").hasAttribute("data-builds-up")) {
  SHORTCUTS.G = "send-safe";
  onRightClick(screen.table.element, () => perform("send-safe"));
}
readActions(SHORTCUTS, perform);
readShareButtons(session);
