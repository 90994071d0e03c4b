// Starts the game, or says why it can't. The build puts this inside index.html, so it always runs.

/** @type {(id: string) => any} */
const part = (id) => document.getElementById(id);

/**
 * Shows a message in place of the game.
 * @param {string} text
 */
function tell(text) {
  part("loading").hidden = false;
  part("progress").hidden = true;
  part("status").textContent = text;
}

async function start() {
  if (location.protocol === "file:") {
    tell("This page can't be opened as a file. Put its folder on a web server, and go to that.");
    return;
  }
  const release = JSON.parse(part("release").textContent);
  const { main } = await import(`./${release.folder}/main.js`).catch((error) => {
    const cause = "the connection failed, or the site lacks them or gives them the wrong type";
    throw new Error(`Its scripts did not load: ${cause}. (${error.message})`);
  });
  await main(release, tell);
}

start().catch((error) => tell(`The game could not start. ${String(error.message).slice(-400)}`));
