// Plots one list's amounts against its orders. It draws in pixels, and again when the width changes,
// so that the text keeps its size and points that would hide each other become one counted marker.
const plottedOthers = 1000;
const markerGap = 22;
// logSpread is the ratio of the highest value to the lowest from which an axis is logarithmic.
const logSpread = 20;

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// axisFor returns round marks around the values, at most about so many, and where a value lies
// between the first and the last. It need not start at 0: the best bundles may differ by a few percent.
function axisFor(values, count, finest) {
  const least = Math.min(...values), most = Math.max(...values);
  const logarithmic = most >= logSpread * least;
  const scale = logarithmic ? Math.log10 : (value) => value;
  const span = Math.max(scale(most) - scale(least), logarithmic ? 1 : most / 200, finest);
  const power = 10 ** Math.floor(Math.log10(span / count));
  const step = Math.max(logarithmic ? 1 : finest, power * [1, 2, 5, 10].find((factor) => span <= count * factor * power * 1.001));
  const first = logarithmic ? Math.floor(scale(least) / step) : Math.ceil(least / step) - 1;
  const last = Math.ceil(scale(most) / step);
  const marks = Array.from({ length: last - first + 1 }, (_, i) => logarithmic ? 10 ** ((first + i) * step) : (first + i) * step);
  return { logarithmic, marks, fraction: (value) => (scale(value) / step - first) / (last - first) };
}

const abbreviated = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 6 }).format;

// markersOf gathers points into markers that are far enough apart for a finger.
function markersOf(points) {
  const markers = [];
  for (const point of points) {
    const near = markers.find((marker) => Math.hypot(marker.x - point.x, marker.y - point.y) < markerGap);
    if (near) near.rows.push(point.row);
    else markers.push({ ...point, rows: [point.row] });
  }
  return markers;
}

function newPlot(section) {
  const svg = $("svg", section);
  let skyline = [], others = [];

  function pick(marker, node) {
    for (const other of svg.querySelectorAll(".marker")) {
      other.classList.toggle("current", other === node);
      other.setAttribute("tabindex", other === node ? 0 : -1);
    }
    $(".picked", section).replaceChildren(...marker.rows.map((row) => element("li", button("open", () => showDetails(row),
      element("small", `#${grouped(row.rank)} `), element("bdi", bundleName(row)),
      element("small", ` ${grouped(row.figures[0])} in ${counted(row.orders, "order")}`)))));
  }

  function markerShape(marker, index) {
    const several = marker.rows.length > 1, [row] = marker.rows;
    const name = `#${row.rank} ${bundleName(row)}` + (several ? `, and ${grouped(marker.rows.length - 1)} more` : "");
    const node = shape("g", {
      class: "marker" + (marker.best ? " best" : ""), transform: `translate(${marker.x} ${marker.y})`, role: "button", "aria-label": name, tabindex: index ? -1 : 0,
    }, shape("title", {}, name), shape("circle", { class: "target", r: markerGap / 2 + 3 }), shape("circle", { r: several ? markerGap / 2 : 5 }));
    if (several) node.append(shape("text", { dy: 3.5 }, marker.rows.length));
    node.onclick = node.onfocus = () => pick(marker, node);
    node.onkeydown = (event) => {
      const next = { ArrowRight: node.nextSibling, ArrowDown: node.nextSibling, ArrowLeft: node.previousSibling, ArrowUp: node.previousSibling }[event.key];
      if (next !== undefined) event.preventDefault();
      next?.focus();
      if (event.key === "Enter") $(".picked button", section).focus();
    };
    return node;
  }

  // Each label stands above and right of its marker, where no bundle can be.
  function labels(markers, width) {
    let lastY = -Infinity;
    return markers.filter((marker) => marker.best && marker.y - lastY >= 16 && (lastY = marker.y)).map(({ x, y, row }) => {
      const room = Math.floor((width - x - 14) / 7.5), name = [...`#${row.rank} ${bundleName(row)}`];
      const text = name.length <= room ? name.join("") : room > 12 ? name.slice(0, room - 1).join("") + "…" : `#${row.rank}`;
      return shape("text", { class: "label", x: x + 12, y: y - 10 }, text.length <= room ? text : "");
    });
  }

  function draw() {
    if (section.hidden) return;
    const width = svg.clientWidth, height = 340, drawn = [...skyline, ...others];
    const across = axisFor(drawn.map((row) => row.orders), width < 600 ? 3 : 6, 1);
    const up = axisFor(drawn.map((row) => row.value), 5, 0);
    const left = 16 + 8 * Math.max(...up.marks.map((mark) => abbreviated(mark).length)), right = width - (width < 600 ? 32 : 200), top = 26, bottom = height - 28;
    const x = (orders) => left + across.fraction(orders) * (right - left), y = (value) => bottom - up.fraction(value) * (bottom - top);
    const markers = markersOf(drawn.map((row, i) => ({ row, x: x(row.orders), y: y(row.value), best: i < skyline.length })));
    // Below the last bundle of a top-k list there may be bundles with any number of orders.
    const floor = data.skyline ? bottom : y(Math.min(...drawn.map((row) => row.value)));
    const steps = `M${left} ` + skyline.map((row, i) => `${i ? "V" : ""}${y(row.value)}H${x(row.orders)}`).join("") + `V${floor}`;
    svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    svg.replaceChildren(
      ...up.marks.flatMap((mark) => [shape("path", { class: "grid", d: `M${left} ${y(mark)}H${right}` }),
        shape("text", { class: "tick y", x: left - 14, y: y(mark) + 4 }, abbreviated(mark))]),
      ...across.marks.map((mark) => shape("text", { class: "tick x", x: x(mark), y: height - 4 }, abbreviated(mark))),
      shape("path", { class: "under", d: `${steps}H${left}` }), shape("path", { class: "step", d: steps }),
      ...labels(markers, width),
      shape("g", {}, ...markers.toSorted((a, b) => a.row.rank - b.row.rank).map(markerShape)));
    for (const [name, axis, title] of [["x", across, data.figures[1]], ["y", up, data.figures[0]]]) {
      $(`.axis.${name}`, section).textContent = title + (axis.logarithmic ? " (log scale)" : "");
    }
  }

  let drawnWidth;
  new ResizeObserver(() => drawnWidth !== (drawnWidth = svg.clientWidth) && requestAnimationFrame(draw)).observe(section);
  return (list) => {
    [skyline, others] = [[], []];
    // Whatever beats a bundle has at least its amount, so the skyline of a top-k list is the true one.
    for (const row of list) (row.orders > (skyline.at(-1)?.orders ?? 0) ? skyline : others).push(row);
    $(".part-only", section).textContent = others.length > plottedOthers ? `Of the runners-up, the first ${grouped(plottedOthers)} are drawn.` : "";
    others.length = Math.min(others.length, plottedOthers);
    $(".picked", section).replaceChildren();
    section.hidden = list.length < 2;
    draw();
  };
}
