// Runs in a worker, after a module's bindings. The first message is the compiled
// module. Starting it synchronously leaves no gap in which a message could be lost.
addEventListener(
  "message",
  ({ data: module }) => {
    wasm_bindgen.initSync({ module });
    wasm_bindgen.start_worker();
  },
  { once: true },
);
postMessage("running");
