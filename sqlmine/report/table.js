"use strict";

/** An element. Children that are strings become text, so users' text is never read as markup. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Text as a search compares it: without case or accents. */
const folded = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

const alphabetically = new Intl.Collator("en", { numeric: true }).compare;

/** The table of a section, with its search box, sorting and pages. */
class Table {
  /**
   * A column has a `title`, `cell(row)` and `key(row)`, and sorts upwards at first if it is `ascending`.
   * `text(row)` is what a search looks in, `keeps(row)` a further filter, and `onChange(rows)` hears what is left.
   */
  constructor(section, { columns, text, keeps = () => true, onChange = () => {}, pageSize = 15 }) {
    Object.assign(this, { section, columns, text, keeps, onChange, pageSize, rows: [] });
    this.search = section.querySelector("input[type=search]");
    this.body = element("tbody");
    this.heads = columns.map((column) =>
      element("th", { scope: "col" }, element("button", { onclick: () => this.sortBy(column) }, column.title)),
    );
    section.querySelector("table").append(element("thead", {}, element("tr", {}, ...this.heads)), this.body);
    section.querySelector(".controls").oninput = () => this.refresh();
    section.querySelector(".back").onclick = () => this.turnTo(this.page - 1);
    section.querySelector(".next").onclick = () => this.turnTo(this.page + 1);
  }

  show(rows) {
    this.rows = rows;
    this.section.hidden = !rows.length;
    this.refresh();
  }

  sortBy(column) {
    this.ascending = column === this.sorted ? !this.ascending : Boolean(column.ascending);
    this.sorted = column;
    this.columns.forEach((each, index) => {
      this.heads[index].ariaSort = each !== column ? null : this.ascending ? "ascending" : "descending";
    });
    this.refresh();
  }

  refresh() {
    const words = folded(this.search.value).split(/\s+/).filter(Boolean);
    const matches = (row) => words.every((word) => folded(this.text(row)).includes(word));
    this.found = this.rows.filter((row) => this.keeps(row) && matches(row));
    if (this.sorted) {
      const { key } = this.sorted;
      const direction = this.ascending ? 1 : -1;
      const compare = (a, b) => (typeof a === "string" ? alphabetically(a, b) : a - b);
      this.found.sort((a, b) => direction * compare(key(a), key(b)));
    }
    this.turnTo(0);
    this.onChange(this.found);
  }

  turnTo(page) {
    this.page = page;
    const start = page * this.pageSize;
    const rows = this.found.slice(start, start + this.pageSize);
    const cell = (column, row) => {
      const made = element("td", {}, column.cell(row));
      made.dataset.title = column.title;
      return made;
    };
    const cells = (row) => this.columns.map((column) => cell(column, row));
    this.body.replaceChildren(...rows.map((row) => element("tr", {}, ...cells(row))));
    const [first, last, all] = [start + 1, start + rows.length, this.found.length].map((n) => n.toLocaleString("en"));
    this.section.querySelector("[role=status]").textContent = rows.length
      ? `${first} to ${last} of ${all}`
      : "Nothing on this page matches.";
    this.section.querySelector(".back").disabled = page === 0;
    this.section.querySelector(".next").disabled = start + rows.length >= this.found.length;
  }
}
