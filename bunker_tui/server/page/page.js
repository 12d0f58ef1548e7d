// Runs before textual.js opens the terminal, which it does once the page has loaded.
const terminal = document.getElementById("terminal");

// From the page's own address, so that the link works through a tunnel or a proxy too.
const scheme = location.protocol === "https:" ? "wss:" : "ws:";
terminal.dataset.sessionWebsocketUrl = `${scheme}//${location.host}${location.pathname}/screen`;
terminal.dataset.fontSize = Math.max(9, Math.min(17, Math.floor(innerWidth / 52)));

// The terminal would make a link of any address in another player's talk.
window.open = () => null;

// The terminal measures its font once, so the font has to be there first.
const openTerminal = window.onload;
window.onload = async (event) => {
  await document.fonts.load('16px "Roboto Mono"').catch(() => {});
  openTerminal(event);
};

// Keys go to the game without a click, once there is a connection to send them on.
new MutationObserver(() => terminal.querySelector("textarea").focus()).observe(terminal, {
  attributeFilter: ["class"],
});
