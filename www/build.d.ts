/** What the build puts before `offline.js`. */
declare const VERSION: string;
declare const FILES: string[];

/** What the build puts before `start.js`: the files of each part of the program, and wasm-bindgen's scripts. */
declare const PARTS: Record<string, string[]>;
declare const IS_PACKED: boolean;
type Start = (options: { module_or_path: WebAssembly.Module }) => Promise<WebAssembly.Exports>;
declare function bindings(imports: () => object): Start;
declare function unpackerBindings(): Start & {
  unpack(packed: Uint8Array, earlier: Uint8Array): Uint8Array<ArrayBuffer> | undefined;
};

/** A worker as the page sees it, or the page as a worker does. */
interface Thread {
  postMessage(message: unknown): void;
  addEventListener(type: "message", listener: (message: MessageEvent) => void): void;
  removeEventListener(type: "message", listener: (message: MessageEvent) => void): void;
}
