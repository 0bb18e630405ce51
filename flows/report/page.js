// The address holds the filter and the open case, so that links, reloads and Back all restore them.
const [filter, failedOnly, shown] = ["filter", "failed-only", "shown"].map((id) =>
  document.getElementById(id),
);
const fold = (text) => text.normalize().toLowerCase();
const wanted = () => fold(filter.value.trim());
// Users' text is always in a <bdi>, and the page's own words never are.
const textOf = (node) =>
  fold([...node.querySelectorAll("bdi")].map((part) => part.textContent).join("\n"));
const cases = [...document.querySelectorAll(".case")].map((node) => ({
  node,
  lane: node.parentNode.dataset.lane,
  id: node.dataset.id,
  text: textOf(node),
}));
let current; // the case that the address names
let isTyping = false;

function applyFilter() {
  const text = wanted();
  for (const each of cases) {
    const isQuiet = each.node.matches(".passed, .watched");
    each.node.hidden = !each.text.includes(text) || (failedOnly.checked && isQuiet);
    if (each.node.open) unfoldMatches(each.node);
  }
  shown.value = `${cases.filter(({ node }) => !node.hidden).length} of ${cases.length} shown`;
}

function unfoldMatches(node) {
  const text = wanted();
  const match = text && [...node.querySelectorAll("bdi")].find((part) => fold(part.textContent).includes(text));
  const more = match && match.closest(".more");
  if (more) more.open = true;
}

function writeAddress(how) {
  const state = new URLSearchParams();
  if (filter.value) state.set("filter", filter.value);
  if (failedOnly.checked) state.set("failures", "1");
  if (current && !current.node.hidden) {
    state.set("lane", current.lane);
    state.set("case", current.id);
  }
  history[how](null, "", `#${state}`);
}

function readAddress() {
  const state = new URLSearchParams(location.hash.slice(1));
  filter.value = state.get("filter") ?? "";
  failedOnly.checked = state.has("failures");
  if (current) current.node.open = false;
  current = cases.find(({ lane, id }) => lane === state.get("lane") && id === state.get("case"));
  if (current) current.node.open = true;
  isTyping = false;
  applyFilter();
  current?.node.scrollIntoView();
  current?.node.firstElementChild.focus({ preventScroll: true });
}

filter.addEventListener("input", () => {
  applyFilter();
  writeAddress(isTyping ? "replaceState" : "pushState"); // Back undoes a word, not a letter
  isTyping = true;
});
filter.addEventListener("change", () => (isTyping = false));
failedOnly.addEventListener("input", () => {
  applyFilter();
  writeAddress("pushState");
});

for (const each of cases) {
  each.node.firstElementChild.addEventListener("click", () => {
    const isOpening = !each.node.open;
    if (!isOpening && each !== current) return;
    current = isOpening ? each : undefined;
    unfoldMatches(each.node);
    writeAddress(isOpening ? "pushState" : "replaceState");
  });
}

document.addEventListener("click", async ({ target }) => {
  if (!target.matches(".command button")) return;
  const code = target.previousElementSibling;
  getSelection().selectAllChildren(code);
  try {
    await navigator.clipboard.writeText(code.textContent);
    target.textContent = "Copied";
  } catch {
    target.textContent = "Selected: press Ctrl-C"; // a page served without TLS has no clipboard
  }
});

addEventListener("hashchange", readAddress);
readAddress();
