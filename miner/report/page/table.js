// A table of rows that can be sorted and filtered. Only one page of it is in the document, so it is as
// quick with a million rows as with ten.
const pageSize = 50;
const printedRows = 1000;
const itemsShown = 8;

// A column has a key to sort by, and the direction of its first click.
function columnsFor(listed, choice) {
  const first = listed[0];
  const textCell = (text) => element("td.text", element("bdi", text));
  const figure = (title, i) => ({
    title, direction: -1, cell: (row) => figureOf("td", row.figures[i]),
    key: (row) => row.figures[i] ? parseFloat(row.figures[i].replace("<1", "0")) : -Infinity,
  });
  return [
    { title: "#", direction: 1, key: (row) => row.index, cell: (row) => element("td.rank", row.rank ? grouped(row.rank) : "–") },
    groups.length > 0 && choice.group < 0 &&
      { title: data.groupBy.join(", "), text: true, direction: 1, key: (row) => row.group, cell: (row) => textCell(groups[row.group].name) },
    first.product >= 0 && choice.product < 0 &&
      { title: "Bought with", text: true, direction: 1, key: (row) => items[row.product].search, cell: (row) => textCell(items[row.product].name) },
    { title: "Bundle", text: true, direction: 1, key: (row) => items[row.members[0]].search, cell: bundleCell },
    ...data.figures.map((title, i) => listed.some((row) => row.figures[i]) && figure(title, i)),
  ].filter(Boolean);
}

// bundleCell folds away only items that neither lose money nor match the filter.
function bundleCell(row, matches) {
  const loses = (place) => row.shares?.[place][1].startsWith("-");
  const shown = [...row.members.keys()].filter((place) =>
    place < itemsShown || row.members.length === itemsShown + 1 || loses(place) || matches(row.members[place]));
  const parts = shown.flatMap((place) => [element(loses(place) ? "span.item.loss" : "span.item",
    place > 0 && element("small", "+ "),
    element(matches(row.members[place]) ? "mark" : "span", element("bdi", items[row.members[place]].name)),
    row.shares && (row.members.length > 1 || loses(place)) && element("small", "\u00a0" + row.shares[place][0])), " "]);
  const folded = row.members.length - shown.length;
  return element("td.text.bundle", button("open", () => showDetails(row), ...parts, folded > 0 && element("span.more", `+ ${grouped(folded)} more`)));
}

// newTable fills a section, and returns a function that shows rows in it.
function newTable(section, title) {
  section.append($("#listing").content.cloneNode(true));
  $("h2", section).textContent = title;
  const [filterBox, pageBox] = section.querySelectorAll("input");
  let listed = [], columns = [], scope = "", sorted, direction, matching = [], hits = [], page = 0;
  const pages = () => Math.ceil(matching.length / pageSize);

  function draw(first, count) {
    const shown = matching.slice(first, first + count);
    const matches = (member) => hits.some((hit) => hit[member]);
    $("tbody", section).replaceChildren(...shown.map((row) => element("tr", ...columns.map((column) => {
      const cell = column.cell(row, matches);
      cell.dataset.title = column.title;
      return cell;
    }))));
    // The caption also tells a reader of the printed page what the table leaves out.
    $("caption", section).textContent = [
      shown.length ? `${grouped(first + 1)}–${grouped(first + shown.length)} of ${grouped(matching.length)}` : "No bundle",
      hits.length > 0 && ` matching “${filterBox.value.trim()}”, out of ${grouped(listed.length)}`,
      scope && ` · ${scope}`,
      (sorted !== columns[0] || direction < 0) && ` · sorted by ${sorted.title}`,
    ].filter(Boolean).join("");
  }

  function turnTo(wanted) {
    page = Math.max(0, Math.min(wanted, pages() - 1));
    draw(page * pageSize, pageSize);
    $("nav", section).hidden = pages() <= 1;
    $("nav span", section).textContent = grouped(pages());
    Object.assign(pageBox, { value: page + 1, max: pages() });
    for (const [name, target] of Object.entries({ first: 0, previous: page - 1, next: page + 1, last: pages() - 1 })) {
      Object.assign($(`[name=${name}]`, section), { disabled: target === page || target < 0 || target >= pages(), onclick: () => jumpTo(target) });
    }
  }

  function jumpTo(wanted) {
    turnTo(wanted);
    section.scrollIntoView();
  }

  // A row matches if each word of the filter is in one of its items.
  function filter() {
    hits = wordsOf(filterBox.value).map((word) => items.map((item) => item.search.includes(word)));
    matching = listed.filter((row) => hits.every((hit) => row.members.some((member) => hit[member])));
    turnTo(0);
  }

  function sortBy(column) {
    [sorted, direction] = [column, sorted === column ? -direction : column.direction];
    for (const row of listed) row.key = column.key(row);
    listed.sort((a, b) => direction * ((a.key > b.key) - (a.key < b.key) || (column.direction * (a.index - b.index))));
    for (const other of columns) other.header.removeAttribute("aria-sort");
    column.header.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    filter();
  }

  filterBox.oninput = filter;
  pageBox.onchange = () => jumpTo(Math.floor(pageBox.value) - 1);
  addEventListener("beforeprint", () => section.hidden || draw(page * pageSize, printedRows));
  addEventListener("afterprint", () => section.hidden || turnTo(page));
  return (chosenRows, choice) => {
    section.hidden = chosenRows.length === 0;
    if (section.hidden) return;
    [listed, columns, scope] = [[...chosenRows], columnsFor(chosenRows, choice), choice.name];
    for (const column of columns) {
      column.header = element(column.text ? "th.text" : "th", button("sort", () => sortBy(column), column.title));
      column.header.dataset.title = column.title;
    }
    $("thead tr", section).replaceChildren(...columns.map((column) => column.header));
    sortBy(columns[0]);
  };
}
