fn main() {
    #[cfg(target_arch = "wasm32")]
    dioxus_web::launch::launch_cfg(app::start(), dioxus_web::Config::new());
}
