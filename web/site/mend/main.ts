// Takes a drawing, and mends it anew whenever an option changes.
import sampleUrl from "../../../examples/demo/site.dxf?url";
import { showCode } from "../shared/code.js";
import { element } from "../shared/panel.js";
import javaScript from "../snippets/mend.js?raw";
import python from "../snippets/mend.py?raw";
import shell from "../snippets/mend.txt?raw";
import { type Job, type News, cancelJob, startJob } from "./job.js";
import { chosenOptions, form, onOptionsChange, showLayers } from "./options.js";
import { hideResult, outdateResult, showResult } from "./result.js";
import { counted, inPageWords, sizeOf, verdictOn } from "./words.js";

const page = element("main");
const picker = element<HTMLInputElement>("#file");
const progress = element<HTMLProgressElement>("progress");

/** Its bytes are missing until the file has been read. */
let drawing: (Pick<Job, "name" | "isNew"> & Partial<Pick<Job, "bytes">>) | undefined;

function showState(state: "working" | "waiting" | "done" | "failed", words: string): void {
  const hadKeys = element(".outcome").contains(document.activeElement);
  element(".outcome").hidden = state === "failed";
  element("#error").hidden = state !== "failed";
  element(state === "failed" ? "#error" : "#status").textContent = words;
  element("#working").hidden = state !== "working";
  element("#again").hidden = state !== "waiting";
  page.dataset.state = state;
  if (hadKeys) element({ working: "#cancel", waiting: "#again", done: "#dxf", failed: "#pick" }[state]).focus();
}

function fail(message: string): void {
  hideResult();
  showState("failed", inPageWords(message));
}

function hear(job: Job, news: News): void {
  if (news.kind === "layers") {
    if (drawing) drawing.isNew = false;
    const texts = news.layers.reduce((sum, layer) => sum + layer.texts, 0);
    element("#about").textContent = `${sizeOf(job.bytes.length)}, ${counted(texts, "text")}`;
    showLayers(news.layers);
    form.hidden = false;
  } else if (news.kind === "progress") {
    const words = `${news.stage[0].toUpperCase()}${news.stage.slice(1)}…`;
    // A screen reader speaks each time that it is set.
    if (element("#status").textContent !== words) element("#status").textContent = words;
    if (news.done > 0) progress.value = news.done;
    else progress.removeAttribute("value");
  } else if (news.kind === "mended") {
    showResult(job.name, news.mended);
    showState("done", verdictOn(news.mended.summary));
    if (job.isNew) element(".outcome").scrollIntoView();
  } else {
    fail(news.message);
  }
}

function mend(): void {
  if (!drawing?.bytes) return;
  outdateResult();
  if (!form.checkValidity()) {
    cancelJob();
    form.hidden = false;
    return showState("failed", "The reach and the clearance must be numbers of 0 or more.");
  }
  progress.removeAttribute("value");
  showState("working", "Reading the drawing…");
  const job = { ...drawing, bytes: drawing.bytes, options: chosenOptions() };
  startJob(job, (news) => hear(job, news));
}

async function open(name: string, contents: Promise<ArrayBuffer>): Promise<void> {
  const opening: typeof drawing = (drawing = { name, isNew: true });
  cancelJob();
  hideResult();
  showLayers([]);
  form.hidden = element(".outcome").hidden = element("#error").hidden = true;
  page.dataset.state = "opening";
  page.classList.add("opened");
  element("#pick").classList.remove("primary");
  element("#name").textContent = name;
  element("#about").textContent = "";
  try {
    opening.bytes = new Uint8Array(await contents);
  } catch (error) {
    if (drawing === opening) fail(`${name} cannot be read: ${(error as Error).message}`);
    return;
  }
  if (drawing !== opening) return;
  element("#about").textContent = sizeOf(opening.bytes.length);
  mend();
}

async function fetchSample(): Promise<ArrayBuffer> {
  const response = await fetch(sampleUrl);
  if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}

function openFirst(files: FileList | null | undefined): void {
  if (files?.length) open(files[0].name, files[0].arrayBuffer());
}

element("#sample").addEventListener("click", () => open("site.dxf", fetchSample()));
element("#pick").addEventListener("click", () => picker.click());
picker.addEventListener("change", () => {
  openFirst(picker.files);
  // Or else choosing the same file again, after editing it, would be no change.
  picker.value = "";
});

// The whole page takes the drop, since a near miss would make the browser leave it.
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  page.classList.add("dragging");
});
addEventListener("dragleave", () => page.classList.remove("dragging"));
addEventListener("drop", (event) => {
  page.classList.remove("dragging");
  if (event.dataTransfer?.files.length) event.preventDefault();
  openFirst(event.dataTransfer?.files);
});

element("#cancel").addEventListener("click", () => {
  cancelJob();
  showState("waiting", "Cancelled.");
});
element("#again").addEventListener("click", mend);
onOptionsChange(mend);
showCode({ JavaScript: javaScript, Python: python, "Command line": shell });
