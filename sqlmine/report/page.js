const byId = (id) => document.getElementById(id);
const templates = JSON.parse(byId("templates").textContent);
const views = JSON.parse(byId("views").textContent);
const FINDINGS = 3;

// Words and numbers

const whole = (number) => number.toLocaleString("en", { maximumFractionDigits: 0 });
const digits = (number, most) => number.toLocaleString("en", { maximumSignificantDigits: most });
const counted = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;
const times = (lift) => (lift >= 10 ? whole(lift) : lift.toFixed(lift < 1.5 ? 2 : 1));
/** Only all is 100%. */
const percent = (share) => (share < 1 && share >= 0.995 ? "over 99%" : `${digits(100 * share, 2)}%`);

const between = (parts, separator) => parts.flatMap((part, index) => (index ? [separator(index), part] : [part]));
const listed = (items) =>
  between(items.map((item) => element("bdi", {}, item)), (index) => (index < items.length - 1 ? ", " : " and "));
const chips = (items, className) => between(items.map((item) => element("bdi", { className }, item)), () => " + ");

function heading(rule) {
  const arrow = element("span", { className: "arrow" }, "→");
  const [first, ...others] = chips(rule.consequent, "then");
  const mark = (className, text) => [" ", element("span", { className: `mark ${className}` }, text)];
  const marks = [
    ...(rule.significant ? mark("significant", "significant") : mark("chance", "may be chance")),
    ...(rule.redundant ? mark("redundant", "redundant") : []),
  ];
  const sides = [...chips(rule.antecedent, "if"), " ", element("span", { className: "pointed" }, arrow, first), ...others];
  return element("div", { className: "rule" }, ...sides, ...marks);
}

function sentence(rule) {
  const start = `Of ${counted(rule.antecedentCount, "basket")} with `;
  const also = `, ${whole(rule.count)} also ${rule.count === 1 ? "holds" : "hold"} `;
  const end = `: ${percent(rule.confidence)}, against ${percent(rule.usual)} of all baskets.`;
  const parts = [start, ...listed(rule.antecedent), also, ...listed(rule.consequent), end];
  return element("p", { className: "sentence" }, ...parts);
}

// The rows of a segment, as page.py packs them

const RULE_FIELDS = [
  ...["id", "count", "antecedentCount", "support", "confidence", "lift", "usual", "significant", "redundant"],
  ...["value", "missedBaskets", "missedValue"],
];

const named = (view, places) => places.map((place) => view.names[place]);

function rulesOf(view) {
  return view.rules.map(([ifs, thens, ...values], place) => {
    const [antecedent, consequent] = [named(view, ifs), named(view, thens)];
    const fields = Object.fromEntries(values.map((value, index) => [RULE_FIELDS[index], value]));
    return { place, antecedent, consequent, both: [...antecedent, ...consequent], ...fields };
  });
}

const itemsetsOf = (view) =>
  view.itemsets.map(([places, count, support]) => ({ items: named(view, places), count, support }));

// Tables

const numbers = (title, key, format) => ({ title, key, cell: (row) => format(key(row)) });
const countColumns = [numbers("Baskets", (row) => row.count, whole), numbers("Support", (row) => row.support, percent)];
const money = (amount) => amount?.toLocaleString("en", { minimumFractionDigits: 2 }) ?? "";
const valueColumns = [numbers("Value", (rule) => rule.value, money), numbers("Missed", (rule) => rule.missedValue, money)];

const rulesTable = new Table(byId("rules"), {
  columns: [
    {
      title: "Rule, the most notable first",
      ascending: true,
      key: (rule) => rule.place,
      cell: (rule) => element("div", { title: `Rule ${rule.id}` }, heading(rule), sentence(rule)),
    },
    ...countColumns,
    numbers("Confidence", (rule) => rule.confidence, percent),
    numbers("Lift", (rule) => rule.lift, (lift) => `${times(lift)}×`),
    ...(byId("chart-value") ? valueColumns : []),
  ],
  text: (rule) => rule[byId("side").value].join("\n"),
  keeps: (rule) =>
    (rule.significant || !byId("only-significant").checked) && !(rule.redundant && byId("hide-redundant").checked),
  onChange: highlight,
  pageSize: 10,
});

const itemsetsTable = new Table(byId("itemsets"), {
  columns: [
    {
      title: "Items",
      ascending: true,
      key: (row) => row.items.join(),
      cell: (row) => element("div", { className: "rule" }, ...chips(row.items, "if")),
    },
    ...countColumns,
  ],
  text: (row) => row.items.join("\n"),
});

/** A function that gives a segment's significant pairs that most segments lack. */
function ownRules() {
  const significant = (view) => rulesOf(view).filter((rule) => rule.significant && rule.both.length === 2);
  const key = (rule) => JSON.stringify([...rule.both].sort());
  const spread = new Map();
  for (const view of views) {
    for (const items of new Set(significant(view).map(key))) spread.set(items, (spread.get(items) ?? 0) + 1);
  }
  return (view) => significant(view).filter((rule) => spread.get(key(rule)) <= views.length / 2);
}

function listSegments() {
  const select = byId("segment");
  const choose = (view) => {
    select.value = views.indexOf(view);
    show(view);
    scrollTo(0, 0);
  };
  const link = (view) => element("button", { className: "link", onclick: () => choose(view) }, view.label);
  const own = ownRules();
  const options = views.map((view, value) => element("option", { value }, view.label));
  select.append(...options.sort((a, b) => alphabetically(a.text, b.text)));
  select.value = 0;
  select.onchange = () => show(views[select.value]);
  new Table(byId("segments"), {
    columns: [
      {
        title: "Segment",
        ascending: true,
        key: (view) => view.label,
        cell: (view) => element("div", { className: "segment" }, link(view), ...own(view).slice(0, 1).map(heading)),
      },
      numbers("Baskets", (view) => view.counts.baskets, whole),
      numbers("Items a basket", (view) => view.counts.mean_basket_size, (size) => size.toFixed(1)),
      numbers("Rules", (view) => view.counts.rules, whole),
    ],
    text: (view) => view.label,
  }).show(views);
}

// Charts

const plotOf = (name) => byId(`chart-${name}`).querySelector(".plot");

function draw(view) {
  byId("no-charts").hidden = Boolean(view.charts);
  for (const name of Object.keys(templates).filter((name) => byId(`chart-${name}`))) {
    byId(`chart-${name}`).hidden = !view.charts?.[name];
    Plotly.purge(plotOf(name));
  }
  for (const [name, figure] of Object.entries(structuredClone(view.charts ?? {}))) {
    const layout = { height: templates[name].layout.height, ...figure.layout, template: templates[name] };
    plotOf(name).style.height = `${layout.height}px`;
    if (matchMedia("(pointer: coarse)").matches) layout.dragmode = false; // A finger should scroll the page.
    const config = { responsive: true, displayModeBar: false };
    Plotly.newPlot(plotOf(name), figure.data, { ...layout, height: undefined }, config);
  }
}

/** Dim the dots of the rules that the table's filters leave out. The dots are in reverse order. */
function highlight(found) {
  const plot = plotOf("rules");
  const all = rulesTable.rows.length;
  const selected = found.length < all ? found.map((rule) => all - 1 - rule.place) : null;
  if (plot.data && (selected || plot.data[0].selectedpoints)) Plotly.restyle(plot, { selectedpoints: [selected] });
}

// The page

function showFigures({ counts }) {
  const figures = [
    ["baskets", whole(counts.baskets)],
    ["different items", whole(counts.items)],
    ["items a basket", counts.mean_basket_size.toFixed(1)],
    [`itemsets in ${whole(counts.min_count)}+ baskets`, whole(counts.itemsets)],
    ["rules", whole(counts.rules)],
  ];
  const tile = ([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value));
  byId("figures").replaceChildren(...figures.map(tile));
}

/** The first rules above chance that share no item, and are as sound as the very first. */
function showFindings(rules) {
  const found = [];
  for (const rule of rules) {
    const fresh = found.every((other) => !other.both.some((item) => rule.both.includes(item)));
    const sound = rule.lift > 1 && !rule.redundant && rule.significant === rules[0].significant;
    if (found.length < FINDINGS && fresh && sound) found.push(rule);
  }
  const card = (rule) => {
    const lift = element("p", { className: "lift" }, element("b", {}, `${times(rule.lift)}×`), " as often as by chance");
    return element("article", { className: "card" }, heading(rule), lift, sentence(rule));
  };
  byId("findings").replaceChildren(...found.map(card));
  byId("findings").hidden = !found.length;
}

function show(view) {
  const rules = rulesOf(view);
  const itemsets = itemsetsOf(view);
  byId("rules").querySelector(".caption").textContent =
    rules.length < view.passing
      ? `The most notable ${whole(rules.length)} of ${counted(view.passing, "rule")}. The search looks in these alone.`
      : `${counted(rules.length, "rule")}, none left out.`;
  byId("itemsets").querySelector(".caption").textContent =
    `${whole(itemsets.length)} of ${counted(view.counts.itemsets, "itemset")}: the commonest, with single items last.`;
  byId("only-chance").hidden = !rules.length || rules.some((rule) => rule.significant);
  showFigures(view);
  showFindings(rules);
  draw(view);
  rulesTable.show(rules);
  itemsetsTable.show(itemsets);
}

if (byId("segments")) listSegments();
show(views[0]);
