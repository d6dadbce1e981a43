//! The functions of the page's script. `site/editor/host.ts` is the other side.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../host.js")]
extern "C" {
    pub type Brought;
    #[wasm_bindgen(method, getter)]
    pub fn path(this: &Brought) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn bytes(this: &Brought) -> Vec<u8>;

    #[wasm_bindgen(js_name = pickFiles)]
    pub async fn pick_files(accept: &str) -> js_sys::Array;
    #[wasm_bindgen(js_name = takeDropped)]
    pub fn take_dropped() -> Vec<Brought>;
    pub fn download(archive: &str, paths: Vec<String>, files: Vec<Uint8Array>);

    pub type Abandoned;
    #[wasm_bindgen(method, getter)]
    pub fn id(this: &Abandoned) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn text(this: &Abandoned) -> String;
    /// In milliseconds since 1970.
    #[wasm_bindgen(method, getter)]
    pub fn written(this: &Abandoned) -> f64;
    #[wasm_bindgen(method, getter)]
    pub fn files(this: &Abandoned) -> Vec<u8>;

    #[wasm_bindgen(js_name = keepWork)]
    pub fn keep_work(text: &str, files: Option<Vec<u8>>);
    #[wasm_bindgen(js_name = workFailure)]
    pub fn work_failure() -> Option<String>;
    #[wasm_bindgen(js_name = dropWork)]
    pub fn drop_work();
    #[wasm_bindgen(js_name = abandonedWork)]
    pub fn abandoned_work() -> Vec<Abandoned>;
    #[wasm_bindgen(js_name = adoptWork)]
    pub fn adopt_work(id: &str);
    #[wasm_bindgen(js_name = discardWork)]
    pub fn discard_work(id: &str);

    /// Lets the page draw, and hear its user.
    pub async fn pause();
    /// It stops the worker once `report` returns false.
    #[wasm_bindgen(js_name = runJob, catch)]
    pub async fn run_job(
        request: &[u8],
        report: &Closure<dyn FnMut(f32) -> bool>,
    ) -> Result<Uint8Array, JsValue>;
    #[wasm_bindgen(js_name = reportProgress)]
    pub fn report_progress(share: f32);

    #[wasm_bindgen(js_name = takeLink)]
    pub fn take_link() -> Option<String>;
    #[wasm_bindgen(js_name = showLink)]
    pub fn show_link(link: &str) -> String;
    #[wasm_bindgen(js_name = setTitle)]
    pub fn set_title(title: &str);
    #[wasm_bindgen(js_name = writeClipboard, catch)]
    pub async fn write_clipboard(text: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = readClipboard, catch)]
    pub async fn read_clipboard() -> Result<js_sys::JsString, JsValue>;
    #[wasm_bindgen(js_name = fetchChineseFont, catch)]
    pub async fn fetch_chinese_font() -> Result<Uint8Array, JsValue>;
}

pub fn cause(error: &JsValue) -> String {
    error.dyn_ref::<js_sys::Error>().map_or_else(|| format!("{error:?}"), |it| it.message().into())
}
