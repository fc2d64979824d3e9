/** The glue that wasm-bindgen writes for the page: fetches the wasm and runs its `main`. */
export default function init(options: {
  module_or_path: URL | string | Response | Promise<Response>;
}): Promise<unknown>;
