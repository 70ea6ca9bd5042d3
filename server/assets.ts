/** The build puts the import worker in this folder, and the server lets only its scripts compile WebAssembly. */
export const WASM_WORKER_FOLDER = 'assets/wasm-worker';
