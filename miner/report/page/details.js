// Shows one bundle in a dialog: its figures, its items, its course over time and the groups that have it.

// periodColumn is the place among a group's values of a year, quarter, month, week or day, or -1.
const periodColumn = (data.groupBy ?? []).findIndex((column, place) => /^year$/i.test(column) ||
  groups.every((group) => /^(\d{4}-(Q\d|W\d\d|\d\d(-\d\d)?))?$/.test(group.values[place])));

function showDetails(row) {
  const figures = data.figures.flatMap((title, i) => row.figures[i] ? [element("div", element("dt", title), figureOf("dd", row.figures[i]))] : []);
  $("dialog > div").replaceChildren(
    element("h2", element("bdi", bundleName(row))),
    element("p.lede", groups.length ? element("bdi", groups[row.group].name) : ""),
    element("dl.totals", ...figures),
    element("h3", "Items"),
    itemList(row),
    ...(groups.length > 1 ? acrossGroups(row) : []));
  $("dialog").showModal();
  $("dialog").scrollTop = 0;
}

const largest = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), Number.MIN_VALUE);

function itemList(row) {
  const amounts = row.members.map((_, place) => row.shares?.[place][1]);
  const longest = largest(amounts.map((amount) => Number(amount ?? 0)));
  return element("ul.items", ...row.members.map((member, place) => {
    const { name, id } = items[member];
    const label = element("span", element("bdi", name), name !== id && element("small", " ", element("bdi", id)));
    return amounts[place] ? barRow(label, amounts[place] / longest, figureOf("span", amounts[place])) : barRow(label, 0);
  }));
}

function acrossGroups(row) {
  const found = rowsByBundle().get(bundleKey(row));
  const sections = [];
  const others = (group) => JSON.stringify(group.values.toSpliced(periodColumn, 1));
  if (periodColumn >= 0) {
    const course = [...groups.keys()].filter((group) => others(groups[group]) === others(groups[row.group]));
    const place = groups[row.group].values.toSpliced(periodColumn, 1).join(", ");
    sections.push(element("h3", "Course over the periods", place && element("bdi", " in " + place)), groupList("course", course, found, row));
    if (course.some((group) => !found.has(group))) {
      sections.push(element("p.lede", "“Not on the list” does not mean unsold: the bundle was not among that period’s best."));
    }
  }
  if (periodColumn < 0 || data.groupBy.length > 1) {
    const holders = [...found.keys()].sort((a, b) => found.get(b).value - found.get(a).value);
    sections.push(element("h3", `In ${grouped(found.size)} of ${counted(groups.length, "group")}`), groupList("holders", holders, found, row));
  }
  return sections;
}

function groupList(kind, indexes, found, current) {
  const longest = largest(indexes.map((group) => found.get(group)?.value ?? 0));
  return element("ul." + kind, ...indexes.map((group) => {
    const row = found.get(group);
    const label = element(group === current.group ? "b" : "span", element("bdi", groups[group].name));
    if (!row) return barRow(label, 0, element("small", "not on the list"));
    const rank = row.rank && row.product < 0 ? `#${row.rank}, ` : "";
    return barRow(label, row.value / longest, element("span", element("small", `${rank}${counted(row.orders, "order")} `), figureOf("span", row.figures[0])));
  }));
}
