// Lets the reader choose a group or a product, and shows that list.
const sharedShown = 10;
const choice = { group: -1, product: -1, name: "" };
const showTracked = newTable($("#tracked"), data.scored ? "The bundles" : "Tracked bundles");
const showTable = newTable($("#table"), "All bundles");
const showPlot = newPlot($("#plot"));
const products = [...new Set(rows.map((row) => row.product))].filter((product) => product >= 0);

// addChooser offers options of [value, name, text to search], with a search box where they are many.
function addChooser(part, title, everything, options) {
  options.sort((a, b) => naturally(a[1], b[1]));
  const select = element("select");
  const box = Object.assign(element("input"), { type: "search", placeholder: "Find…", ariaLabel: "Find among " + everything.toLowerCase() });
  const offer = (offered) => select.replaceChildren(new Option(everything, -1), ...offered.map(([value, name]) => new Option(name, value)));
  select.name = part;
  select.onchange = () => {
    choice[part] = Number(select.value);
    showChoice();
  };
  box.oninput = () => {
    const words = wordsOf(box.value);
    offer(options.filter(([, , search]) => words.every((word) => search.includes(word))));
    select.selectedIndex = words.length > 0 && select.length > 1 ? 1 : 0;
    select.onchange();
  };
  offer(options);
  $("#choice div").append(element("span", element("label", element("span", title), select), options.length > 20 && box));
  $("#choice").hidden = false;
}

function showChoice() {
  const group = groups[choice.group], product = items[choice.product];
  const inGroup = group ? rows.filter((row) => row.group === choice.group) : rows;
  const ranked = inGroup.filter((row) => row.rank && (!product || row.product === choice.product));
  // A product's list is short, and is best read as a table.
  const plotted = (group || groups.length <= 1) && products.length === 0;
  choice.name = [group?.name, product && "bought with " + product.name].filter(Boolean).join(", ");
  $("#chosen").replaceChildren(element("b", choice.name),
    group ? `: ${counted(group.orders, "order")}, ${data.figures?.[0] ?? "value"} ${grouped(group.total)} in all.` : "",
    group?.reason ? ` No bundles: ${group.reason}.` : product && ranked.length === 0 ? " No bundles." : "");
  $("#chart")?.toggleAttribute("hidden", Boolean(group || product));
  $("#shared").hidden = Boolean(group || product) || !$("#shared li");
  showPlot(plotted ? ranked : []);
  showTracked(inGroup.filter((row) => !row.rank), choice);
  showTable(ranked, choice);
}

function listShared() {
  const listedIn = (found) => [...found.values()].filter((row) => row.orders > 0 && (row.rank || data.scored));
  const shared = [...rowsByBundle().values()].map(listedIn).filter((found) => found.length > 1).sort((a, b) => b.length - a.length);
  $("#shared ol").append(...shared.slice(0, sharedShown).map((found) => barRow(
    button("open", () => showDetails(found[0]), element("bdi", bundleName(found[0]))),
    found.length / groups.length, element("span", `${grouped(found.length)} of ${grouped(groups.length)}`))));
}

if (groups.length > 1) {
  addChooser("group", data.groupBy.join(", "), "All groups", groups.map((group, i) => [i, group.name + (group.reason ? " (no bundles)" : ""), searchable(group.name)]));
  listShared();
}
if (products.length > 0) addChooser("product", "Product", "All products", products.map((i) => [i, items[i].name, items[i].search]));
showChoice();
