// Reads the result, and has what the other scripts share. Names reach the document only as text nodes.
const $ = (selector, within = document) => within.querySelector(selector);
const [data, ...packedRows] = JSON.parse($("#data").textContent);
const groups = data.groups ?? [];

// Neither case nor accents matter to a search, and "cakestand" finds "Cake stand".
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const searchable = (...texts) => texts.map((text) => fold(text).replace(/\s+/g, "")).join("\n");
const wordsOf = (text) => fold(text).split(/[\s+,;]+/).filter(Boolean);
const items = (data.items ?? []).map(([name, id]) => ({ name, id, search: searchable(name, id) }));

// A tracked row has rank 0. Its members are in order of their shares, so those that lose come last.
const rows = packedRows.map(([rank, group, product, figures, members, shares], index) =>
  ({ index, rank, group, product, figures, members, shares, value: Number(figures[0]), orders: Number(figures[1]) }));

const grouped = (number) => String(number).replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ",")).replace(/^-/, "−");
const counted = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
const naturally = new Intl.Collator("en", { numeric: true }).compare;

// element("td.loss", ...) makes a <td class="loss">. It skips children that are false or undefined.
function element(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes.filter(Boolean));
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

function button(kind, onclick, ...children) {
  return Object.assign(element("button." + kind, ...children), { onclick });
}

const figureOf = (tag, text) => element(tag + (text.startsWith("-") ? ".loss" : ""), grouped(text) || "–");

function bundleName(row, most = 8) {
  const names = row.members.slice(0, most).map((member) => items[member].name);
  return names.join(" + ") + (row.members.length > most ? ` + ${grouped(row.members.length - most)} more` : "");
}

// rowsByBundle maps each bundle to its row in each group, or in the one list of a result without groups.
// Of several rows in one group, the first is kept: they all have the same amount and orders.
const bundleKey = (row) => [...row.members].sort().join();
let bundles;
function rowsByBundle() {
  if (!bundles) {
    bundles = new Map();
    for (const row of rows) {
      const key = bundleKey(row);
      if (!bundles.has(key)) bundles.set(key, new Map());
      if (!bundles.get(key).has(row.group)) bundles.get(key).set(row.group, row);
    }
  }
  return bundles;
}

// barRow is a line of a list with a bar, whose length is a fraction of the longest.
function barRow(label, length, figure) {
  const bar = element("span.bar" + (length < 0 ? ".negative" : ""));
  bar.style.width = 100 * Math.abs(length) + "%";
  return element("li.measured", label, figure, length !== 0 && bar);
}
