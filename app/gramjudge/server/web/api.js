// Requests to the service. Every failure is a ServiceError whose message is for the user.

const BASE_TIMEOUT_MS = 15_000;
const TIMEOUT_MS_PER_CHARACTER = 1;
const UPLOAD_TIMEOUT_MS = 60_000;
const UNEXPECTED_REPLY = "The reply did not come from gramjudge. A proxy or a sign-in page may be in the way.";

export class ServiceError extends Error {
  // `status` is 0 unless the request was rejected for a known reason.
  constructor(message, status = 0) {
    super(message);
    this.status = status;
    this.isTransient = status === 0 || status === 408 || status === 429 || status >= 500;
  }
}

let apiKey = "";

export function setApiKey(key) {
  apiKey = key;
}

function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function createError(status, body, sentKey) {
  const { code, message } = parseJson(body)?.error ?? {};
  if (code === "wrong_api_key") {
    return new ServiceError(sentKey ? "That API key is wrong. Enter it again." : "This service needs an API key.", status);
  }
  if (code === "queue_full") return new ServiceError("The service is busy.", status);
  if (typeof code === "string" && typeof message === "string") return new ServiceError(`${message}.`, status);
  if (status === 413) return new ServiceError("a proxy rejected it as too long.", status);
  return new ServiceError(`${UNEXPECTED_REPLY} (HTTP status ${status})`);
}

// Returns the response body as text. The timeout covers the body too.
async function sendRequest(path, { timeoutMs = BASE_TIMEOUT_MS, headers, ...options } = {}) {
  const sentKey = apiKey, signal = AbortSignal.timeout(timeoutMs);
  // `fetch` throws on a header value outside Latin-1, which would be reported as a network failure.
  if (/[^\x20-\xff]/.test(sentKey)) throw new ServiceError("That API key is wrong: it has a character that no key has.", 401);
  let response, body;
  try {
    const authorization = sentKey && { Authorization: `Bearer ${sentKey}` };
    response = await fetch(path, { ...options, signal, headers: { ...headers, ...authorization } });
    body = await response.text();
  } catch {
    throw new ServiceError(
      signal.aborted ? `The service did not answer within ${Math.round(timeoutMs / 1000)} seconds.` : "The service cannot be reached.",
    );
  }
  if (response.status === 401 && sentKey !== apiKey) return sendRequest(path, { timeoutMs, headers, ...options });
  if (!response.ok) throw createError(response.status, body, sentKey);
  return body;
}

async function requestJson(path, isValid, options) {
  const value = parseJson(await sendRequest(path, options));
  if (!value || !isValid(value)) throw new ServiceError(UNEXPECTED_REPLY);
  return value;
}

// `toWellFormed` replaces a lone surrogate, which the service rejects, without changing any offset.
const buildTextRequest = (text, fields) => ({
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify({ ...fields, text: text.toWellFormed(), offsets: "utf16" }),
  timeoutMs: BASE_TIMEOUT_MS + TIMEOUT_MS_PER_CHARACTER * text.length,
});

const isJudgement = ({ sentences, threshold }) =>
  typeof threshold === "number" && Array.isArray(sentences) && sentences.every((sentence) => Array.isArray(sentence?.issues));

export const judgeText = (text, options) => requestJson("judge", isJudgement, buildTextRequest(text, options));

export const fetchModel = () => requestJson("model", ({ limits }) => limits);

export const fetchRules = (locale) =>
  requestJson(`rules?${new URLSearchParams({ locale })}`, (rules) => Object.values(rules).every((rule) => rule?.title));

// A file name often has a student's name, and proxies log URLs, so only its extension is sent.
export async function extractDocument(file) {
  const name = `document${file.name.match(/\.[^.]{1,20}$/)?.[0] ?? ""}`;
  const options = { method: "POST", headers: { "Content-Type": "application/octet-stream" }, body: file, timeoutMs: UPLOAD_TIMEOUT_MS };
  try {
    return await requestJson(`extract?${new URLSearchParams({ name })}`, ({ text }) => typeof text === "string", options);
  } catch (error) {
    if (error.status === 422) error.message = error.message.replace(name, "it");
    if (error.status === 413) error.message = "it is larger than the service accepts. Remove its pictures, or copy and paste its text.";
    throw error;
  }
}

export async function fetchReport(text, fields) {
  const html = await sendRequest("report", buildTextRequest(text, fields));
  if (!/^<!doctype html>/i.test(html)) throw new ServiceError(UNEXPECTED_REPLY);
  return html;
}
