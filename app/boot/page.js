// Compiles the module once, and starts it in the worker and on the page.
(() => {
  const root = document.documentElement;
  const oneFile = root.hasAttribute("data-one-file");
  const element = (id) => document.getElementById(id);
  const parsed = new Promise((done) => addEventListener("DOMContentLoaded", done));

  async function download(link) {
    const response = await fetch(link.href);
    if (!response.ok) throw new Error(`${link.href} answered ${response.status}`);
    return response;
  }

  function unpack(script) {
    const gzip = Uint8Array.fromBase64?.(script.text) ?? Uint8Array.from(atob(script.text), (c) => c.charCodeAt(0));
    const wasm = new Blob([gzip]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Response(wasm, { headers: { "content-type": "application/wasm" } });
  }

  async function compile(id) {
    const response = oneFile ? unpack(element(id)) : await download(element(id));
    // Streaming needs the right media type, which not every host sends.
    return response.headers.get("content-type") === "application/wasm"
      ? WebAssembly.compileStreaming(response)
      : WebAssembly.compile(await response.arrayBuffer());
  }

  // A classic worker from a blob is the one kind that starts from file:// everywhere.
  // Until a worker has said that it runs, what is posted to it waits behind this thread's work.
  function spawn(bindings) {
    const source = new Blob([bindings, "\n", element("worker-boot").text], { type: "text/javascript" });
    const worker = new Worker(URL.createObjectURL(source));
    return new Promise((done, failed) => {
      worker.addEventListener("message", () => done(worker), { once: true });
      worker.addEventListener("error", () => failed(new Error("its worker did not start")), { once: true });
    });
  }

  // The model runtime is a second module. It is large, so it waits until the app asks.
  window.groundsheetNliWorker = async () => {
    if (!element("nli-wasm")) throw new Error("this build has no model runtime: add --nli");
    const module = await compile("nli-wasm");
    const worker = await spawn(element("nli-bindings").text);
    worker.postMessage(module);
    return worker;
  };

  // "Save as one file" needs this document as it was before the app drew in it.
  function keepSource() {
    const pristine = root.cloneNode(true);
    pristine.querySelector("#groundsheet-study").replaceChildren();
    window.groundsheetSource = () => `<!doctype html>\n${pristine.outerHTML}`;
  }

  // Waits a little, so that filling the cache does not compete with the first rows.
  // Without a service worker (a private window, plain http) the site still works online.
  function keepOffline() {
    setTimeout(() => navigator.serviceWorker?.register("offline.js").catch(console.warn), 500);
  }

  // A study's files download while the module compiles. Each is handed over once.
  function fetchSources() {
    const early = new Map();
    const whole = (url) => fetch(url).then((reply) => (reply.ok ? reply.blob() : reply.status));

    const sources = oneFile ? [] : new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).getAll("src");
    sources.forEach((url) => early.set(url, whole(url)));
    // The app reports a failure when it asks for the file.
    early.forEach((fetching) => fetching.catch(() => {}));

    window.groundsheetFetch = (url) => {
      const fetching = early.get(url) ?? whole(url);
      early.delete(url);
      return fetching;
    };
  }

  async function start() {
    const compiling = compile("app-wasm");
    fetchSources();
    const [module, worker] = await Promise.all([compiling, spawn(element("app-bindings").text)]);
    worker.postMessage(module);
    await Promise.all([wasm_bindgen({ module_or_path: module }), parsed]);
    if (oneFile) keepSource();
    wasm_bindgen.start_page(worker);
    if (!oneFile) keepOffline();
  }

  function advice() {
    if (!oneFile && location.protocol === "file:") return "To work from disk, open groundsheet.html in this folder.";
    return "Reload the page. It needs WebAssembly, in a current version of Chrome, Edge, Firefox or Safari.";
  }

  start().catch(async (error) => {
    console.error(error);
    await parsed;
    const message = document.createElement("div");
    message.id = "loading";
    message.setAttribute("role", "alert");
    message.textContent = `groundsheet could not start. ${advice()} (${error.message})`;
    document.body.replaceChildren(message);
  });
})();
