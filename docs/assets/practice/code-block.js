// What examples and coding problems share: saved code, an editor, the buttons and the output panel.

import { createEditor } from "./editor.js";
import { OutputPanel } from "./output.js";
import { createButton, createElement, formatMessage } from "./page.js";
import { preloadPython, resetPython, runPython } from "./python.js";
import { updateRecord } from "./store.js";

const DESTRUCTIVE_BUTTONS = new Set(["stop", "restore", "undo"]);

export const getListingCode = (element) => element.querySelector("pre > code").textContent.trimEnd();

async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // navigator.clipboard does not exist on plain http.
    const setData = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", setData);
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", setData);
    return isCopied;
  }
}

/** A subclass implements `run`, and passes its saved record to `showRecord`. */
export class CodeBlock {
  #listing;
  #view; // the build's listing, a plain listing of the reader's code, or the editor's element
  #editor;
  #discardedCode;
  #jobCount = 0;

  /** `key` and `fields` are those of its saved record. Blocks with one `owner` share an interpreter. */
  constructor(element, { key, owner, fields = {} }) {
    Object.assign(this, { element, key, owner, fields, isRunning: false });
    this.code = this.originalCode = getListingCode(element);
    this.#view = this.#listing = element.querySelector(".highlight");
    this.status = element.querySelector("[role=status]");
    this.output = new OutputPanel(element.querySelector(".output"));
    this.#getButton("restore").after(Object.assign(createButton("undo"), { hidden: true }));
    for (const type of ["pointerenter", "focusin"]) element.addEventListener(type, preloadPython, { once: true });
    element.querySelector(".run-bar").addEventListener("click", ({ target, detail }) => {
      // A double click's second click lands on the button that replaced the first.
      if (target.name && !(detail > 1 && DESTRUCTIVE_BUTTONS.has(target.name))) this[target.name]?.();
    });
  }

  showStatus(name, ...values) {
    this.status.textContent = formatMessage(name, ...values);
  }

  showRecord(record) {
    const code = record?.text ?? this.originalCode;
    if (code === this.code) return;
    this.#setCode(code);
    if (this.#editor) this.#editor.setText(code);
    else if (code === this.originalCode) this.#setView(this.#listing);
    else this.#setView(createElement("pre", {}, createElement("code", {}, code)));
  }

  edit() {
    this.#editor ??= createEditor(this.code, { onChange: (code) => this.#saveCode(code), onRun: () => this.run() });
    this.#setView(this.#editor.element);
    this.#editor.focus();
  }

  stop() {
    resetPython(this.owner);
  }

  restore() {
    const discardedCode = this.code;
    this.#jobCount++;
    this.isRunning = false;
    resetPython(this.owner);
    this.#editor = undefined;
    this.#saveCode(this.originalCode);
    this.#discardedCode = discardedCode === this.originalCode ? undefined : discardedCode;
    this.#setView(this.#listing);
  }

  undo() {
    this.#editor?.setText(this.#discardedCode);
    this.#saveCode(this.#discardedCode);
    this.edit();
  }

  async copy() {
    this.showStatus((await copyText(this.code)) ? "copied" : "copyFailed");
  }

  /** Runs `request` and streams its output. Calls `showResult` unless it was stopped or superseded. */
  async runRequest(request, showResult, onInput) {
    const jobNumber = ++this.#jobCount;
    const { code, output } = this;
    const previousHtml = output.element.innerHTML;
    let hasStarted = false;
    this.isRunning = true;
    this.#updateButtons();
    this.showStatus("running");
    const { result, status } = await runPython(this.owner, request, (event) => {
      if (event.status) this.showStatus(event.status, event.name);
      if (event.status === "running") {
        hasStarted = true;
        output.showHtml("");
      }
      if (event.text) output.appendText(event.text);
      if (event.limit) output.element.prepend(this.#createTruncationNotice(event.limit));
      if (event.inputIndex) onInput(event.inputIndex);
    });
    if (jobNumber !== this.#jobCount) return;
    this.isRunning = false;
    if (result) {
      showResult(result);
      if (result.limit) output.element.prepend(this.#createTruncationNotice(result.limit));
      if (code !== this.code) this.#markChanged();
    } else {
      this.showStatus(status);
      if (status !== "unavailable") output.removeChecks();
      else if (hasStarted) output.showHtml(previousHtml);
      if (code !== this.code) output.removeChecks();
      this.element.classList.toggle("is-unverified", status !== "unavailable" || this.code !== this.originalCode);
    }
    this.#updateButtons();
  }

  #createTruncationNotice(limit) {
    return createElement("p", { className: "truncation" }, formatMessage("truncated", limit.toLocaleString("en")));
  }

  #saveCode(code) {
    this.#setCode(code);
    updateRecord(this.key, { ...this.fields, text: code === this.originalCode ? undefined : code });
  }

  #setCode(code) {
    this.code = code;
    this.#discardedCode = undefined;
    this.element.classList.toggle("is-unverified", code !== this.originalCode);
    if (this.isRunning) return;
    if (code === this.originalCode) {
      this.output.showBuilt();
      this.status.textContent = "";
    } else this.#markChanged();
    this.#updateButtons();
  }

  #markChanged() {
    this.output.removeChecks();
    if (this.status.textContent !== formatMessage("changed")) this.showStatus("changed");
  }

  #setView(view) {
    if (view !== this.#view) this.#view.replaceWith(view);
    this.#view = view;
    this.#updateButtons();
  }

  #getButton(name) {
    return this.element.querySelector(`.run-bar button[name=${name}]`);
  }

  #updateButtons() {
    const focused = document.activeElement;
    const isPristine = this.#view === this.#listing && !this.status.textContent;
    const visibility = {
      run: !this.isRunning,
      stop: this.isRunning,
      edit: !this.#editor,
      restore: !isPristine,
      undo: this.#discardedCode !== undefined,
    };
    for (const [name, isVisible] of Object.entries(visibility)) this.#getButton(name).hidden = !isVisible;
    if (focused.hidden && this.element.contains(focused)) {
      const successor = { run: "stop", restore: "edit" }[focused.name] ?? "run";
      this.#getButton(successor).focus();
    }
  }
}
