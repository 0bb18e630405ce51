const [filter, failedOnly, shown] = ["filter", "failed-only", "shown"].map((id) =>
  document.getElementById(id),
);
const cases = [...document.querySelectorAll(".case")].map((node) => ({
  node,
  text: [...node.querySelectorAll("summary, dd, text")]
    .map((part) => part.textContent.toLowerCase())
    .join("\n"),
}));

function applyFilter() {
  const wanted = filter.value.trim().toLowerCase();
  for (const { node, text } of cases) {
    node.hidden = !text.includes(wanted) || (failedOnly.checked && !node.matches(".failed"));
  }
  shown.value = `${cases.filter(({ node }) => !node.hidden).length} shown`;
}

filter.addEventListener("input", applyFilter);
failedOnly.addEventListener("input", applyFilter);
applyFilter();
