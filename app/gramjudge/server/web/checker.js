// Checks the paragraphs that are not in the cache, one request at a time.
// The cache key is a paragraph's text and options, so a late response can never mark the wrong text.
import { ServiceError, judgeText } from "./api.js";
import { splitParagraphs } from "./paragraphs.js";

const MAX_BATCH_CHARACTERS = 3_000; // under the size that the service admits with priority
const MAX_UNUSED_ENTRIES = 100; // kept for undo
const MIN_RETRY_DELAY_MS = 3_000, MAX_RETRY_DELAY_MS = 60_000;
const SEPARATOR = "\n\n";

// Selecting by substring means that a new word invalidates only the paragraphs that contain it.
function selectWords(words, text) {
  const lowerCaseText = text.toLowerCase();
  return words.filter((word) => lowerCaseText.includes(word.toLowerCase()));
}

export class Checker {
  #cache = new Map(); // key → { judgement, offset } or { error }; `offset` is the paragraph's start in the request
  #queue = [];
  #isRunning = false;
  #timer = null;
  #retryDelayMs = MIN_RETRY_DELAY_MS;
  #error = null;
  #getInput;
  #onUpdate;

  // `getInput` returns { text, options, cursor }. `onUpdate` receives { paragraphs, error, isBusy }.
  constructor(getInput, onUpdate) {
    this.#getInput = getInput;
    this.#onUpdate = onUpdate;
  }

  clearError() {
    this.#error = null;
  }

  scheduleCheck(delayMs) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.checkNow(), delayMs);
  }

  async checkNow() {
    clearTimeout(this.#timer);
    const paragraphs = this.#listParagraphs(), { cursor } = this.#getInput();
    const getDistance = ({ from, to }) => Math.max(from - cursor, cursor - to, 0);
    this.#evictUnusedEntries(paragraphs);
    this.#queue = paragraphs.filter(({ entry }) => !entry).sort((a, b) => getDistance(a) - getDistance(b));
    if (this.#isRunning) return this.#publish();
    this.#isRunning = true;
    try {
      for (let batch; (batch = this.#takeBatch()).length; ) {
        this.#publish();
        await this.#judgeBatch(batch);
        this.#error = null;
      }
      this.#error = null;
      this.#retryDelayMs = MIN_RETRY_DELAY_MS;
    } catch (error) {
      if (!(error instanceof ServiceError)) throw error;
      this.#error = error;
      if (error.isTransient) this.scheduleCheck(this.#retryDelayMs);
      this.#retryDelayMs = Math.min(2 * this.#retryDelayMs, MAX_RETRY_DELAY_MS);
    } finally {
      this.#isRunning = false;
      this.#publish();
    }
  }

  #listParagraphs() {
    const { text, options } = this.#getInput();
    return splitParagraphs(text, options.markup).map((paragraph) => {
      const key = JSON.stringify([{ ...options, words: selectWords(options.words, paragraph.text) }, paragraph.text]);
      return { ...paragraph, key, options, entry: this.#cache.get(key) };
    });
  }

  #evictUnusedEntries(paragraphs) {
    const unusedKeys = new Set(this.#cache.keys()).difference(new Set(paragraphs.map(({ key }) => key)));
    for (const key of [...unusedKeys].slice(0, -MAX_UNUSED_ENTRIES)) this.#cache.delete(key);
  }

  // A batch exceeds MAX_BATCH_CHARACTERS only if it has one paragraph.
  #takeBatch() {
    const batch = new Map();
    let length = 0;
    while (this.#queue.length && (!length || length + this.#queue[0].text.length <= MAX_BATCH_CHARACTERS)) {
      const paragraph = this.#queue.shift();
      if (this.#cache.has(paragraph.key) || batch.has(paragraph.key)) continue;
      batch.set(paragraph.key, paragraph);
      length += paragraph.text.length + SEPARATOR.length;
    }
    return [...batch.values()];
  }

  async #judgeBatch(batch) {
    const [{ options }] = batch, text = batch.map((paragraph) => paragraph.text).join(SEPARATOR);
    let judgement;
    try {
      judgement = await judgeText(text, { ...options, words: selectWords(options.words, text) });
    } catch (error) {
      if (error.status !== 413) throw error;
      // Over a limit of the service: only a single paragraph that is over it stays unchecked.
      if (batch.length === 1) this.#cache.set(batch[0].key, { error });
      else for (const paragraph of batch) await this.#judgeBatch([paragraph]);
      return;
    }
    let offset = 0;
    for (const { key, text: { length } } of batch) {
      const sentences = judgement.sentences.filter(({ start }) => offset <= start && start < offset + length);
      this.#cache.set(key, { judgement: { ...judgement, sentences }, offset });
      offset += length + SEPARATOR.length;
    }
  }

  #publish() {
    const paragraphs = this.#listParagraphs();
    const error = this.#error ?? paragraphs.find(({ entry }) => entry?.error)?.entry.error;
    this.#onUpdate({ paragraphs, error, isBusy: this.#isRunning });
  }
}
