// Starts the game, or says why it can't. The build puts this inside index.html, so it always runs.

const STALL_SECONDS = 15; // for which the progress bar may stand still

/** @type {(id: string) => any} */
const part = (id) => document.getElementById(id);

/**
 * Shows a message in place of the game.
 * @param {string} text
 */
function tell(text) {
  part("loading").hidden = false;
  part("progress").hidden = true;
  part("stalled").hidden = true;
  part("status").textContent = text;
  part("reload").hidden = false; // on a home screen, the browser shows no such button
}

/** Offers a reload for as long as nothing comes. A site that hangs gives no error to tell of. */
function watchForStall() {
  const progress = part("progress");
  let lastValue = progress.value;
  let stillFor = 0; // seconds
  const timer = setInterval(() => {
    const isLoading = !part("loading").hidden && !progress.hidden;
    stillFor = progress.value === lastValue ? stillFor + 1 : 0;
    lastValue = progress.value;
    const isStalled = isLoading && stillFor >= STALL_SECONDS;
    part("stalled").hidden = !isStalled;
    if (isLoading) part("reload").hidden = !isStalled;
    else clearInterval(timer);
  }, 1000);
}

async function start() {
  part("reload").addEventListener("click", () => location.reload());
  if (location.protocol === "file:") {
    tell("This page can't be opened as a file. Put its folder on a web server, and go to that.");
    return;
  }
  watchForStall();
  const release = JSON.parse(part("release").textContent);
  const { main } = await import(`./${release.folder}/main.js`).catch((error) => {
    const cause = "the connection failed, or the site lacks them or gives them the wrong type";
    throw new Error(`Its scripts did not load: ${cause}. (${error.message})`);
  });
  await main(release, tell);
}

start().catch((error) => tell(`The game could not start. ${String(error.message).slice(-400)}`));
